"""One student's way through the exam rule."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from dtcourse.explorers.base import Explorer
from dtcourse.explorers.controls import slider
from dtcourse.explorers.fallback import Fallback
from dtcourse.plots.exam_rule import EXAM_RULE, EXAMS, RESULTS, Nested, Way, regions, rule_panels
from dtcourse.plots.style import ACCENT
from dtcourse.trees import predict_nested
from dtcourse.trees.arrays import Array

ALT = (
    "The exam rule as a tree, beside its four regions. A student with 55 in the midterm and 50 in "
    "the final is marked, and their path to a leaf that says failed and its region are outlined."
)


def exam_rule_explorer(predict: Callable[[Nested, Array], Any] | None = None) -> Explorer:
    """Move a student's marks. `predict` may be your `predict_one(tree, row)`."""
    predictor = Fallback("predict_one", predict, follow, lambda result: result in (0, 1))
    diagram, plane = rule_panels(EXAM_RULE)
    nodes = list(regions(EXAM_RULE))

    def move(midterm: int, final: int) -> str:
        row = np.array([midterm, final])
        path = [(way, node, box) for way, node, box in nodes if holds(box, row)]
        diagram.highlight(way for way, _, _ in path)
        _, leaf, (across, up) = path[-1]
        plane.fill_between(across, *up, facecolor="none", edgecolor=ACCENT, lw=2.6, clip_on=False)
        plane.plot(*row, "*", ms=15, color=ACCENT, mec="white", zorder=5, clip_on=False)
        lines = [step(node, row, way) for (_, node, _), (way, _, _) in pairwise(path)]
        lines.append(f"The leaf says {leaf['prediction']}: {RESULTS[leaf['prediction']]}.")
        return "\n".join([*lines, comparison(predictor, row, leaf["prediction"])]).strip()

    marks = range(101)
    controls = {"midterm": slider("Midterm", marks, 55), "final": slider("Final", marks, 50)}
    return Explorer(plane, controls, move, ALT)


def follow(tree: Nested, row: Array) -> Any:
    return predict_nested(tree, [row])[0]


def holds(bounds: Array, row: Array) -> bool:
    return bool(np.all((bounds[:, 0] < row) & (row <= bounds[:, 1])))


def step(node: Nested, row: Array, way: Way) -> str:
    column, answer = node["column"], "Yes" if way[-1] == "left" else "No"
    question = f"Is the {EXAMS[column]} mark, {row[column]}, at most {node['threshold']}?"
    return f"{question} {answer}, so go {way[-1]}."


def comparison(predictor: Fallback, row: Array, expected: int) -> str:
    found = predictor(EXAM_RULE, row)
    if not predictor.is_theirs:
        return predictor.credit("the prediction")
    return "Your predict_one agrees." if found == expected else f"Your predict_one says {found}."
