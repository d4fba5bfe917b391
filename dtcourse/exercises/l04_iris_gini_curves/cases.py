"""Inputs for lesson 04's code exercises."""

from typing import Any

import numpy as np

from dtcourse.checking.code import Args
from dtcourse.exercises import draws


def arrays(*parts: Any) -> Args:
    """A case, with each list as an array."""
    return tuple(np.array(part) if isinstance(part, list) else part for part in parts)


def column_and_cut(rng: np.random.Generator, n: draws.Count) -> tuple[np.ndarray, float]:
    """A column, and a threshold that leaves rows on both sides, often right on a value."""
    while len(values := np.unique(x := draws.column(rng, n))) < 2:
        pass
    i = rng.integers(len(values) - 1)
    return x, float(values[i] + rng.choice([0, 0.25, 0.75]) * (values[i + 1] - values[i]))


def draw_grid(rng: np.random.Generator) -> Args:
    x = draws.column(rng, rng.integers(6, 16))
    grid = np.unique([*rng.choice(x, 2), *np.linspace(x.min() - 0.5, x.max() + 0.5, 5)])
    return x, draws.labels(rng, len(x)), grid


def draw_node(rng: np.random.Generator) -> Args:
    y = draws.labels(rng, 30, most_classes=5)
    return y[: rng.integers(3, 14)], np.unique(y)


def draw_cut(rng: np.random.Generator) -> Args:
    """Labels that follow the cut in part, so that it often saves some errors."""
    x, threshold = column_and_cut(rng, rng.integers(10, 26))
    y = draws.labels(rng, len(x))
    y[(x <= threshold) & (rng.random(len(x)) < 0.6)] = rng.choice(y)
    return x, y, threshold


def draw_tie(rng: np.random.Generator) -> Args:
    """A column's mirror image ties with it at every cut."""
    x, _ = column_and_cut(rng, rng.integers(5, 8))
    columns = [x, 9 - x if rng.random() < 0.6 else draws.column(rng, len(x))]
    columns.append(rng.integers(0, 2, len(x)))
    return rng.permutation(columns).T, draws.labels(rng, len(x))
