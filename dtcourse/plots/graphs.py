"""A tree among graphs that are not trees."""

import numpy as np
from matplotlib.axes import Axes

from dtcourse.plots.style import ACCENT, DASHES, INK, panels

VERTICES = np.array([(3, 2), (1, 1), (5, 1), (0, 0), (2, 0), (4, 0), (6, 0)], float)
EDGES = [(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 6)]


def draw_graphs() -> list[Axes]:
    """A tree, and the same with an edge doubled, an edge taken away, and a cycle closed."""
    titles = ["a tree", "not simple", "not connected", "not acyclic"]
    _, doubled, parted, closed = axes = panels(4, height=160, titles=titles)
    for ax in axes:
        for edge in EDGES:
            if ax is not parted or edge != (0, 2):
                ax.plot(*VERTICES[list(edge)].T, color=INK, linewidth=1.2)
        ax.scatter(VERTICES[:, 0], VERTICES[:, 1], 70, facecolor="white", edgecolor=INK, zorder=3)
        ax.set(xlim=(-1, 7), ylim=(-0.3, 2.3))
        ax.set_axis_off()
    add_edge(doubled, 0, 2, bulge=0.4)
    add_edge(closed, 4, 5, bulge=0)
    return axes


def add_edge(ax: Axes, start: int, end: int, bulge: float) -> None:
    along = np.linspace(0, 1, 30)
    x, y = np.linspace(VERTICES[start], VERTICES[end], len(along)).T
    ax.plot(x, y + 4 * bulge * along * (1 - along), color=ACCENT, lw=2, linestyle=DASHES[2])
