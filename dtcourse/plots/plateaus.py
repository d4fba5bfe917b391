"""Gini against the threshold as it really is: a staircase, with a step at each value."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from dtcourse.plots import style
from dtcourse.plots.points import class_points, cut_words, name_of
from dtcourse.plots.style import ACCENT, COLOURS, DASHES, GREY, INK
from dtcourse.trees import cut_table, impurity
from dtcourse.trees.arrays import NOISE

LINES: dict[str, dict[str, Any]] = {
    "left": {"color": COLOURS[2], "ls": DASHES[1], "lw": 1.4},
    "right": {"color": COLOURS[5], "ls": DASHES[2], "lw": 1.6},
    "weighted": {"color": INK, "lw": 2},
}


def draw_staircase(ax: Axes, table: pd.DataFrame, end: float, uncut: float) -> None:
    """Each curve in the table, level from one threshold to the next, and the node's own Gini."""
    edges = [*table["threshold"], end]
    for name in [name for name in LINES if name in table]:
        heights = [*table[name], table[name].iloc[-1]]
        ax.step(edges, heights, where="post", label=name, **LINES[name])
    ax.axhline(uncut, color=GREY, lw=0.9, ls=DASHES[3], label="before the cut", zorder=1)


def draw_plateaus(x: Any, y: Any, ax: Axes | None = None) -> Axes:
    """The weighted Gini at every threshold, with the lowest plateau shaded."""
    ax, values = ax or style.new_axes(640, 320), np.unique(x)
    table = cut_table(x, y, thresholds=values[:-1])
    draw_staircase(ax, table[["threshold", "weighted"]], values[-1], impurity(y))
    i = int(np.argmax(table["weighted"] <= table["weighted"].min() * (1 + NOISE)))
    low, high = values[i : i + 2]
    words = f"lowest: {cut_words(low)} ≤ t < {cut_words(high)}"
    ax.axvspan(low, high, color=ACCENT, alpha=0.15, lw=0, label=words)
    style.label_axes(ax, f"threshold t on {name_of(x, 'x')}", "weighted Gini")
    style.add_legend(ax)
    return ax


def draw_strips(ax: Axes, x: Any, y: Any, classes: list[Any]) -> None:
    """A line of points for each class, with a larger point where more rows share a value."""
    rows = np.column_stack([x, np.searchsorted(classes, y)])
    points, counts = np.unique(rows, axis=0, return_counts=True)
    labels = np.array(classes)[points[:, 1].astype(int)]
    class_points(ax, points, labels, classes, None, 14 + 8 * counts)
    ax.set_yticks(range(len(classes)), classes)
    ax.set_ylim(len(classes) - 0.4, -0.6)
