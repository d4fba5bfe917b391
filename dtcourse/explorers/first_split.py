"""Looking for the best first cut through the exam marks."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from dtcourse.datasets import load_xy
from dtcourse.explorers.base import Explorer
from dtcourse.explorers.controls import choice, slider
from dtcourse.explorers.fallback import Fallback, is_number
from dtcourse.plots import panels, scatter
from dtcourse.plots.charts import mark_point
from dtcourse.plots.points import span
from dtcourse.plots.style import ACCENT, DASHES, INK, label_axes
from dtcourse.trees import impurity
from dtcourse.trees.arrays import Array

Score = Callable[[Array, Array], float]
ALT = (
    "The 50 students by midterm and final mark, cut in two by a threshold, beside the curve of "
    "weighted Gini impurity against that threshold."
)


def threshold_explorer(score: Score | None = None) -> Explorer:
    """Choose a column and drag a threshold. `score` may be your `weighted_gini(left, right)`."""
    X, y = load_xy("exam")
    marks, labels = {name: X[name].to_numpy() for name in X}, y.to_numpy()
    scorer = Fallback(
        "weighted_gini", score, split_impurity, lambda s: is_number(s) and 0 <= s <= 1
    )
    curves = score_curves(marks, labels, scorer)
    stops = np.arange(X.min(axis=None) - 0.5, X.max(axis=None) + 1)
    plane, graph = panels(2, height=350)
    scatter(X, y, plane, class_names=["failed", "passed"])
    plane.set(xlim=span(stops), ylim=span(stops))
    graph.set(xlim=span(stops), ylim=(0, 1.1 * max(0.5, *(s.max() for _, s in curves.values()))))

    def scene(column: str) -> None:
        graph.step(*curves[column], where="post", color=INK, linewidth=1.8)
        label_axes(graph, f"threshold on {column}", "weighted Gini")

    def move(column: str, threshold: float) -> str:
        goes_left = marks[column] <= threshold
        left, right = labels[goes_left], labels[~goes_left]
        is_split = bool(len(left) and len(right))
        found = scorer(left, right) if is_split else split_impurity(left, right)
        draw_cut(plane, threshold, upright=column == X.columns[0])
        graph.axvline(threshold, color=ACCENT, linewidth=1, linestyle=DASHES[1])
        mark_point(graph, threshold, found)
        lines = [*working(column, threshold, left, right), verdict(scorer, found, is_split)]
        return "\n".join(lines).strip()

    controls = {"column": choice("Column", list(X)), "threshold": slider("Threshold", stops, 50.5)}
    return Explorer(plane, controls, move, ALT, scene=scene)


def split_impurity(left: Array, right: Array) -> float:
    sides = [side for side in (left, right) if len(side)]
    return sum(len(side) * impurity(side) for side in sides) / (len(left) + len(right))


def score_curves(
    marks: dict[str, Array], labels: Array, scorer: Fallback
) -> dict[str, tuple[Array, Array]]:
    """For each column, the thresholds where the score changes, and the score from each onwards."""
    cuts = {name: np.unique(x) for name, x in marks.items()}
    sides = {
        name: [(labels[x <= t], labels[x > t]) for t in cuts[name][:-1]]
        for name, x in marks.items()
    }
    scores, uncut = iter(scorer.each(sum(sides.values(), []))), impurity(labels)
    return {
        name: (np.r_[0, cuts[name], 101], np.r_[uncut, [next(scores) for _ in each], uncut, uncut])
        for name, each in sides.items()
    }


def draw_cut(ax: Axes, threshold: float, upright: bool) -> None:
    """A line at the threshold, with the side that goes left shaded."""
    line, shade = (ax.axvline, ax.axvspan) if upright else (ax.axhline, ax.axhspan)
    shade(min(ax.axis()), threshold, color=ACCENT, alpha=0.07, linewidth=0)
    line(threshold, color=ACCENT, linewidth=2)


def working(column: str, threshold: float, left: Array, right: Array) -> list[str]:
    """Both sides' counts, and the weighted Gini worked out from them."""
    lines, terms, n = [], [], len(left) + len(right)
    for name, sign, side in [("Left (shaded)", "≤", left), ("Right", ">", right)]:
        passed, gini = int(side.sum()), impurity(side) if len(side) else 0.0
        counts = f"{len(side) - passed} failed, {passed} passed, Gini {gini:.3f}"
        lines.append(f"{name}, {column} {sign} {threshold:g}: {counts if len(side) else 'nobody'}")
        terms.append(f"{len(side)}/{n} × {gini:.3f}")
    return [*lines, f"Weighted Gini = {' + '.join(terms)} = {split_impurity(left, right):.3f}"]


def verdict(scorer: Fallback, found: float, is_split: bool) -> str:
    """The learner's score, to set beside the working. They score no cut with an empty side."""
    if scorer.is_theirs and is_split:
        return f"The curve is from your {scorer.name}: {found:.3f} here."
    return scorer.credit("the curve, wherever both sides have rows")
