"""Marks, trees and rows to try lesson 01's answers on. Many lie exactly at a threshold."""

from typing import Any

import numpy as np

from dtcourse.checking.code import Args
from dtcourse.exercises import draws

Nested = dict[str, Any]


def cut(column: int, threshold: float, left: Any, right: Any) -> Nested:
    """A question. A side that is not a dictionary is the prediction of a leaf."""
    left, right = (x if isinstance(x, dict) else {"prediction": x} for x in (left, right))
    return {"column": column, "threshold": threshold, "left": left, "right": right}


LEAF = {"prediction": "oak"}
STUMP = cut(1, 5, "ash", "elm")
LOPSIDED = cut(0, 2, "ash", cut(1, 5, "elm", "oak"))
TWICE = cut(0, 2, "ash", cut(0, 6, "elm", cut(0, 8, "oak", "yew")))
EDGE_MARKS = [(60, 50), (61, 50), (80, 40), (80, 41), (30, 70), (30, 71), (60.5, 40.5), (0, 70.5)]


def marks(rng: np.random.Generator, n: draws.Count) -> tuple[np.ndarray, np.ndarray]:
    """Midterm and final marks, about a third of them at a threshold."""
    midterm = np.where(rng.random(n) < 0.3, 60, rng.integers(20, 101, n))
    return midterm, np.where(rng.random(n) < 0.3, rng.choice([40, 70], n), rng.integers(20, 91, n))


def tree_over(rng: np.random.Generator, X: np.ndarray, y: np.ndarray, depth: int) -> Nested:
    """Random cuts at the rows' own values, each of which divides the rows that reach it."""
    column = int(rng.integers(X.shape[1]))
    values = np.unique(X[:, column])[:-1]
    if depth == 0 or len(values) == 0:
        return {"prediction": rng.choice(y).item()}
    threshold = rng.choice(values).item()
    left = X[:, column] <= threshold
    sides = [tree_over(rng, X[rows], y[rows], depth - 1) for rows in (left, ~left)]
    return cut(column, threshold, *sides)


def tree_and_table(rng: np.random.Generator) -> Args:
    X = draws.table(rng, rng.integers(7, 14), rng.integers(2, 4))
    y = draws.labels(rng, len(X))
    return tree_over(rng, X, y, int(rng.integers(2, 5))), X, y


def tree_and_row(rng: np.random.Generator) -> Args:
    tree, X, _ = tree_and_table(rng)
    return tree, rng.choice(X)


def tree_row_and_column(rng: np.random.Generator) -> Args:
    tree, row = tree_and_row(rng)
    return tree, row, int(rng.integers(len(row)))
