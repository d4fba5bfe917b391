"""Cuts scored in exact fractions, for worked answers and for telling true ties from near ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any


def exact_gini(labels: Sequence[Any]) -> Fraction:
    return 1 - Fraction(sum(count**2 for count in Counter(labels).values()), len(labels) ** 2)


@dataclass(frozen=True)
class Cut:
    """The labels on each side of the gap between the values `low` and `high`."""

    low: float
    high: float
    left: list[Any]
    right: list[Any]

    @property
    def threshold(self) -> float:
        return (self.low + self.high) / 2

    @property
    def n(self) -> int:
        return len(self.left) + len(self.right)

    @property
    def weighted(self) -> Fraction:
        left, right = self.left, self.right
        return (len(left) * exact_gini(left) + len(right) * exact_gini(right)) / self.n

    @property
    def unweighted(self) -> Fraction:
        return (exact_gini(self.left) + exact_gini(self.right)) / 2

    @property
    def gain(self) -> Fraction:
        return exact_gini(self.left + self.right) - self.weighted

    @property
    def working(self) -> str:
        """The weighted Gini with its numbers put in, as mathematics."""
        terms = [
            rf"\frac{{{len(side)}}}{{{self.n}}} \times {latex(exact_gini(side))}"
            for side in (self.left, self.right)
        ]
        return rf"${' + '.join(terms)} = {with_decimal(self.weighted)}$"


def cut_at(x: Sequence[float], y: Sequence[Any], threshold: float) -> Cut:
    """The cut `x <= threshold`, which must leave a row on each side."""
    left = [(value, label) for value, label in zip(x, y, strict=True) if value <= threshold]
    right = [(value, label) for value, label in zip(x, y, strict=True) if value > threshold]
    low, high = max(value for value, _ in left), min(value for value, _ in right)
    return Cut(low, high, [label for _, label in left], [label for _, label in right])


def cuts_of(x: Sequence[float], y: Sequence[Any]) -> list[Cut]:
    """Every candidate of one column, in ascending order."""
    return [cut_at(x, y, low) for low, _ in pairwise(sorted(set(x)))]


def latex(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    return rf"\frac{{{value.numerator}}}{{{value.denominator}}}"


def with_decimal(value: Fraction) -> str:
    return latex(value) + (rf" \approx {float(value):.3f}" if value.denominator > 1 else "")


def counted(labels: Sequence[Any], classes: Sequence[Any]) -> str:
    """The count of each class, in words.

    >>> counted(["no", "no"], ["no", "yes"])
    '2 no, 0 yes'
    """
    return ", ".join(f"{labels.count(name)} {name}" for name in classes)
