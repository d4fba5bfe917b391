"""How far predictions are from their targets."""

from typing import Any

from matplotlib.axes import Axes

from dtcourse.plots import style


def draw_misses(x: Any, y: Any, predictions: Any, ax: Axes | None = None) -> Axes:
    """A point for each target, joined to its prediction by a dashed line."""
    ax = ax or style.new_axes()
    ax.vlines(x, predictions, y, color=style.GREY, linestyles="dashed", zorder=1)
    ax.scatter(x, y, color=style.INK, zorder=3)
    return ax
