"""Quick stand-ins for what learners write early on, so that a later lesson can start afresh."""

from typing import Any

import numpy as np

from dtcourse.trees.arrays import NOISE, Array
from dtcourse.trees.grow import midpoints
from dtcourse.trees.tables import impurities, row_sums


def best_cut(X: Any, y: Any, criterion: str = "gini") -> tuple[int, float] | None:
    """The column and threshold of lowest weighted impurity, or None where no cut exists.

    >>> best_cut([[5, 1], [5, 2], [5, 4]], ["a", "a", "b"])
    (1, 3.0)
    """
    columns = np.asarray(X, float).T
    order = columns.argsort(axis=1)
    x = np.take_along_axis(columns, order, axis=1)
    if not (between := x[:, :-1] < x[:, 1:]).any():
        return None
    running = row_sums(y, criterion)[:, order].cumsum(axis=2)
    left, n_left = running[..., :-1], np.arange(1, len(y))
    cost = n_left * impurities(left, criterion)
    cost += n_left[::-1] * impurities(running[..., -1:] - left, criterion)
    best = between & (cost <= cost[between].min() + NOISE * cost.max())
    j, i = np.argwhere(best)[0]
    return int(j), float(midpoints(x[j, i], x[j, i + 1]))


def predict_nested(tree: dict[str, Any], X: Any) -> Array:
    """The predictions of a tree of nested dictionaries that cuts at thresholds.

    >>> leaves = {"left": {"prediction": "no"}, "right": {"prediction": "yes"}}
    >>> predict_nested({"column": 0, "threshold": 2, **leaves}, [[2], [3]]).tolist()
    ['no', 'yes']
    """
    X = np.asarray(X, float)
    predictions, waiting = np.empty(len(X), object), [(tree, np.arange(len(X)))]
    while waiting:
        node, rows = waiting.pop()
        if "left" not in node:
            predictions[rows] = node["prediction"]
        elif len(rows):
            left = X[rows, node["column"]] <= node["threshold"]
            waiting += [(node["left"], rows[left]), (node["right"], rows[~left])]
    return np.array(predictions.tolist())
