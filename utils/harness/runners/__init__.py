"""Runners build and run programs, and firabi's own tools."""
