"""A learner's tree beside the expected one."""

from collections.abc import Mapping, Sequence
from math import isclose
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from dtcourse.plots.diagram import draw_tree
from dtcourse.plots.nodes import DictReader, branches_of, fault_in, is_split, labels_in, unfold
from dtcourse.plots.style import Names, class_words, panels

TOLERANCE = 1e-9
MOST_LEAVES = 16


def compare_trees(
    yours: Any,
    expected: Mapping[str, Any],
    *,
    column_names: Sequence[str] | None = None,
    class_names: Names = None,
) -> list[Axes]:
    """Two trees of nested dictionaries side by side, with their first difference ringed."""
    where, classes = first_difference(yours, expected), labels_in(expected)
    names = dict(zip(classes, class_words(classes, class_names), strict=True)) if classes else None
    options: dict[str, Any] = {
        "column_names": column_names,
        "class_names": names,
        "classes": classes,
    }
    height = max(height_for(tree) for tree in (yours, expected))
    axes = panels(2, height=height, titles=["Your tree", "Expected"])
    for ax in axes:
        ax.set_axis_off()
    for tree, ax in zip((yours, expected), axes, strict=True):
        draw_tree(tree, ax, marked=where, max_leaves=MOST_LEAVES, **options)
    return axes


def height_for(tree: Any) -> int:
    """Pixels enough for a small tree hanging down, or for a large one as an outline."""
    depths = [
        depth
        for _, depth in unfold(DictReader([], None, None).read(tree), MOST_LEAVES, None).walk()
    ]
    return 80 + min(max(66 * max(depths), 19 * len(depths)), 620)


def first_difference(yours: Any, expected: Mapping[str, Any]) -> tuple[Any, ...] | None:
    """The way to the first node, in reading order, where two trees differ; None if there is none.

    >>> stump = {"column": 0, "threshold": 2, "left": {"prediction": 0}, "right": {"prediction": 1}}
    >>> first_difference(stump | {"right": None}, stump)
    ('right',)
    """
    waiting: list[tuple[tuple[Any, ...], Any, Any]] = [((), yours, expected)]
    while waiting:
        way, one, other = waiting.pop()
        if not same_node(one, other):
            return way
        steps = reversed(list(branches_of(other).items()))
        waiting += [((*way, step), branches_of(one)[step], child) for step, child in steps]
    return None


def same_node(one: Any, other: Mapping[str, Any]) -> bool:
    if fault_in(one) or set(branches_of(one)) != set(branches_of(other)):
        return False
    if not is_split(other):
        return same_value(one["prediction"], other["prediction"])
    return (
        one["column"] == other["column"]
        and ("threshold" not in other or same_value(one.get("threshold"), other["threshold"]))
        and sorted(map(str, one.get("categories", ()) if "categories" in other else ()))
        == sorted(map(str, other.get("categories", ())))
    )


def same_value(one: Any, other: Any) -> bool:
    if isinstance(one, Real) and isinstance(other, Real):
        return isclose(one, other, rel_tol=0, abs_tol=TOLERANCE)
    return np.isscalar(one) and bool(one == other)
