"""Showing an explorer in JupyterLab, so that it gets its keys and outlasts its kernel.

JupyterLab prefers a widget to any picture in the same output, even when the widget's kernel has
gone. So there an explorer is three outputs: a reminder to run the cell, the widget and the picture.
A style sheet in the first shows the widget while it lives, and the other two when it doesn't.
"""

from typing import Any

from IPython import get_ipython
from IPython.display import display

from dtcourse.plots.display import Bundle

EXPLORER_CLASS = "dtcourse-explorer"
REMINDER = '<p class="dtcourse-reminder"><i>Run this cell to move the picture.</i></p>'
STYLE = """
/* The reminder and the picture, on either side of a live widget. */
.jp-OutputArea-child:has(+ .jp-OutputArea-child .dtcourse-explorer):has(.dtcourse-reminder),
.jp-OutputArea-child:has(.dtcourse-reminder) + :has(.dtcourse-explorer) + .jp-OutputArea-child,
/* A widget that is still loading, or whose kernel has gone. */
.jp-OutputArea-child:has(.dtcourse-reminder) + :has(> .lm-Panel):not(:has(.dtcourse-explorer)) {
    display: none;
}
.dtcourse-explorer .noUi-handle:focus {
    outline: 2px solid var(--jp-ui-font-color1);
    outline-offset: 1px;
}
"""
# This is JavaScript because ipywidgets can neither set an attribute nor focus a slider's handle.
SCRIPT = """
if (!window.dtcourseExplorersListen) {
    window.dtcourseExplorersListen = true;
    // A control keeps its keys, except for those that save, run and the like. Escape leaves it.
    window.addEventListener("keydown", (event) => {
        if (!event.target.closest?.(".dtcourse-explorer")) return;
        const runs = event.key === "Enter" && (event.shiftKey || event.altKey);
        const forLab = runs || event.ctrlKey || event.metaKey;
        event.target.toggleAttribute("data-lm-suppress-shortcuts", !forLab);
        if (event.key === "Escape") event.target.closest(".jp-Cell")?.focus({preventScroll: true});
    }, true);
    // A click anywhere on a slider gives its handle the keys.
    window.addEventListener("mousedown", (event) => {
        const slider = event.target.closest?.(".dtcourse-explorer .widget-slider");
        if (!slider) return;
        event.preventDefault();
        slider.querySelector(".noUi-handle").focus({preventScroll: true});
    }, true);
}
"""


def is_run_from_lab() -> bool:
    """Whether JupyterLab or Jupyter Notebook ran this cell. They say which cells were deleted."""
    request = getattr(get_ipython(), "parent_header", {})
    return "deletedCells" in request.get("metadata", {})


def show_in_lab(view: dict[str, Any], picture: Bundle) -> None:
    """Display a widget's view, and the picture that takes its place when the kernel has gone."""
    display({"text/html": f"{REMINDER}<style>{STYLE}</style><script>{SCRIPT}</script>"}, raw=True)
    display(view, raw=True)
    display(picture[0], metadata=picture[1], raw=True)
