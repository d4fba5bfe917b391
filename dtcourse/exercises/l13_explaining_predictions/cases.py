"""Small regression trees to explain."""

from typing import Any

import numpy as np


def cut(column: int, threshold: float, left: Any, right: Any) -> dict:
    """A node of a tree. A number in place of a side stands for a leaf."""
    left, right = (s if isinstance(s, dict) else {"prediction": s} for s in (left, right))
    return {"column": column, "threshold": threshold, "left": left, "right": right}


def random_tree(rng: np.random.Generator, X: np.ndarray, depth: int) -> dict:
    """A tree whose every leaf some row reaches, with rows that lie exactly at its thresholds."""
    varying = np.flatnonzero(np.ptp(X, axis=0))
    if depth == 0 or len(varying) == 0:
        return {"prediction": float(rng.integers(-5, 30))}
    column = int(rng.choice(varying))
    threshold = float(rng.choice(np.unique(X[:, column])[:-1]))
    left = X[:, column] <= threshold
    sides = (random_tree(rng, X[side], depth - 1) for side in (left, ~left))
    return cut(column, threshold, *sides)


FLATS = np.array([[0.0, 0], [0, 0], [0, 1], [1, 0], [1, 1]])
RENTS = np.array([600.0, 600, 600, 600, 1000])
LARGE_FIRST = cut(0, 0.5, 600.0, cut(1, 0.5, 600.0, 1000.0))
