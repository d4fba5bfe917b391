"""A many-way tree on a small table, with every row drawn in each node that it reaches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from dtcourse.plots import style
from dtcourse.plots.points import class_points, name_of
from dtcourse.plots.style import ACCENT, GREY, INK, plain
from dtcourse.trees.arrays import Array, Ints

Way = tuple[str, ...]
"""The answers that lead to a node; () for the root."""
Plan = Mapping[Way, str]
"""The column that each splitting node asks about."""
HALF_HEIGHT, INSET = 0.17, 0.07
GAPS = {"wspace": 0.08, "hspace": 0.1}


@dataclass(frozen=True)
class Group:
    """The rows in a node, which take up the places from `start` onwards, across the picture."""

    way: Way
    rows: Ints
    start: int

    @property
    def middle(self) -> float:
        return self.start + len(self.rows) / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        left, right = self.start + INSET, self.start + len(self.rows) - INSET
        top, bottom = len(self.way) - HALF_HEIGHT, len(self.way) + HALF_HEIGHT
        return [(left, top), (right, top), (right, bottom), (left, bottom)]


def groups_of(X: pd.DataFrame, plan: Plan) -> dict[Way, Group]:
    """Every node, level by level."""
    groups = [Group((), np.arange(len(X)), 0)]
    for group in groups:
        if group.way in plan:
            values, start = X[plan[group.way]].to_numpy(str)[group.rows], group.start
            for value in np.unique(values).tolist():
                groups.append(Group((*group.way, value), group.rows[values == value], start))
                start += len(groups[-1].rows)
    return {group.way: group for group in groups}


def draw_groups(ax: Axes, X: pd.DataFrame, y: Any, plan: Plan, marked: Way | None = None) -> None:
    """The nodes with their rows, questions and answers. Pure nodes are tinted."""
    groups, labels, classes = groups_of(X, plan), np.asarray(y), np.unique(y).tolist()
    boxes = [group.corners for group in groups.values()]
    fills = [fill(labels[group.rows], classes) for group in groups.values()]
    ax.add_collection(PolyCollection(boxes, facecolors=fills, edgecolors=GREY, linewidths=0.8))
    if marked is not None:
        ax.add_collection(PolyCollection([groups[marked].corners], fc="none", ec=ACCENT, lw=2.6))
    edges = [edge(groups[way[:-1]], group) for way, group in groups.items() if way]
    ax.add_collection(LineCollection(edges, colors=GREY, linewidths=0.8))
    places = [(g.start + i + 0.5, len(g.way)) for g in groups.values() for i in range(len(g.rows))]
    shown = np.concatenate([np.sort(labels[group.rows])[::-1] for group in groups.values()])
    words = [f"{name_of(y, 'class')}: {each}" for each in classes]
    class_points(ax, np.array(places), shown, classes, words, 60)
    for way, group in groups.items():
        look: dict[str, Any] = {"ha": "center", "va": "center", "size": 8.5, "color": INK}
        if way:
            ax.text(group.middle, len(way) - 0.28, plain(way[-1]), **look)
        if way in plan:
            ax.text(group.middle, len(way) + 0.3, plain(f"{plan[way]}?"), weight="bold", **look)


def fill(labels: Array, classes: list[Any]) -> str:
    return style.class_tint(classes.index(labels[0])) if len(set(labels)) == 1 else "white"


def edge(parent: Group, child: Group) -> list[tuple[float, float]]:
    """From under the question, across, and down to the answer."""
    top, x, to = len(parent.way), parent.middle, child.middle
    return [(x, top + 0.41), (x, top + 0.5), (to, top + 0.5), (to, top + 0.61)]


def frame(ax: Axes, n_rows: int, depth: int) -> None:
    ax.set(xlim=(0, n_rows), ylim=(depth + 0.3, -0.3), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


def draw_splits(X: pd.DataFrame, y: Any, columns: Sequence[str]) -> list[Axes]:
    """A panel for each column, with the rows sorted into its branches."""
    across = 2 if len(columns) == 4 else len(columns)
    axes = style.panels(len(columns), columns=across, height=150, gridspec_kw=GAPS)
    for ax, column in zip(axes, columns, strict=True):
        draw_groups(ax, X, y, {(): column})
        frame(ax, len(X), 1)
    key: dict[str, Any] = {"ncols": 2, "frameon": False, "fontsize": 9, "handletextpad": 0.1}
    handles, words = axes[0].get_legend_handles_labels()
    style.figure_of(axes).legend(handles, words, loc="outside lower center", **key)
    return axes
