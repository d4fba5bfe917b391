"""The one tree type: arrays with an entry for each node."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dtcourse.trees.arrays import NOISE, Array, Floats, Ints, Mask, first_highest, starts_of
from dtcourse.trees.columns import Column, encode
from dtcourse.trees.routing import Router

NODE_FIELDS = ("parent", "column", "threshold", "missing", "n_rows", "weight", "value", "impurity")


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes are numbered level by level from the root, 0, so a node's children are neighbours."""

    columns: tuple[Column, ...]
    classes: Array | None
    """The labels in sorted order; None in a regression tree."""
    criterion: str
    multiway: bool
    """Whether a split on categories has a branch for each."""
    parent: Ints
    column: Ints
    """-1 at a leaf."""
    threshold: Floats
    """x <= threshold takes branch 0. NaN at a leaf or a split on categories."""
    missing: Ints
    """The branch that missing values took in training; -1 where there were none."""
    routes: Ints
    """For splits on categories, rows of (node, category's position, branch), ascending."""
    n_rows: Ints
    weight: Floats
    value: Floats
    """For each node, the weight of each class, or the mean."""
    impurity: Floats

    # Shape

    @cached_property
    def n_children(self) -> Ints:
        return np.bincount(self.parent[1:], minlength=len(self.parent))

    @cached_property
    def first_child(self) -> Ints:
        return starts_of(self.n_children) + 1

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        levels = [slice(0, 1)]
        while (stop := levels[-1].stop) < len(self.parent):
            levels.append(slice(stop, int(self.parent.searchsorted(stop))))
        return levels

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    @property
    def n_nodes(self) -> int:
        return len(self.parent)

    @property
    def n_leaves(self) -> int:
        return int((self.column < 0).sum())

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def path_to(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        path = [int(node)]
        while path[-1]:
            path.append(int(self.parent[path[-1]]))
        return path[::-1]

    def walk(self) -> Iterator[tuple[int, int]]:
        """Each node with its depth, in reading order: a node, then everything below it."""
        waiting = [(0, 0)]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            waiting += [(child, depth + 1) for child in reversed(self.children(node))]

    def decrease(self, cost: Array) -> Floats:
        """How much lower a cost is over each node's children than at the node; 0 at a leaf."""
        below = np.bincount(self.parent[1:], cost[1:], len(cost))
        return np.where(self.column >= 0, cost - below, 0)

    # Prediction

    @cached_property
    def prediction(self) -> Array:
        """What each node predicts: its mean, or its heaviest class, the first of equals."""
        return self.value[:, 0] if self.classes is None else self.classes[vote(self.value)]

    @cached_property
    def estimate(self) -> Floats:
        """For each node, the share of each class, or the mean."""
        return self.value if self.classes is None else self.value / self.weight[:, None]

    @cached_property
    def router(self) -> Router:
        own, split = np.arange(self.n_nodes), self.column >= 0
        first_child, largest = np.where(split, self.first_child, own), own.copy()
        if split.any():
            shares = self.weight[1:] / self.weight[self.parent[1:]]
            largest[split] = 1 + first_highest(shares[None], self.n_children[split], NOISE)[1]
        if_missing = np.where(self.missing >= 0, first_child + self.missing, largest)
        if_unseen = own if self.multiway else largest
        return Router(first_child, self.threshold, if_missing, if_unseen, self.routes)

    @cached_property
    def met_missing(self) -> Mask:
        """For each column, whether a split on it had missing values in training."""
        return np.bincount(self.column[self.missing >= 0], minlength=len(self.columns)) > 0

    @cached_property
    def walked_column(self) -> Ints:
        """The column that each node reads. A leaf reads the first, and ignores it."""
        return np.maximum(self.column, 0)

    def descend(self, encoded: Array) -> Ints:
        """The node where each row of an already encoded table ends."""
        root = np.zeros(1, np.int64)
        return self.router.descend(encoded, self.walked_column, self.depth, root)[0]

    def apply(self, X: Any) -> Ints:
        """The node where each row ends: a leaf, or a many-way split that has no branch for it."""
        return self.descend(encode(X, self.columns))

    def predict(self, X: Any) -> Array:
        return self.prediction.take(self.apply(X))

    def predict_proba(self, X: Any) -> Floats:
        return self.estimate.take(self.apply(X), axis=0)

    # Smaller trees

    def collapse(self, to_leaf: Mask) -> "Tree":
        """This tree with the marked nodes made leaves."""
        kept = np.ones(self.n_nodes, bool)
        for level in self.levels[1:]:
            kept[level] = kept[self.parent[level]] & ~to_leaf[self.parent[level]]
        return replace(
            self,
            column=np.where(to_leaf, -1, self.column),
            threshold=np.where(to_leaf, np.nan, self.threshold),
            missing=np.where(to_leaf, -1, self.missing),
            routes=self.routes[~to_leaf[self.routes[:, 0]]],
        ).take(kept.nonzero()[0])

    def take(self, nodes: Ints) -> "Tree":
        """The tree that these nodes form, numbered afresh. `nodes` ascends from their root."""
        fields: dict[str, Any] = {name: getattr(self, name)[nodes] for name in NODE_FIELDS}
        fields["parent"] = nodes.searchsorted(fields["parent"])
        fields["parent"][0] = -1
        routes = self.routes[np.isin(self.routes[:, 0], nodes)] if len(self.routes) else self.routes
        routes[:, 0] = nodes.searchsorted(routes[:, 0])
        return replace(self, routes=routes, **fields)

    def __repr__(self) -> str:
        return f"<Tree with {self.n_leaves} leaves, depth {self.depth}>"

    def __str__(self) -> str:
        from dtcourse.trees.text import as_text  # which itself imports this module

        return as_text(self)


def tree_of(model: Any) -> Tree:
    """A tree, given itself or the estimator that grew it."""
    tree = getattr(model, "tree_", model)
    if not isinstance(tree, Tree):
        raise TypeError(
            f"Expected a Tree or a fitted TreeClassifier or TreeRegressor, not {model!r}. Call fit "
            "first, take one of an ensemble's trees_, or use from_sklearn for scikit-learn's trees."
        )
    return tree


def vote(weights: Floats) -> Ints:
    """The heaviest class in each row of `weights`; of equals, the first."""
    return (weights >= weights.max(axis=1, keepdims=True) * (1 - NOISE)).argmax(axis=1)
