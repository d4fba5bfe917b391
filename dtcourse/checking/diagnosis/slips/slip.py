"""A slip that shows in one node of the learner's code."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from dtcourse.checking.diagnosis.scene import Scene

Found = Iterator[Any]
Finder = Callable[[Any, Scene], Found]


class Slip(NamedTuple):
    name: str
    message: str
    replacements: Finder
    """Given a node that shows the slip, it yields what could stand there instead."""


def slip(name: str, message: str) -> Callable[[Finder], Slip]:
    return partial(Slip, name, message)
