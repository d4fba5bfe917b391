"""A drawing measured in points, which shrinks as a whole, text and all, to fit its axes."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2DBase

from dtcourse.plots.layout import DETAIL, Box, Point, Words
from dtcourse.plots.style import INK, plain

MARGIN = 4.0
FAINT_INK = "#454e5c"


class Fit(Affine2DBase):
    """From a drawing's points, y down, to pixels: at the top of the axes, and never enlarged."""

    def __init__(self, ax: Axes, extent: Box) -> None:
        super().__init__()
        self.ax, self.extent = ax, extent
        self.set_children(ax.bbox)

    @property
    def scale(self) -> float:
        return scale_to_fit(self.extent, room_in(self.ax))

    def get_matrix(self) -> Any:
        # A transform keeps its inverse until this flag, set when the axes move, tells it not to.
        self._inverted = None
        unit, frame = self.scale * self.ax.figure.dpi / 72, self.ax.bbox
        x = (frame.x0 + frame.x1) / 2 - unit * (self.extent.x + self.extent.width / 2)
        return np.array([[unit, 0, x], [0, -unit, frame.y1 - unit * MARGIN], [0, 0, 1]])


class FittedText(Text):
    def __init__(self, words: Words, fit: Fit) -> None:
        super().__init__(words.x, words.y + 0.35 * words.size, plain(words.text))
        self.set(ha=words.align, va="baseline", weight="bold" if words.bold else "normal")
        self.set(color=FAINT_INK if words.size == DETAIL else INK, fontsize=words.size)
        self.fit, self.full_size = fit, words.size

    def draw(self, renderer: Any) -> None:
        self.set_fontsize(self.full_size * self.fit.scale)
        super().draw(renderer)


class Sheet:
    """Adds artists to the axes, in the drawing's coordinates."""

    def __init__(self, ax: Axes, extent: Box) -> None:
        self.ax, self.fit = ax, Fit(ax, extent)

    def add(self, artist: Artist, zorder: float) -> Artist:
        artist.set(transform=self.fit, zorder=zorder, clip_on=False, in_layout=False)
        return self.ax.add_artist(artist)

    def write(self, words: Words) -> Artist:
        return self.add(FittedText(words, self.fit), 3)

    def shape(self, path: Path, zorder: float, **style: Any) -> Artist:
        return self.add(PathPatch(path, **{"fc": "none", "ec": "none", **style}), zorder)


def room_in(ax: Axes) -> Point:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def scale_to_fit(extent: Box, room: Point) -> float:
    return min(1, room[0] / (extent.width + 2 * MARGIN), room[1] / (extent.height + 2 * MARGIN))


def rounded(box: Box, pad: float = 0, radius: float = 3.5) -> Path:
    return BoxStyle.Round(pad, radius)(*box, 1)


def bent(points: list[Point], radius: float = 4) -> Path:
    """A line through the points, with its corners rounded."""
    corners = np.array(points)
    vertices, codes = [corners[0]], [Path.MOVETO]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        start, end = (
            corner + step * min(0.5, radius / (np.hypot(*step) or 1))
            for step in (before - corner, after - corner)
        )
        vertices += [start, corner, end]
        codes += [Path.LINETO, Path.CURVE3, Path.CURVE3]
    return Path([*vertices, corners[-1]], [*codes, Path.LINETO])
