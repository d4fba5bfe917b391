"""A student's total for the term."""

from dataclasses import dataclass
from typing import NamedTuple

from dtcourse.teach.course.settings import Settings


class Part(NamedTuple):
    """One lesson that is asked of a student."""

    lesson: str
    score: float | None
    """None while it has no grade."""
    out_of: float


@dataclass(frozen=True)
class Total:
    score: float | None
    out_of: float
    dropped: list[str]

    @property
    def percent(self) -> float | None:
        return 100 * self.score / self.out_of if self.score is not None and self.out_of else None


def weight_of(lesson: str, points: float, settings: Settings) -> float:
    """A lesson counts by its points until any has a weight. From then on the usual weight is 1."""
    if all(each.weight is None for each in settings.lessons.values()):
        return points
    weight = settings.of(lesson).weight
    return (1 if weight is None else weight) if points else 0


def total_of(parts: list[Part], settings: Settings) -> Total:
    """There is none until every lesson has a grade. The lowest are those of the lowest share."""
    weights = {each.lesson: weight_of(each.lesson, each.out_of, settings) for each in parts}
    parts = [each for each in parts if weights[each.lesson]]
    if not parts or any(each.score is None for each in parts):
        return Total(None, sum(weights.values()), [])
    shares = {each.lesson: (each.score or 0) / each.out_of for each in parts}
    worst_first = sorted(shares, key=lambda lesson: (shares[lesson], -weights[lesson]))
    dropped = worst_first[: min(settings.drop_lowest, len(parts) - 1)]
    kept = [lesson for lesson in shares if lesson not in dropped]
    return Total(sum(shares[x] * weights[x] for x in kept), sum(weights[x] for x in kept), dropped)
