"""Where each box, word and line of a tree diagram goes. Lengths are in points, and y runs down."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple

from dtcourse.plots.nodes import Key, Node
from dtcourse.plots.style import text_width

Point = tuple[float, float]
Contour = list[tuple[float, float]]
"""A subtree's left and right edge at each depth, measured from its root."""

TITLE, BRANCH, DETAIL = 9.0, 8.5, 7.5
LINE, BAR, PAD, GAP, FORK = 10.5, 4.0, 4.0, 6.0, 8.0
ROW, INDENT = 15.0, 14.0


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Words(NamedTuple):
    x: float
    y: float
    text: str
    size: float
    align: str = "center"
    bold: bool = False


@dataclass
class Place:
    """One node on the page, with the branch that leads to it."""

    node: Node
    box: Box
    words: list[Words]
    bar: Box | None = None
    edge: list[Point] = field(default_factory=list)


@dataclass
class Layout:
    places: dict[Key, Place]
    width: float
    height: float


@dataclass(frozen=True)
class Details:
    """What to write at a node besides its title."""

    counts: bool = True
    impurity: bool = True
    numbers: bool = False

    def lines(self, node: Node, compact: bool = False) -> list[str]:
        lines = [node.rows, node.counts] if self.counts else []
        lines += [node.impurity] if self.impurity else []
        lines = lines[: self.counts] if compact else lines
        lines += [f"node {node.key}"] if self.numbers and isinstance(node.key, int) else []
        if node.kind == "cut" and node.key != "more":
            lines += [f"… {node.n_leaves} leaves" if node.n_leaves else "… more"]
        return [line for line in lines if line]


def tidy_positions(root: Node, widths: dict[Key, float]) -> dict[Key, float]:
    """Each node's centre: subtrees as close as they can be, and a parent midway above its children.

    This is Reingold and Tilford's method. The leftmost edge is at 0.
    """
    offsets: dict[Key, float] = {}
    centres = {root.key: -min(left for left, _ in pack(root, widths, offsets))}
    for node, _ in root.walk():
        centres |= {child.key: centres[node.key] + offsets[child.key] for child in node.children}
    return centres


def pack(node: Node, widths: dict[Key, float], offsets: dict[Key, float]) -> Contour:
    """Note how far each node below this one lies from its parent, and return the contour."""
    merged: Contour = []
    shifts = []
    for child in node.children:
        contour = pack(child, widths, offsets)
        shift = max((a[1] - b[0] + GAP for a, b in zip(merged, contour, strict=False)), default=0)
        moved = [(left + shift, right + shift) for left, right in contour]
        both = [(a[0], b[1]) for a, b in zip(merged, moved, strict=False)]
        merged = both + merged[len(both) :] + moved[len(both) :]
        shifts.append(shift)
    middle, half = shifts[-1] / 2 if shifts else 0, widths[node.key] / 2
    offsets |= {child.key: s - middle for child, s in zip(node.children, shifts, strict=True)}
    return [(-half, half), *((left - middle, right - middle) for left, right in merged)]


def branch_lines(node: Node) -> list[str]:
    start = node.branch.removesuffix(" or missing")
    return wrap(start, 18) + ["or missing"] * (start != node.branch)


def box_size(node: Node, lines: Sequence[str], bar: bool) -> Point:
    widths = [text_width(node.title, TITLE, True), *(text_width(line, DETAIL) for line in lines)]
    height = 2 * PAD + LINE * (1 + len(lines)) + (BAR + 3) * (bar and bool(node.shares))
    return max(*widths, 16) + 2 * PAD + 2, height


