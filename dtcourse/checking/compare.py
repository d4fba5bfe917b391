"""Whether a result is the expected one, whatever its style, and how it differs if not."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isclose, isnan
from typing import Any

import numpy as np

from dtcourse.checking.showing import show
from dtcourse.checking.values import Opaque


@dataclass(frozen=True)
class Difference:
    """Where two values first differ, such as `['left'][0]`, and how."""

    place: str
    how: str
    of_form: bool = False
    """Whether the type or the shape is wrong, rather than a value."""
    extra_key: str = ""
    """Where a dictionary has every key that it should, and more: the first of the others."""


def difference(got: Any, expected: Any, tolerance: float, place: str = "") -> Difference | None:
    """Lists, tuples and arrays are all alike here, and so are Python's and NumPy's numbers."""
    got, expected = simple(got, expected), simple(expected, expected)
    if kind(got) != kind(expected):
        return Difference(place, f"is {kind(got)}, where {kind(expected)} is expected", True)
    if isinstance(expected, dict):
        if got.keys() > expected.keys():
            extra = show(next(key for key in got if key not in expected), 40)
            return Difference(place, f"has the extra key {extra}", extra_key=extra)
        if got.keys() != expected.keys():
            return Difference(place, f"has the keys {show([*got])}, not {show([*expected])}")
        return first_difference(got, expected, expected, tolerance, place)
    if isinstance(expected, list | tuple):
        if len(got) != len(expected):
            return Difference(place, f"has length {len(got)}, not {len(expected)}", True)
        if {*map(type, expected)} == {bool} and {*map(type, got)} <= {int, float}:
            return Difference(place, "holds numbers, where True and False are expected", True)
        return first_difference(got, expected, range(len(got)), tolerance, place)
    if got == expected or (kind(got) == "a number" and close(got, expected, tolerance)):
        return None
    return Difference(place, f"is {show(got)}, not {show(expected)}")


def first_difference(
    got: Any, expected: Any, keys: Iterable[Any], tolerance: float, place: str
) -> Difference | None:
    for key in keys:
        mine, theirs = got[key], expected[key]
        if type(mine) in (int, float, str, bool) and type(mine) is type(theirs) and mine == theirs:
            continue
        if found := difference(mine, theirs, tolerance, f"{place}[{key!r}]"):
            return found
    return None


def close(got: float, expected: float, tolerance: float) -> bool:
    if isinstance(got, int) and abs(got) > 1e300:
        return False
    both_nan = isnan(got) and isnan(expected)
    return both_nan or isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance)


def simple(value: Any, like: Any) -> Any:
    """NumPy's and pandas' containers as Python's."""
    if hasattr(value, "columns"):
        is_array = isinstance(like, np.ndarray | list | tuple)
        return value.to_numpy().tolist() if is_array else value.to_dict("list")
    if hasattr(value, "to_dict") and isinstance(like, dict):
        return value.to_dict()
    if isinstance(like, set) and isinstance(value, set | list | tuple | np.ndarray):
        return sorted(
            simple(np.asarray(value) if hasattr(value, "shape") else [*value], []), key=str
        )
    return value.tolist() if hasattr(value, "tolist") else value


def kind(value: Any) -> str:
    """The kind of a value, in a learner's words."""
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, list | tuple):
        return "a sequence"
    if isinstance(value, int | float):
        return "a number"
    names = {type(None): "None", str: "text", dict: "a dictionary", set: "a set"}
    return names.get(type(value), f"a {type(value).__name__}")
