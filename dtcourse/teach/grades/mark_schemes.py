"""Reading a rubric out of a mark scheme, as an instructor writes one in a cell."""

import re
from collections.abc import Iterator
from math import isclose
from textwrap import dedent

from dtcourse.teach.grades.rubrics import Rubric, RubricItem

SCHEME = re.compile(r"=== BEGIN MARK SCHEME ===(.*?)(?:=== END MARK SCHEME ===|\Z)", re.DOTALL)
DASH = r"(?:[-*+]|\d+[.)]) +"
BULLET = re.compile(rf"^ ?{DASH}(.*(?:\n {{2,}}(?!{DASH})\S.*)*)", re.MULTILINE)
"""An item of a list, without any list inside it."""
WORDS = {"half a": 0.5, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBER = rf"(?P<number>[-+−]?\d+(?:[.,]\d+)?|{'|'.join(WORDS)})"
UNIT = r"(?:points?|pts?|marks?)\b\.?"
LESS = r"(?P<less>(?:deduct|subtract|minus|lose|take off) )?"
PLACES = [
    rf"^\W*?{LESS}{NUMBER}(?: *{UNIT}[])*]*|(?= for\b)|[]:)])"
    r"(?: each)?(?: for\b| if\b)?[ :–—*]*(?:- )?",
    rf"(?: - )?[ :,–—]*[([]{LESS}{NUMBER}(?: *{UNIT})?[])]\W*$",
    rf"(?: - )?[ :,–—]*{LESS}(?<![\w.,]){NUMBER} *{UNIT}\W*$",
]
"""Where an item can state its points: first, last in brackets, or last with their unit."""
Stated = tuple[str, float | None]


def scheme_in(source: str) -> str:
    """The mark scheme in an instructor's copy of a cell, if it has one."""
    return "\n\n".join(dedent(each).strip() for each in SCHEME.findall(source))


def first_rubric(scheme: str, points: float) -> Rubric:
    """Items that state no points share what is left, and all are scaled to the question's points.

    >>> for item in first_rubric("- Names the rule (2 points)\\n- Gives an example", 3).items:
    ...     print(item.points, item.text)
    2.0 Names the rule
    1.0 Gives an example
    """
    found = items_in(scheme) or [("A full answer", None)]
    stated, n_unstated = total_of(found), sum(each is None for _, each in found)
    share = max(points - stated, 0) / max(n_unstated, 1)
    items = [
        RubricItem(str(i), text[:1].upper() + text[1:], share if each is None else each)
        for i, (text, each) in enumerate(found, 1)
    ]
    return Rubric((*items,), stated + share * n_unstated).on(points)


def is_read_exactly(scheme: str, points: float) -> bool:
    """Whether it is a list in which every item states its points, and those add up."""
    found = [with_points(each) for each in BULLET.findall(scheme)]
    return all(each is not None for _, each in found) and isclose(total_of(found), points)


def total_of(items: list[Stated]) -> float:
    return sum(max(points or 0, 0) for _, points in items)


def items_in(scheme: str) -> list[Stated]:
    """Those of a list or, failing that, the table rows and the sentences that state points."""
    return [*map(with_points, BULLET.findall(scheme))] or [*in_rows(scheme)] or [*in_prose(scheme)]


def in_rows(scheme: str) -> Iterator[Stated]:
    for row in re.findall(r"^ *\|(.*)\| *$", scheme, re.MULTILINE):
        cells = [each.strip() for each in row.split("|")]
        numbers = [x for x in cells if re.fullmatch(rf"{NUMBER}(?: *{UNIT})?", x)]
        if numbers and (words := [each for each in cells if each and each not in numbers]):
            yield with_points(f"{': '.join(words)} ({numbers[-1]})")


def in_prose(scheme: str) -> Iterator[Stated]:
    for sentence in re.split(r"\n+|(?<=[.!?]) +(?=[A-Z\d\"“])", scheme):
        text, points = with_points(sentence)
        if points is not None:
            parts = text.split("; ") if re.search(r"\beach for\b", sentence) else [text]
            yield from ((part, points) for part in parts)


def with_points(text: str) -> Stated:
    """An item's words, and the points that stand before or after them."""
    text = " ".join(text.split())
    for place in PLACES:
        if found := re.search(place, text, re.IGNORECASE):
            typed = found["number"].lower().replace(",", ".").replace("−", "-")
            points, words = float(WORDS.get(typed, typed)), text.replace(found[0], "", 1)
            return words or text, -abs(points) if found["less"] else points
    return text, None