def top_down(root: Node, details: Details, compact: bool = False) -> Layout:
    """The root at the top, and a row of boxes for each depth."""
    nodes = list(root.walk())
    lines = {node.key: details.lines(node, compact) for node, _ in nodes}
    sizes = {node.key: box_size(node, lines[node.key], details.counts) for node, _ in nodes}
    widths = {
        node.key: max([sizes[node.key][0], *(text_width(s, BRANCH) for s in branch_lines(node))])
        + (0 if compact else GAP)
        for node, _ in nodes
    }
    centres, places, y = tidy_positions(root, widths), {}, 0.0
    for depth in range(max(depth for _, depth in nodes) + 1):
        level = [node for node, at in nodes if at == depth]
        fork = y + FORK
        y += (2 * FORK + 4 + LINE * max(len(branch_lines(node)) for node in level)) * bool(depth)
        for node in level:
            width, height = sizes[node.key]
            box = Box(centres[node.key] - width / 2, y, width, height)
            places[node.key] = filled(node, box, lines[node.key], details.counts)
            places[node.key].edge = [(centres[node.key], fork)] if depth else []
        y += max(sizes[node.key][1] for node in level)
    for node, _ in nodes:
        for child in node.children:
            join(places[node.key], places[child.key])
    return Layout(places, max(centres[key] + widths[key] / 2 for key in centres), y)


def filled(node: Node, box: Box, lines: Sequence[str], bar: bool) -> Place:
    x, y = box.x + box.width / 2, box.y + PAD + LINE / 2
    place = Place(node, box, [Words(x, y, node.title, TITLE, bold=True)])
    if bar and node.shares:
        place.bar = Box(box.x + PAD + 1, y + LINE / 2 + 1.5, box.width - 2 * PAD - 2, BAR)
        y += BAR + 3
    place.words += [Words(x, y + LINE * i, line, DETAIL) for i, line in enumerate(lines, 1)]
    return place


def join(parent: Place, child: Place) -> None:
    """Run a line down from the parent, across at the fork, and down to the branch's words."""
    [(x, fork)], above, lines = child.edge, parent.box, branch_lines(child.node)
    top, start = child.box.y - 2.5 - LINE * len(lines), above.x + above.width / 2
    child.edge = [(start, above.y + above.height), (start, fork), (x, fork), (x, top - 1.5)]
    child.words += [Words(x, top + LINE * (i + 0.5), s, BRANCH) for i, s in enumerate(lines)]


def outline(root: Node, details: Details) -> Layout:
    """Sideways, for a tree too wide to hang: a line for each node, indented by its depth."""
    places = {}
    for row, (node, depth) in enumerate(root.walk()):
        x, y = depth * INDENT, (row + 0.5) * ROW
        words = [Words(x + PAD, y, node.rule, BRANCH, "left")]
        width = text_width(node.rule, BRANCH) + 2 * PAD
        if node.kind in ("leaf", "malformed"):
            words.append(Words(x + width, y, f"→ {node.title}", BRANCH, "left", bold=True))
            width += text_width(words[-1].text, BRANCH, True) + PAD
        places[node.key] = Place(node, Box(x, y - ROW / 2 + 1, width + 1, ROW - 2), words)
    for place in places.values():
        x, y = place.box.x + INDENT / 2.5, place.box.y + place.box.height
        for child in (places[child.key] for child in place.node.children):
            child.edge = [(x, y), (x, child.words[0].y), (child.box.x, child.words[0].y)]
    return Layout(places, add_details(list(places.values()), details), len(places) * ROW)


def add_details(places: Sequence[Place], details: Details) -> float:
    """Write each node's numbers after its box in an outline, and return the width of it all."""
    width = 0.0
    for place in places:
        x, y = place.box.x + place.box.width + GAP, place.words[0].y
        if details.counts and place.node.shares:
            place.bar = Box(x, y - BAR / 2, 28, BAR)
            x += 28 + GAP
        text = ",  ".join(details.lines(place.node))
        place.words += [Words(x, y, text, DETAIL, "left")] if text else []
        width = max(width, x + text_width(text, DETAIL))
    return width


def legend_words(classes: Sequence[str], room: float, top: float) -> list[Words]:
    """The classes' names in lines from x = 0, each with space for a marker before it."""
    words, x, y = [], 0.0, top + ROW
    for name in classes:
        width = text_width(name, BRANCH) + 24
        if x and x + width > room:
            x, y = 0.0, y + LINE + 2
        words.append(Words(x + 12, y, name, BRANCH, "left"))
        x += width
    return words
