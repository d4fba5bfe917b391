"""A tree as boxes and branches."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from dtcourse.plots import layout, style
from dtcourse.plots.layout import Box, Details, Layout, Place, Point, Words
from dtcourse.plots.nodes import DictReader, Key, Node, TreeReader, labels_in, tidy, unfold
from dtcourse.plots.sheet import MARGIN, Sheet, bent, room_in, rounded, scale_to_fit
from dtcourse.plots.style import ACCENT, GREY, Names, class_colour, class_marker
from dtcourse.trees.tree import tree_of

POINTS_PER_PIXEL = 72 / style.PIXELS_PER_INCH
PAGE: Point = (style.PAGE_WIDTH * POINTS_PER_PIXEL, 1100)
COMFORTABLE, LEGIBLE = 0.8, 0.6
"""A plainer form is tried below the first scale, and fewer leaves below the second."""
WARNING = "#b3261e"
BORDERS: dict[str, dict[str, Any]] = {
    "cut": {"ls": (0, (3, 2))},
    "malformed": {"ls": (0, (1, 1.5)), "ec": WARNING, "lw": 1.4},
}


def draw_tree(
    model: Any,
    ax: Axes | None = None,
    *,
    path: Iterable[Key] = (),
    greyed: Iterable[Key] = (),
    marked: Key | None = None,
    **options: Any,
) -> Axes:
    """Draw a Tree, a fitted estimator, or nested dictionaries like those of `as_dict`.

    `path` lights nodes up, `greyed` fades them and `marked` rings one. A Tree's nodes go by their
    numbers, as from `tree.path_to`; those of dictionaries by the way to them, such as `("left",)`.
    The `options` are those of `TreeDiagram`.
    """
    path = list(path)
    diagram = TreeDiagram(model, ax, keep=[*path, *([] if marked is None else [marked])], **options)
    diagram.highlight(path, greyed, marked)
    return diagram.ax


@dataclass
class Plan:
    """A layout with its legend."""

    tree: Layout
    legend: list[Words]
    extent: Box


class TreeDiagram:
    """A drawn tree, over which `highlight` can paint without drawing any text again.

    `form` is "full", "compact" or "outline"; by default, the first of these that fits. Past
    `max_depth` or `max_leaves` the tree is cut off, last of all on the way to the nodes in `keep`.
    `classes` lists all the labels, for dictionaries whose leaves may lack some.
    """

    def __init__(
        self,
        model: Any,
        ax: Axes | None = None,
        *,
        column_names: Sequence[str] | None = None,
        class_names: Names = None,
        classes: Sequence[Any] | None = None,
        counts: bool = True,
        impurity: bool = True,
        node_numbers: bool = False,
        legend: bool = True,
        form: str | None = None,
        max_depth: int | None = None,
        max_leaves: int = 32,
        keep: Collection[Key] = (),
    ) -> None:
        root, names, first = read(model, column_names, class_names, classes, keep)
        names = [tidy(name) for name in names] if legend and counts and root.shares else []
        details, room = Details(counts, impurity, node_numbers), PAGE if ax is None else cleared(ax)
        while True:
            plan = best_plan(unfold(root, max_leaves, max_depth, first), details, names, form, room)
            if scale_to_fit(plan.extent, room) >= LEGIBLE or max_leaves <= 4:
                break
            max_leaves = max_leaves * 3 // 4
        self.ax = axes_for(plan.extent) if ax is None else ax
        self.places, self.sheet = plan.tree.places, Sheet(self.ax, plan.extent)
        for place in self.places.values():
            draw_node(self.sheet, place)
        draw_legend(self.sheet, plan.legend)

    def highlight(
        self, path: Iterable[Key] = (), greyed: Iterable[Key] = (), marked: Key | None = None
    ) -> list[Artist]:
        """Light up, fade and ring nodes. Remove the artists that this returns to undo it."""
        sheet, added = self.sheet, []
        faded = self.shown(greyed)
        for place in faded:
            added += [sheet.shape(veil(place), 4, fc="white", alpha=0.78)]
            added += [sheet.shape(bent(place.edge), 4, ec="white", lw=2.2)] if place.edge else []
        for place in self.places.values() if faded else ():
            colour, zorder = (style.PALE, 4.1) if place in faded else (GREY, 4.2)
            added += (
                [sheet.shape(bent(place.edge), zorder, ec=colour, lw=0.9)] if place.edge else []
            )
        for place in self.shown(path):
            added += [sheet.shape(rounded(place.box), 5, ec=ACCENT, lw=2.2)]
            added += [sheet.shape(bent(place.edge), 5, ec=ACCENT, lw=2.6)] if place.edge else []
        for place in self.shown([marked]):
            added += [sheet.shape(rounded(place.box, 1.2, 4.5), 6, ec=WARNING, lw=2.6)]
        return added

    def shown(self, keys: Iterable[Key]) -> list[Place]:
        return [self.places[key] for key in keys if key in self.places]


def read(
    model: Any,
    columns: Sequence[str] | None,
    names: Names,
    classes: Sequence[Any] | None,
    keep: Collection[Any],
) -> tuple[Node, list[str], set[Key]]:
    """The root, the classes in words, and the nodes above those to keep."""
    if isinstance(model, Mapping) or classes is not None and not hasattr(model, "predict"):
        reader = DictReader(labels_in(model) if classes is None else classes, columns, names)
        return reader.read(model), [], {key[:i] for key in keep for i in range(len(key))}
    tree = tree_of(model)
    trees = TreeReader(tree, columns, names)
    return trees.read(), trees.classes, {node for key in keep for node in tree.path_to(key)[:-1]}


def cleared(ax: Axes) -> Point:
    """Hide the axes' frame, and find how much room they will have."""
    ax.set_axis_off()
    figure = style.figure_of(ax)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    return room_in(ax)


