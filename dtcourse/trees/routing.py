"""Where a row goes next. Growing, predicting, explaining and drawing all ask `Router.step`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcourse.trees.arrays import Array, Floats, Ints, pieces


@dataclass(frozen=True)
class Router:
    """The questions of some nodes. A node that keeps a row is its own next node."""

    first_child: Ints
    threshold: Floats
    """NaN where there is none."""
    if_missing: Ints
    if_unseen: Ints
    routes: Ints
    """For splits on categories, rows of (node, category, branch), in ascending order."""

    def step(self, node: Ints, x: Array, any_missing: bool = True) -> Ints:
        """The next node of rows that are at `node` and have the value x in its column."""
        following = self.first_child.take(node)
        following += x > self.threshold.take(node)
        if len(self.routes):
            asked = self.on_categories.take(node).nonzero()[0]
            following[asked] = self.by_category(node[asked], x[asked])
        if any_missing:
            missing = np.isnan(x).nonzero()[0]
            following[missing] = self.if_missing.take(node[missing])
        return following

    def by_category(self, node: Ints, x: Array) -> Ints:
        """Look the rows' categories up among the routes."""
        wanted = (node << 32) + np.fmax(x, -1).astype(np.int64)
        found = np.minimum(self.keys.searchsorted(wanted), len(self.keys) - 1)
        child = self.first_child.take(node) + self.routes[found, 2]
        return np.where(self.keys.take(found) == wanted, child, self.if_unseen.take(node))

    def descend(self, X: Array, column: Ints, depth: int) -> Ints:
        """The node where each row of X comes to rest, starting from node 0."""
        resting = np.empty(len(X), np.int64)
        column = np.maximum(column, 0)
        for some in pieces(len(X), max(1024, min(1 << 14, (1 << 18) // X.shape[1]))):
            cells, rest = X[some].ravel(), resting[some]
            any_missing = bool(np.isnan(cells.min()))
            first_cell = np.arange(0, len(cells), X.shape[1])
            node = np.zeros(len(first_cell), np.int64)
            for steps in range(1, depth + 1):
                x = cells.take(first_cell + column.take(node))
                previous, node = node, self.step(node, x, any_missing)
                if steps % 4 == 0 and steps + 2 < depth:  # set aside the rows that have arrived
                    rest[first_cell // X.shape[1]] = node
                    moving = (node != previous).nonzero()[0]
                    first_cell, node = first_cell.take(moving), node.take(moving)
                    if not len(moving):
                        break
            rest[first_cell // X.shape[1]] = node
        return resting

    @cached_property
    def keys(self) -> Ints:
        """Each route's node and category as one number."""
        return (self.routes[:, 0] << 32) + self.routes[:, 1]

    @cached_property
    def on_categories(self) -> Array:
        """Whether each node splits on categories."""
        return np.bincount(self.routes[:, 0], minlength=len(self.threshold)) > 0
