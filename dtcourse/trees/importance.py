"""How much each column matters to a model."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from dtcourse.trees.arrays import Array, Floats
from dtcourse.trees.base import Model
from dtcourse.trees.columns import Column, encode
from dtcourse.trees.labels import read_like, read_numbers
from dtcourse.trees.settings import require, whole
from dtcourse.trees.tree import Tree, tree_of


def impurity_importance(model: Any) -> pd.Series:
    """Each column's share of the fall in impurity, weighted by the rows that reach each split."""
    trees = model.trees_ if hasattr(model, "grove_") else [tree_of(model)]
    falls = np.array([fall_by_column(tree) for tree in trees])
    if not hasattr(model, "start_"):  # gradient boosting's later trees rightly count for less
        falls /= np.where(falls.any(axis=1), falls.sum(axis=1), 1)[:, None]
    total = getattr(model, "estimator_weights_", np.ones(len(trees))) @ falls
    names = [column.name for column in trees[0].columns]
    return pd.Series(total / (total.sum() or 1), names, name="importance")


def fall_by_column(tree: Tree) -> Array:
    fall = np.maximum(tree.decrease(tree.weight * tree.impurity), 0)
    return np.bincount(tree.walked_column, fall, len(tree.columns))


def predictor(model: Any) -> tuple[tuple[Column, ...], Array | None, Callable[[Array], Array]]:
    """A model's columns, its classes if it has any, and how it predicts from encoded rows."""
    if isinstance(model, Model):
        model.require_fit()
        return model.columns_, getattr(model, "classes_", None), model.predict_encoded
    tree = tree_of(model)
    return tree.columns, tree.classes, lambda rows: tree.prediction[tree.descend(rows)]


def permutation_importance(
    model: Model | Tree, X: Any, y: Any, n_repeats: int = 10, seed: Any = 0
) -> pd.DataFrame:
    """How much the error rises when one column is shuffled: a row for each repeat.

    The error is the share of wrong labels, or the mean squared error.
    """
    require("n_repeats", n_repeats, [whole(1)])
    columns, classes, predict = predictor(model)
    encoded, rng = np.array(encode(X, columns), order="C"), np.random.default_rng(seed)
    truth = (
        read_numbers(y, len(encoded)) if classes is None else read_like(y, len(encoded), classes)
    )

    def errors(rows: Array) -> Floats:
        predicted = predict(rows).reshape(-1, len(truth))
        return np.mean((predicted - truth) ** 2 if classes is None else predicted != truth, axis=1)

    # Short tables are shuffled several times over in one copy, to share the cost of a prediction.
    at_once = max(1, min(n_repeats, (1 << 16) // len(truth)))
    copies, before, rises = np.tile(encoded, (at_once, 1)), errors(encoded), {}
    for j, column in enumerate(columns):
        after: list[float] = []
        while len(after) < n_repeats:
            copies[:, j] = rng.permuted(copies[:, j].reshape(at_once, -1), axis=1).ravel()
            after += errors(copies).tolist()
        copies[:, j] = np.tile(encoded[:, j], at_once)
        rises[column.name] = np.array(after[:n_repeats]) - before
    return pd.DataFrame(rises)