def layouts(root: Node, details: Details, form: str | None) -> Iterator[Layout]:
    if form not in (None, "full", "compact", "outline"):
        raise ValueError(f"form must be 'full', 'compact' or 'outline', not {form!r}.")
    for each in [form] if form else ["full", "compact", "outline"]:
        if each == "outline":
            yield layout.outline(root, details)
        else:
            yield layout.top_down(root, details, compact=each == "compact")


def best_plan(
    root: Node, details: Details, classes: list[str], form: str | None, room: Point
) -> Plan:
    """The first form that fits comfortably, or else the one that shrinks least."""
    plans = [with_legend(tree, classes, room) for tree in layouts(root, details, form)]
    return max(plans, key=lambda plan: min(scale_to_fit(plan.extent, room), COMFORTABLE))


def with_legend(tree: Layout, classes: list[str], room: Point) -> Plan:
    words = layout.legend_words(classes, max(tree.width, min(room[0], 300)), tree.height + 2)
    width = max((w.x + style.text_width(w.text, w.size) for w in words), default=0)
    shift, height = (tree.width - width) / 2, words[-1].y + 6 if words else tree.height
    extent = Box(min(shift, 0), 0, max(width, tree.width), height)
    return Plan(tree, [w._replace(x=w.x + shift) for w in words], extent)


def axes_for(extent: Box) -> Axes:
    """Axes of the drawing's own size. The figure leaves a little more, for its padding."""
    scale = scale_to_fit(extent, PAGE)
    width, height = ((side + 2 * MARGIN) * scale / POINTS_PER_PIXEL + 9 for side in extent[2:])
    ax = style.new_axes(min(max(round(width), 240), style.PAGE_WIDTH), round(height))
    ax.set_axis_off()
    return ax


def draw_node(sheet: Sheet, place: Place) -> None:
    border = {"ec": GREY, "lw": 0.8} | BORDERS.get(place.node.kind, {})
    sheet.shape(rounded(place.box), 2, fc=place.node.fill, **border)
    if place.edge:
        sheet.shape(bent(place.edge), 1, ec=GREY, lw=0.9)
    for words in place.words:
        sheet.write(words)
    if bar := place.bar:
        x = bar.x
        for position, share in enumerate(place.node.shares):
            if share:
                part = rounded(bar._replace(x=x, width=share * bar.width), radius=0)
                sheet.shape(part, 2.5, fc=class_colour(position))
            x += share * bar.width


def draw_legend(sheet: Sheet, legend: list[Words]) -> None:
    for position, words in enumerate(legend):
        mark = Line2D([words.x - 7], [words.y], marker=class_marker(position), markersize=5.5)
        mark.set_color(class_colour(position))
        sheet.add(mark, 3)
        sheet.write(words)


def veil(place: Place) -> Path:
    """The rectangle that covers a node's box and all its words."""
    x, y, width, height = place.box
    corners = [(x - 1, y - 1), (x + width + 1, y + height + 1)]
    for words in place.words:
        length = style.text_width(words.text, words.size, words.bold) + 2
        left = words.x - (length / 2 if words.align == "center" else 0)
        corners += [(left, words.y - layout.LINE / 2), (left + length, words.y + layout.LINE / 2)]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    return rounded(Box(*low, *(high - low)), radius=0)
