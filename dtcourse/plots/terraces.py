"""A regression tree's predictions, as numbers that can be read off a picture."""

from typing import Any

from matplotlib.axes import Axes

from dtcourse.plots.regions import cells
from dtcourse.plots.style import INK
from dtcourse.trees.tree import tree_of


def label_regions(model: Any, ax: Axes) -> None:
    """Write each leaf's prediction in its rectangle, on axes from `draw_regions`."""
    tree = tree_of(model)
    ground = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": INK, "lw": 0.5}
    for node, bounds in cells(tree, [ax.get_xlim(), ax.get_ylim()]):
        if tree.column[node] < 0:
            (x, y), words = bounds.mean(axis=1), f"{tree.prediction[node]:.1f}"
            ax.text(x, y, words, ha="center", va="center", size=9, bbox=ground, zorder=4)


def rounded_leaves(tree: Any) -> Any:
    """A copy of nested dictionaries, with each prediction to one decimal place.

    >>> rounded_leaves({"threshold": 0.25, "left": {"prediction": 26.0391}, "right": None})
    {'threshold': 0.25, 'left': {'prediction': 26.0}, 'right': None}
    """
    if not isinstance(tree, dict):
        return tree
    copy = {key: rounded_leaves(value) for key, value in tree.items()}
    if isinstance(copy.get("prediction"), float):
        copy["prediction"] = round(copy["prediction"], 1)
    return copy
