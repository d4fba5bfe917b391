"""Trees by the book: try every split, in exact fractions where there is no logarithm or root."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from math import log2, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

ROUNDING = 1e-9


def total_by_class(y, w):
    totals = defaultdict(int)
    for label, weight in zip(y, w, strict=True):
        totals[label] += weight
    return totals


def mean(y, w):
    return sum(Fraction(v) * u for v, u in zip(y, w, strict=True)) / sum(w)


def entropy(parts):
    return -sum(part / sum(parts) * log2(part / sum(parts)) for part in parts)


def impurity(y, w, criterion):
    if criterion in ("squared_error", "standard_deviation"):
        middle = mean(y, w)
        variance = mean([(Fraction(v) - middle) ** 2 for v in y], w)
        return variance if criterion == "squared_error" else sqrt(variance)
    total = sum(w)
    shares = [Fraction(part) / total for part in total_by_class(y, w).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return 1 - max(shares) if criterion == "misclassification" else entropy(shares)


class Split(NamedTuple):
    column: int
    threshold: float | None
    groups: list[list[int]]


class Book:
    """What the rules say of any group of rows. `columns` are lists, with None where missing."""

    def __init__(self, columns, y, weights=None, **settings):
        self.columns, self.y, self.settings = columns, y, settings
        self.w = [Fraction(u) for u in weights] if weights else [1] * len(y)
        self.criterion = settings["criterion"]
        self.rows = [i for i in range(len(y)) if self.w[i]]

    def of(self, rows):
        return [self.y[i] for i in rows], [self.w[i] for i in rows]

    def weight(self, rows):
        return sum(self.w[i] for i in rows)

    def cost(self, rows):
        return self.weight(rows) * impurity(*self.of(rows), self.criterion)

    def fall(self, rows, groups):
        return self.cost(rows) - sum(map(self.cost, groups))

    def score(self, rows, groups):
        gain = self.fall(rows, groups) / self.weight(rows)
        return (
            gain / entropy([*map(self.weight, groups)]) if self.criterion == "gain_ratio" else gain
        )

    def cuts(self, rows, j):
        x = self.columns[j]
        absent, known = [i for i in rows if x[i] is None], [i for i in rows if x[i] is not None]
        values = sorted({x[i] for i in known})
        for t in [(low + high) / 2 for low, high in zip(values, values[1:], strict=False)]:
            left, right = [i for i in known if x[i] <= t], [i for i in known if x[i] > t]
            yield Split(j, t, [left, sorted(right + absent)])
            if absent:
                yield Split(j, t, [sorted(left + absent), right])
        if known and absent:
            yield Split(j, np.inf, [known, absent])

    def divisions(self, rows, j):
        x = self.columns[j]
        values = sorted({x[i] for i in rows}, key=lambda value: (value is None, value))
        if not self.settings.get("multiway"):
            for right in (c for n in range(1, len(values)) for c in combinations(values[1:], n)):
                sides = [[i for i in rows if (x[i] in right) == side] for side in (False, True)]
                yield Split(j, None, sides)
        elif len(values) > 1:
            yield Split(j, None, [[i for i in rows if x[i] == value] for value in values])

    def allowed(self, rows):
        get = self.settings.get
        least = get("min_weight_fraction_leaf", 0) * self.weight(self.rows)
        for j, x in enumerate(self.columns):
            is_text = any(isinstance(value, str) for value in x)
            for split in self.divisions(rows, j) if is_text else self.cuts(rows, j):
                if all(
                    len(group) >= get("min_samples_leaf", 1) and self.weight(group) >= least
                    for group in split.groups
                ):
                    yield split

    def best(self, rows, depth):
        """The splits that the rules permit: one, or none at a leaf, or equal sets of categories."""
        get = self.settings.get
        if len({self.y[i] for i in rows}) == 1 or depth == get("max_depth"):
            return []
        scored = [(self.score(rows, split.groups), split) for split in self.allowed(rows)]
        if not scored or len(rows) < get("min_samples_split", 2):
            return []
        top = max(score for score, _ in scored)
        equal = [split for score, split in scored if score >= top - ROUNDING]
        first = equal[0]
        if not self.worthwhile(self.fall(rows, first.groups)):
            return []
        return (
            [s for s in equal if s.column == first.column] if first.threshold is None else [first]
        )

    def worthwhile(self, fall):
        least = self.settings.get("min_impurity_decrease", 0) * self.weight(self.rows)
        share = self.settings.get("min_relative_decrease")
        above_share = share is None or fall > share * self.cost(self.rows) + ROUNDING
        return fall >= least - ROUNDING and above_share

    def frame(self):
        return pd.DataFrame({f"c{j}": pd.Series(x) for j, x in enumerate(self.columns)})

    def verify(self, tree):
        """Assert that at every node the tree holds, predicts and does what the rules say."""
        ways = ways_through(tree, self.frame())
        waiting = [(0, self.rows, 0)]
        while waiting:
            node, rows, depth = waiting.pop()
            self.verify_summary(tree, node, rows)
            best, children = self.best(rows, depth), tree.children(node)
            assert bool(children) == bool(best), (node, best)
            groups = [[i for i in rows if ways[i][depth + 1] == child] for child in children]
            threshold = None if np.isnan(tree.threshold[node]) else tree.threshold[node]
            assert not best or Split(tree.column[node], threshold, groups) in best
            waiting += [(c, group, depth + 1) for c, group in zip(children, groups, strict=True)]

    def verify_summary(self, tree, node, rows):
        y, w = self.of(rows)
        assert tree.n_rows[node] == len(rows)
        assert tree.weight[node] == pytest.approx(float(sum(w)))
        assert tree.impurity[node] == pytest.approx(float(impurity(y, w, self.criterion)), abs=1e-9)
        if tree.classes is None:
            assert tree.prediction[node] == pytest.approx(float(mean(y, w)))
        else:
            totals = total_by_class(y, w)
            assert tree.prediction[node] == max(sorted(totals), key=totals.get)


def ways_through(tree, X):
    """Each row's nodes from the root down."""
    leaves = tree.apply(X).tolist()
    paths = {leaf: tree.path_to(leaf) for leaf in set(leaves)}
    return [paths[leaf] for leaf in leaves]


def compare_ways(ours, theirs, y, criterion, weights=None):
    """Whether two trees divide rows the "same", part only at a "tie", or are "different"."""
    book, verdict = Book([], y, weights, criterion=criterion), "same"
    waiting = [(book.rows, 1)]
    while waiting:
        rows, depth = waiting.pop()
        one, other = (branches(ways, rows, depth) for ways in (ours, theirs))
        if one == other:
            waiting += [(group, depth + 1) for group in one]
        elif one and other and book.fall(rows, one) == pytest.approx(book.fall(rows, other), 1e-9):
            verdict = "tie"
        else:
            return "different"
    return verdict


def branches(ways, rows, depth):
    groups = defaultdict(list)
    for i in rows if len(ways[rows[0]]) > depth else ():
        groups[ways[i][depth]].append(i)
    return list(groups.values())


def assert_same_tree(one, other, counts=True):
    for name in ("parent", "column", "threshold", "missing", "routes", *["n_rows"] * counts):
        np.testing.assert_array_equal(getattr(one, name), getattr(other, name), name)
    for name in ("weight", "value", "impurity"):
        np.testing.assert_allclose(getattr(one, name), getattr(other, name), 1e-9, 1e-9)
