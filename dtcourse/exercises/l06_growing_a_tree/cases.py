"""Small trees and tables for the checks to try."""

from typing import Any

import numpy as np

from dtcourse.exercises import draws


def leaf(label: Any) -> dict:
    return {"prediction": label}


def cut(column: int, threshold: float, left: dict, right: dict) -> dict:
    return {"column": column, "threshold": threshold, "left": left, "right": right}


def some_tree(rng: np.random.Generator, n_leaves: int, names: list) -> dict:
    """A tree of any shape on three columns, with whole-number thresholds for rows to land on."""
    if n_leaves == 1:
        return leaf(names[rng.integers(len(names))])
    on_left = int(rng.integers(1, n_leaves))
    sides = [some_tree(rng, n, names) for n in (on_left, n_leaves - on_left)]
    return cut(int(rng.integers(3)), float(rng.integers(-1, 3)), *sides)


def tree_and_rows(rng: np.random.Generator) -> tuple[dict, np.ndarray]:
    names: Any = draws.NAMES[rng.integers(len(draws.NAMES))]
    return some_tree(rng, int(rng.integers(2, 9)), names), rng.integers(
        -2, 5, (rng.integers(4, 12), 3)
    )


def labelled_rows(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    n = rng.integers(6, 14)
    return draws.table(rng, n, rng.integers(1, 4)), draws.labels(rng, n)
