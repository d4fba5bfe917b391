"""Two trees that people wrote: an evening's choices, and the rule for passing an exam."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from dtcourse.plots.diagram import TreeDiagram, draw_tree
from dtcourse.plots.style import INK, class_tint, label_axes, panels
from dtcourse.trees.arrays import Floats

Nested = dict[str, Any]
Way = tuple[str, ...]

EXAMS, RESULTS = ["midterm", "final"], ["failed", "passed"]
LIMITS = (-3.0, 103.0)
"""A little beyond the marks, so that a student with 0 or 100 shows whole."""
EXAM_RULE: Nested = {
    "column": 0,
    "threshold": 60,
    "left": {"column": 1, "threshold": 70, "left": {"prediction": 0}, "right": {"prediction": 1}},
    "right": {"column": 1, "threshold": 40, "left": {"prediction": 0}, "right": {"prediction": 1}},
}


def draw_evening(ax: Axes | None = None) -> Axes:
    """How the evening before an exam might decide it."""

    def ask(question: str, answers: Nested) -> Nested:
        return {"column": question, "branches": answers}

    failed, passed = ({"prediction": result} for result in RESULTS)
    activity = {"play": failed, "study": passed}
    outside = ask("Meet a friend?", {"no": failed, "yes": ask("Do what together?", activity)})
    evening = {"stay in": ask("Do what?", activity), "go out": outside}
    return draw_tree(ask("Stay in or go out?", evening), ax)


def draw_rule(tree: Nested = EXAM_RULE) -> list[Axes]:
    """A tree on the two marks, beside its regions."""
    return list(rule_panels(tree)[1].figure.axes)


def rule_panels(tree: Nested) -> tuple[TreeDiagram, Axes]:
    left, plane = panels(2, width=700, height=300)
    left.set_box_aspect(0.6)  # a diagram hangs from the top of its axes, so keep them short
    draw_rule_regions(tree, plane)
    diagram = TreeDiagram(tree, left, column_names=EXAMS, class_names=RESULTS, classes=[0, 1])
    return diagram, plane


def draw_rule_regions(tree: Nested, ax: Axes) -> Axes:
    """A tinted and named rectangle for each leaf."""
    for _, node, bounds in regions(tree):
        if "prediction" in node:
            result, (across, up) = node["prediction"], bounds
            ax.fill_between(across, *up, facecolor=class_tint(result), edgecolor=INK, lw=0.8)
            ax.text(across.mean(), up.mean(), RESULTS[result], ha="center", va="center", color=INK)
    ticks = range(0, 101, 10)
    ax.set(xlim=LIMITS, ylim=LIMITS, xticks=ticks, yticks=ticks)
    label_axes(ax, *EXAMS)
    return ax


def regions(tree: Nested) -> Iterator[tuple[Way, Nested, Floats]]:
    """Each node, parents first, with the way to it and each mark's low and high bound there."""
    waiting: list[tuple[Way, Nested, Floats]] = [((), tree, np.array([LIMITS, LIMITS]))]
    for way, node, bounds in waiting:
        yield way, node, bounds
        for side, end in [] if "prediction" in node else [("left", 1), ("right", 0)]:
            part, column = bounds.copy(), node["column"]
            part[column, end] = np.clip(node["threshold"], *bounds[column])
            waiting.append(((*way, side), node[side], part))
