"""Oracles say what is right without asking firabi: clang's prototypes and llc's code."""
