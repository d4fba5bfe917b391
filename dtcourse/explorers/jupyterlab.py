"""Showing an explorer in JupyterLab, so that it gets its keys and outlasts its kernel.

JupyterLab prefers a widget to any picture in the same output, even when the widget's kernel has
gone. So there an explorer is three outputs: a reminder to run the cell, the widget and the picture.
A style sheet in the first shows the widget while it lives, and the other two when it doesn't.
"""

from pathlib import Path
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


def is_run_from_lab() -> bool:
    """Whether JupyterLab or Jupyter Notebook ran this cell. They say which cells were deleted."""
    request = getattr(get_ipython(), "parent_header", {})
    return "deletedCells" in request.get("metadata", {})


def show_in_lab(view: dict[str, Any], picture: Bundle) -> None:
    """Display a widget's view, and the picture that takes its place when the kernel has gone."""
    script = Path(__file__).with_name("keys.js").read_text(encoding="utf-8")
    display({"text/html": f"{REMINDER}<style>{STYLE}</style><script>{script}</script>"}, raw=True)
    display(view, raw=True)
    display(picture[0], metadata=picture[1], raw=True)
