"""Comparing models on one table, with a part of it kept back for a single test."""

from collections.abc import Callable
from typing import Any

import numpy as np

from dtcourse.trees.arrays import Floats, Ints, Mask
from dtcourse.trees.suitability import Prepared


def stratified_folds(data: Prepared, n_folds: int = 5, seed: int = 0) -> Ints:
    """Each row's fold. Groups stay whole, and are dealt in order of their first row's target."""
    first_rows = np.unique(data.groups, return_index=True)[1]
    order = np.random.default_rng(seed).permutation(len(first_rows))
    order = order[data.y[first_rows[order]].argsort(kind="stable")]
    return (order.argsort() % n_folds)[data.groups]


class Trial:
    """`trial(train, held_out)` fits a model on some rows, and gives its loss on each of others.

    `recipe(rows)` returns a model fitted on a mask of rows. Each such model is fitted only once.
    """

    def __init__(self, data: Prepared, recipe: Callable[[Mask], Any]) -> None:
        self.data, self.recipe = data, recipe
        self.models: dict[bytes, Any] = {}

    def fitted_on(self, rows: Mask | Ints) -> Any:
        mask = np.zeros(len(self.data.y), bool)
        mask[rows] = True
        if (key := mask.tobytes()) not in self.models:
            self.models[key] = self.recipe(mask)
        return self.models[key]

    def __call__(self, train: Mask | Ints, held_out: Mask | Ints) -> Floats:
        predictions = self.fitted_on(train).predict(self.data.X.iloc[held_out])
        y = self.data.y[held_out]
        return (predictions - y) ** 2 if self.data.numeric else (predictions != y).astype(float)

    def cross_validate(self, folds: Ints) -> Floats:
        """The held-out loss of each row outside fold 0, in the rows' order."""
        working = folds != 0
        parts = [self(working & (folds != k), folds == k) for k in np.unique(folds[working])]
        return np.concatenate(parts)[folds[working].argsort(kind="stable").argsort()]


def estimate(losses: Floats) -> tuple[float, float]:
    """The mean, and a margin of two standard errors.

    >>> estimate(np.array([1, 1, 0, 0]))
    (0.5, 0.5)
    """
    return float(np.mean(losses)), float(2 * np.sqrt(np.var(losses) / len(losses)))
