"""A written question's rubric: items with points, which a marker ticks.

It starts from the question's mark scheme, and is stored in the gradebook from its first use. A mark
is kept as the ids of its ticks, so it follows every later change to the items.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

SCHEME = re.compile(r"=== BEGIN MARK SCHEME ===(.*?)(?:=== END MARK SCHEME ===|\Z)", re.DOTALL)
BULLET = re.compile(r"^ {0,3}(?:[-*+]|\d+[.)]) +(.*(?:\n {2,}\S.*)*)", re.MULTILINE)
WORDS = {"half a": 0.5, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBER = rf"[-+]?\d+(?:[.,]\d+)?|{'|'.join(WORDS)}"
UNIT = r"(?:points?|pts?|marks?)\b\.?"
POINTS_FIRST = re.compile(
    rf"\W*?({NUMBER})(?: *{UNIT}[])*]*|(?= for\b)|[]:)])(?: each)?(?: for\b| if\b)?[ :–—*]*(?:- )?",
    re.I,
)
POINTS_LAST = re.compile(
    rf"(?: - )?[ :,–—]*(?:[([]({NUMBER})(?: *{UNIT})?[])]|({NUMBER}) *{UNIT})\W*$", re.I
)


class RubricItem(NamedTuple):
    id: str
    text: str
    points: float
    """Below 0 for a deduction."""


@dataclass(frozen=True)
class Rubric:
    items: tuple[RubricItem, ...]
    out_of: float
    """The question's points when the items were given theirs."""

    def on(self, points: float) -> "Rubric":
        """For a question whose points have changed since. Each item keeps its share."""
        if self.out_of in (0, points):
            return Rubric(self.items, points)
        factor = points / self.out_of
        return Rubric(tuple(x._replace(points=x.points * factor) for x in self.items), points)

    def score(self, ticks: Collection[str]) -> float:
        """The sum of the ticked items, kept between 0 and the question's points."""
        earned = sum(each.points for each in self.items if each.id in ticks)
        return float(min(max(round(earned, 4), 0), self.out_of))

    def with_item(self, id: str, item: RubricItem | None, place: int) -> "Rubric":
        """With an item changed, added at `place`, or, if it is None, removed."""
        ids = [each.id for each in self.items]
        place, items = ids.index(id) if id in ids else place, [x for x in self.items if x.id != id]
        items[place:place] = [item] if item else []
        return Rubric((*items,), self.out_of)


def scheme_in(source: str) -> str:
    """The mark scheme in an instructor's copy of a cell, if it has one."""
    return "\n\n".join(each.strip() for each in SCHEME.findall(source))


def first_rubric(scheme: str, points: float) -> Rubric:
    """The items of a list or, without a list, the lines or sentences that state their points.

    Items that state none share what is left. If the stated ones add up to more or less than the
    question is worth, they are scaled to it.

    >>> for item in first_rubric("- Names the rule (2 points)\\n- Gives an example", 3).items:
    ...     print(item.points, item.text)
    2.0 Names the rule
    1.0 Gives an example
    """
    found = [with_points(" ".join(each.split())) for each in BULLET.findall(scheme)]
    found = found or [*stated_in_prose(scheme)] or [("A full answer", None)]
    stated = sum(max(each or 0, 0) for _, each in found)
    n_unstated = sum(each is None for _, each in found)
    share = max(points - stated, 0) / max(n_unstated, 1)
    items = [
        RubricItem(str(i), text[:1].upper() + text[1:], share if each is None else each)
        for i, (text, each) in enumerate(found, 1)
    ]
    return Rubric((*items,), stated + share * n_unstated).on(points)


def stated_in_prose(scheme: str) -> Iterator[tuple[str, float | None]]:
    for sentence in re.split(r"\n+|(?<=[.!?]) +(?=[A-Z\d\"“])", scheme):
        text, points = with_points(sentence.strip())
        if points is not None:
            parts = text.split("; ") if re.search(r"\beach for\b", sentence) else [text]
            yield from ((part, points) for part in parts)


def with_points(text: str) -> tuple[str, float | None]:
    """An item's words, and the points that stand before or after them."""
    if found := POINTS_FIRST.match(text):
        words = text[found.end() :]
    elif found := POINTS_LAST.search(text):
        words = text[: found.start()]
    else:
        return text, None
    number = next(filter(None, found.groups())).lower()
    return words or text, float(WORDS.get(number) or number.replace(",", "."))
