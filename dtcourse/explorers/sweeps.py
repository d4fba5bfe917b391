"""Sweeping a threshold along a sorted column, a row at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from dtcourse.datasets import load
from dtcourse.explorers.base import Explorer
from dtcourse.explorers.controls import slider
from dtcourse.explorers.fallback import Fallback
from dtcourse.plots import panels
from dtcourse.plots.charts import mark_point
from dtcourse.plots.points import class_points
from dtcourse.plots.style import ACCENT, GREY, INK, add_legend, label_axes
from dtcourse.trees.arrays import Array
from dtcourse.trees.criteria import gini_cost

ALT = (
    "Twenty-five penguins in order of flipper length, with a line after the first few. Below, the "
    "weighted Gini of each place passed so far, with crosses where neighbours have equal lengths."
)


def sweep_explorer(score: Callable[..., Any] | None = None) -> Explorer:
    """Move rows to the left side one by one. `score` may be your `gini_from_counts`."""
    birds = load("penguins").iloc[::14].sort_values("flipper_length_mm", kind="stable")
    x, labels = birds["flipper_length_mm"].to_numpy(), birds["species"].to_numpy(str)
    counts = np.cumsum(labels[:, None] == np.unique(labels), axis=0)
    sizes, real = np.arange(1, len(x)), x[:-1] < x[1:]
    scorer = Fallback("gini_from_counts", score, from_counts, lambda s: are_scores(s, len(sizes)))
    scores = np.asarray(scorer(counts[:-1], counts[-1]), float)
    line, graph = panels(2, columns=1, height=190, height_ratios=[1, 4])
    draw_rows(line, x, labels)
    graph.set(xlim=line.get_xlim(), ylim=(0.9 * scores.min(), 1.05 * scores.max() + 0.01))
    label_axes(graph, "rows on the left (× marks a place between equal values)", "weighted Gini")

    def move(n_left: int) -> str:
        i, passed = n_left - 1, sizes <= n_left
        line.axvspan(-0.2, n_left, color=ACCENT, alpha=0.08, linewidth=0)
        line.axvline(n_left, color=ACCENT, linewidth=2)
        graph.plot(sizes[passed & real], scores[passed & real], "o-", color=INK, markersize=4)
        graph.plot(sizes[passed & ~real], scores[passed & ~real], "x", color=GREY)
        mark_point(graph, n_left, scores[i])
        sides = f"left {counts[i].tolist()}, right {(counts[-1] - counts[i]).tolist()}"
        cut = (
            f"threshold {(x[i] + x[i + 1]) / 2:g}" if real[i] else "but no threshold fits here (×)"
        )
        lines = [f"One {labels[i]} crosses: {sides}.", f"Weighted Gini {scores[i]:.3f}, {cut}."]
        return "\n".join([*lines, scorer.credit("each weighted Gini")]).strip()

    return Explorer(line, {"n_left": slider("Rows on the left", sizes, 9)}, move, ALT)


def from_counts(left: Array, total: Array) -> Array:
    costs = [gini_cost(side.T.astype(float)) for side in (left, total - left)]
    return np.asarray(sum(costs) / total.sum())


def are_scores(result: Any, n: int) -> bool:
    scores = np.asarray(result, float)
    return scores.shape == (n,) and bool(np.all((scores >= 0) & (scores <= 1)))


def draw_rows(ax: Axes, x: Array, labels: Array) -> None:
    """The rows evenly spaced in sorted order, each above its value."""
    places = np.arange(len(x)) + 0.5
    class_points(ax, np.column_stack([places, np.zeros(len(x))]), labels, None, None)
    ax.set(xlim=(-0.2, len(x) + 0.2), ylim=(-1, 1), yticks=[])
    ax.set_xticks(places, [f"{value:g}" for value in x], fontsize=8)
    ax.spines["left"].set_visible(False)
    ax.set_title("flipper length (mm), sorted", fontsize=10, color=INK)
    add_legend(ax, drop=17)
