"""Many trees that answer together."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcourse.trees.arrays import Array, Floats, Ints, pieces, starts_of
from dtcourse.trees.routing import WALKERS, Router
from dtcourse.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Grove:
    """Trees with their nodes numbered end to end, so that a few rows can walk them all at once."""

    trees: list[Tree]

    @cached_property
    def roots(self) -> Ints:
        return starts_of(np.array([tree.n_nodes for tree in self.trees]))

    @cached_property
    def router(self) -> Router:
        return Router.joined([tree.router for tree in self.trees], self.roots)

    @cached_property
    def column(self) -> Ints:
        return np.concatenate([tree.walked_column for tree in self.trees])

    def resting(self, encoded: Array) -> Iterator[tuple[Tree, Ints]]:
        """Each tree, with the node where each row ends in it."""
        for some in pieces(len(self.trees), max(1, WALKERS // len(encoded))):
            roots, depth = self.roots[some], max(tree.depth for tree in self.trees[some])
            nodes = self.router.descend(encoded, self.column, depth, roots)
            yield from zip(self.trees[some], nodes - roots[:, None], strict=True)

    def estimates(self, encoded: Array) -> Iterator[Floats]:
        """Each tree's class shares or means for the rows."""
        return (tree.estimate.take(nodes, axis=0) for tree, nodes in self.resting(encoded))
