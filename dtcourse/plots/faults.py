"""Finding text that a reader could not read."""

from itertools import combinations
from typing import Any
from unittest.mock import patch

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import BboxBase

from dtcourse.plots.style import figure_of

SLACK = 1.5
"""Pixels by which a text's box may stray, since its letters don't fill it."""


def text_faults(picture: Any) -> list[str]:
    """A sentence for each text that is clipped or overlaps another, in a figure or its axes."""
    figure = figure_of(picture)
    boxes = {text: Text.get_window_extent(text).padded(-SLACK) for text in drawn_texts(figure)}
    clipped = [
        f"{text.get_text()!r} is clipped"
        for text, box in boxes.items()
        if not inside(box, figure.bbox) or not inside(box, clip_box(text) or figure.bbox)
    ]
    return clipped + [
        f"{one.get_text()!r} overlaps {other.get_text()!r}"
        for one, other in combinations(boxes, 2)
        if boxes[one].overlaps(boxes[other])
    ]


def drawn_texts(figure: Figure) -> list[Text]:
    """A figure holds texts that it never draws, such as ticks out of range, so watch it draw."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    with patch.object(Text, "draw", autospec=True, side_effect=Text.draw) as draw:
        figure.draw(canvas.get_renderer())
    texts = dict.fromkeys(call.args[0] for call in draw.call_args_list)
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def clip_box(text: Text) -> Any:
    return text.get_clip_box() if text.get_clip_on() else None


def inside(box: BboxBase, frame: BboxBase) -> bool:
    return frame.contains(box.x0, box.y0) and frame.contains(box.x1, box.y1)
