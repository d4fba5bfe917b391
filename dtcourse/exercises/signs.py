"""Patterns of code that mistakes in several lessons share as their `sign`."""

IN_BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
"""A pair of brackets, with up to two more levels inside."""
SUM_SQUARED = rf"sum{IN_BRACKETS} \*\* 2"
