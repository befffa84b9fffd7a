"""Generators make the inputs of the checks: signatures, test programs and workloads."""
