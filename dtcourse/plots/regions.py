"""What a model predicts everywhere: regions for two columns, steps for one."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import Normalize, to_rgba_array

from dtcourse.plots import style
from dtcourse.plots.points import name_of, scatter, span, two_columns
from dtcourse.plots.style import ACCENT, INK, SHADES, Names
from dtcourse.trees.arrays import Array, Floats
from dtcourse.trees.tree import Tree

Limits = Sequence[tuple[float, float]]
"""The lowest and the highest value shown, for each column."""


def draw_regions(
    model: Any,
    X: Any,
    y: Any,
    ax: Axes | None = None,
    *,
    limits: Limits | None = None,
    points: bool = True,
    legend: bool = True,
    resolution: int = 300,
    column_names: Sequence[str] | None = None,
    class_names: Names = None,
    classes: Sequence[Any] | None = None,
) -> Axes:
    """Tint the plane by what a model, or a function of a two-column array, predicts there.

    One of our trees gives exact rectangles, and anything else a grid. Without `points` only the
    regions are drawn, which is all that an explorer need draw again.
    """
    ax = ax or style.new_axes(480, 400)
    values, names = two_columns(X)
    limits = limits or [span(column) for column in values.T]
    classes = classes_of(model, y) if classes is None else list(classes)
    shades = ScalarMappable(None if classes else Normalize(np.min(y), np.max(y)), SHADES)
    if tree := numeric_tree(model):
        draw_rectangles(ax, tree, limits, colours_of(tree.prediction, classes, shades), names)
    else:
        predictions = predict(model, grid_over(limits, resolution), X)
        image = colours_of(predictions, classes, shades).reshape(resolution, resolution, 4)
        extent = (*limits[0], *limits[1])
        ax.imshow(image, extent=extent, origin="lower", aspect="auto", interpolation="nearest")
    if points and classes:
        scatter(X, y, ax, class_names=class_names, classes=classes, legend=legend)
    elif points:
        colours = shades.to_rgba(np.asarray(y))
        ax.scatter(values[:, 0], values[:, 1], 18, colours, ec=INK, lw=0.3, zorder=3)
        if legend:
            ax.figure.colorbar(shades, ax=ax, label=style.plain(name_of(y, "y")))
    ax.set(xlim=limits[0], ylim=limits[1])
    style.label_axes(ax, *(names if column_names is None else column_names))
    return ax


def classes_of(model: Any, y: Any) -> list[Any]:
    """The sorted labels; none where the model predicts numbers."""
    known = model.classes if isinstance(model, Tree) else getattr(model, "classes_", None)
    labels = np.asarray(y)
    if known is not None:
        return np.unique(np.concatenate([labels, known])).tolist()
    fractions = labels.dtype.kind == "f" and (labels % 1 != 0).any()
    regressor = isinstance(model, Tree) or hasattr(model, "n_features_in_")
    return [] if fractions or regressor else np.unique(labels).tolist()


def numeric_tree(model: Any) -> Tree | None:
    tree = getattr(model, "tree_", model)
    if isinstance(tree, Tree) and all(column.kind == "number" for column in tree.columns):
        return tree
    return None


def colours_of(predictions: Array, classes: Sequence[Any], shades: ScalarMappable) -> Floats:
    """A pale colour for each prediction; white for a label that is no class."""
    if not classes:
        return 1 - 0.6 * (1 - shades.to_rgba(np.asarray(predictions, np.float64)))
    codes, labels = pd.factorize(predictions, use_na_sentinel=False)
    tints = [style.class_tint(classes.index(c)) if c in classes else "white" for c in labels]
    return to_rgba_array(tints)[codes]


def cells(tree: Tree, limits: Limits) -> Iterator[tuple[int, Floats]]:
    """Each node that shows within the limits, with the low and high bound of each column there."""
    waiting = [(0, np.array(limits, np.float64))]
    while waiting:
        node, bounds = waiting.pop()
        yield node, bounds
        j = tree.column[node]
        for side, child in enumerate(tree.children(node)):
            part = bounds.copy()
            part[j, 1 - side] = np.clip(tree.threshold[node], *bounds[j])
            if part[j, 0] < part[j, 1]:
                waiting.append((child, part))


def draw_rectangles(
    ax: Axes, tree: Tree, limits: Limits, colours: Floats, names: list[str]
) -> None:
    """A rectangle for each leaf and a line for each cut, the earliest cuts boldest."""
    if len(tree.columns) != 2:
        raise ValueError(f"Regions need a tree on two columns, not on {len(tree.columns)}.")
    way = -1 if [column.name for column in tree.columns] == names[::-1] else 1
    rectangles, leaves, cuts, widths = [], [], [], []
    for node, bounds in cells(tree, limits[::way]):
        if (j := tree.column[node]) < 0:
            (left, right), (low, high) = bounds[::way]
            rectangles.append([(left, low), (right, low), (right, high), (left, high)])
            leaves.append(node)
        elif bounds[j, 0] < tree.threshold[node] < bounds[j, 1]:
            ends = bounds.copy()
            ends[j] = tree.threshold[node]
            cuts.append(ends[::way].T)
            widths.append(max(1.6 - 0.3 * (len(tree.path_to(node)) - 1), 0.6))
    ax.add_collection(PolyCollection(rectangles, facecolors=colours[leaves], lw=0, zorder=0))
    ax.add_collection(LineCollection(cuts, colors=INK, linewidths=widths or 1, zorder=2))


def grid_over(limits: Limits, resolution: int) -> Floats:
    """The centre of each square of a grid, row by row from the bottom."""
    steps = (np.arange(resolution) + 0.5) / resolution
    axes = np.meshgrid(*(low + steps * (high - low) for low, high in limits))
    return np.column_stack([axis.ravel() for axis in axes])


def predict(model: Any, rows: Floats, X: Any) -> Array:
    """A model's or a function's predictions. A model fitted on named columns gets them."""
    fitted = getattr(model, "feature_names_in_", None)
    if fitted is None:
        return np.asarray(getattr(model, "predict", model)(rows)).ravel()
    names = list(getattr(X, "columns", fitted))
    table = pd.DataFrame(rows, columns=names if set(names) == set(fitted) else fitted)
    return np.asarray(model.predict(table[list(fitted)]))


def draw_steps(
    model: Any,
    x: Any,
    y: Any,
    ax: Axes | None = None,
    *,
    limits: tuple[float, float] | None = None,
    points: bool = True,
    colour: str = ACCENT,
    label: str | None = None,
) -> Axes:
    """What a model, or a function of a one-column array, predicts along one column."""
    ax = ax or style.new_axes()
    values = pd.DataFrame(x).to_numpy(np.float64, na_value=np.nan)[:, 0]
    low, high = limits or span(values)
    edges = np.linspace(low, high, 1001)
    if tree := numeric_tree(model):
        edges = np.unique([low, high, *tree.threshold[tree.column >= 0].clip(low, high)])
    heights = predict(model, (edges[:-1, None] + edges[1:, None]) / 2, x)
    if points:
        ax.scatter(values, y, s=16, color=style.GREY, alpha=0.55, linewidths=0)
    words = None if label is None else style.plain(label)
    ax.plot(edges.repeat(2)[1:-1], heights.repeat(2), color=colour, linewidth=2, label=words)
    ax.set_xlim(low, high)
    style.label_axes(ax, next(iter(getattr(x, "columns", [name_of(x, "x")]))), name_of(y, "y"))
    if label:
        style.add_legend(ax)
    return ax
