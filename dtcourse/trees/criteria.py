"""The ways to measure how mixed a group of rows is.

A criterion sees a group only through *sums*: an array with a column for each group and a row for
each thing added up. For classes those are the classes' weights. For numbers they are Σw, Σwy and,
where needed, Σwy². A group's *cost* is its weight times its impurity, so the best split is the one
whose sides have the lowest total cost. An empty group costs NaN, which rules its split out.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dtcourse.trees.arrays import NOISE, Floats


@dataclass(frozen=True)
class Criterion:
    """A cost, and how to use it."""

    name: str
    cost: Callable[[Floats], Floats]
    moments: int = 0
    """How many of Σw, Σwy, Σwy² the cost reads; 0 for a criterion on classes."""
    ratio: bool = False
    """Whether a gain is divided by the entropy of the branches' sizes."""

    def weight(self, sums: Floats) -> Floats:
        """The weight of each group."""
        return sums[0] if self.moments else np.add.reduce(sums)


def x_log_x(x: Floats) -> Floats:
    """x log₂ x, which is 0 at 0."""
    logs = np.maximum(x, 1e-300)
    np.log2(logs, out=logs)
    logs *= x
    return logs


def gini_cost(counts: Floats) -> Floats:
    """n (1 - Σp²) = n - Σc² / n."""
    n = np.add.reduce(counts)
    squares = np.einsum("k...,k...->...", counts, counts)
    squares /= n
    n -= squares
    return n


def entropy_cost(counts: Floats) -> Floats:
    """-n Σ p log₂ p = n log₂ n - Σ c log₂ c."""
    n = np.add.reduce(counts)
    return n * np.log2(n) - np.add.reduce(x_log_x(counts))


def misclassification_cost(counts: Floats) -> Floats:
    """n (1 - the largest p)."""
    n = np.add.reduce(counts)
    return n * (1 - np.maximum.reduce(counts) / n)


def squared_error_cost(sums: Floats) -> Floats:
    """Σwy² - (Σwy)² / Σw, without the first term: that adds up to the same for every split."""
    cost = sums[1] * sums[1]
    cost /= sums[0]
    return np.negative(cost, out=cost)


def deviation_cost(sums: Floats) -> Floats:
    """Σw times the standard deviation."""
    mean_square = sums[2] / sums[0]
    variance = mean_square - (sums[1] / sums[0]) ** 2
    # A square root would blow rounding noise up into a difference between equal splits.
    return sums[0] * np.sqrt(variance * (variance > NOISE * mean_square))


GINI = Criterion("gini", gini_cost)
ENTROPY = Criterion("entropy", entropy_cost)
GAIN_RATIO = Criterion("gain_ratio", entropy_cost, ratio=True)
MISCLASSIFICATION = Criterion("misclassification", misclassification_cost)
SQUARED_ERROR = Criterion("squared_error", squared_error_cost, moments=2)
STANDARD_DEVIATION = Criterion("standard_deviation", deviation_cost, moments=3)

FOR_CLASSES = {c.name: c for c in (GINI, ENTROPY, GAIN_RATIO, MISCLASSIFICATION)}
FOR_NUMBERS = {c.name: c for c in (SQUARED_ERROR, STANDARD_DEVIATION)}
