"""Putting a figure in a notebook: sharp, small, and described in words."""

from base64 import b64encode
from io import BytesIO
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from dtcourse.plots.diagram import draw_tree
from dtcourse.plots.style import PIXELS_PER_INCH, SHARPNESS, figure_of
from dtcourse.trees.tree import Tree

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""A notebook output's data and metadata, each by MIME type."""


def show(picture: Any, alt: str) -> None:
    """Display a figure, given itself or its axes. `alt` tells those who can't see it what it is."""
    if (shell := get_ipython()) and "image/png" not in shell.display_formatter.active_types:
        return  # nothing would show it, as in a terminal or while a class is graded
    data, metadata = bundle(render(figure_of(picture)), alt)
    display(data, metadata=metadata, raw=True)


def show_tree(model: Any) -> None:
    """Display a tree, or the estimator that grew it."""
    tree = getattr(model, "tree_", model)
    if isinstance(tree, Tree):
        show(draw_tree(tree), describe(tree))
    else:
        display({"text/plain": repr(model)}, raw=True)


def describe(tree: Tree) -> str:
    kind = "regression" if tree.classes is None else "classification"
    if tree.n_nodes == 1:
        return f"A {kind} tree that is a single leaf."
    shape = f"A {kind} tree with {tree.n_leaves} leaves and depth {tree.depth}."
    return f"{shape} Its first question is about {tree.columns[tree.column[0]].name}."


def render(figure: Figure) -> Image.Image:
    figure.set_dpi(PIXELS_PER_INCH * SHARPNESS)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return pixels(canvas)


def pixels(canvas: FigureCanvasAgg) -> Image.Image:
    """What is on the canvas now."""
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def small_png(image: Image.Image) -> bytes:
    """A PNG of 256 colours, which is about a third of the size of a full one."""
    file = BytesIO()
    image.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def bundle(image: Image.Image, alt: str) -> Bundle:
    if not alt.strip():
        raise ValueError("A picture needs alt text: a sentence that says what it shows.")
    data = {"image/png": b64encode(small_png(image)).decode("ascii"), "text/plain": alt}
    return data, {"image/png": {"width": image.width // SHARPNESS, "alt": alt}}
