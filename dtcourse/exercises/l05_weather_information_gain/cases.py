"""Inputs for lesson 05's code exercises."""

import numpy as np

from dtcourse.checking.code import Args
from dtcourse.exercises import draws

NAMES = ["sky", "wind", "air", "road"]


def letters(*words: str) -> Args:
    """A case with an array of letters for each word."""
    return tuple(np.array(list(word)) for word in words)


def node(labels: str, **columns: str) -> Args:
    """A case with named columns, each written as a word."""
    return dict(zip(columns, letters(*columns.values()), strict=True)), *letters(labels)


def draw_split(rng: np.random.Generator) -> Args:
    n = rng.integers(6, 25)
    return draws.labels(rng, n, most_classes=5), draws.labels(rng, n)


def draw_node(rng: np.random.Generator) -> Args:
    n, names = rng.integers(6, 14), rng.permutation(NAMES)[: rng.integers(2, 4)].tolist()
    columns = {name: rng.choice(list("pqr"[: rng.integers(2, 4)]), n) for name in names}
    return columns, draws.labels(rng, n, most_classes=3)


NODES = [
    node("nnyy", wind="pqpq", sky="ccss"),
    node("yyy", sky="csc"),
    node("yny", sky="ccc"),
    node("ynny", wind="ppqq", sky="cscs"),
    node("ynnyy", wind="pqqpp", sky="csscc"),
    node("ynyyn", sky="ccssr"),
    node("nyyn", wind="ppqq", air="pqqq", sky="cssc"),
    node("nnyy", sky="ccss", wind="pqpq"),
    node("nyynn", sky="cccss"),
    # The first of these equal columns is at neither end of the alphabet, nor of the branch counts.
    node("nnnyyy", sky="ccsrrr", wind="pppqqq", air="pqrsss", road="qqqppp"),
]
ROUNDED_NODES = [
    # Equal gains, and then a gain of 0, whose floats are off in the last place.
    node("ynnyyynnyny", wind="pqrpqprrrpr", sky="srcsrscccsc"),
    node("nnynnnnyynyy", wind="qppqqpqqprrq", sky="rssrrsrrsccr"),
    node("nynynyyyy", wind="qqqqpppqq"),
    node("nnynyyyyy", wind="pqprpqqrr"),
]
