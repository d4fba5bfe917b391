"""The course's figures. Each takes an optional `ax` and returns it; `show` displays the result."""

from dtcourse.plots.charts import draw_bars, draw_curves, draw_impurity_curve
from dtcourse.plots.comparison import compare_trees
from dtcourse.plots.diagram import TreeDiagram, draw_tree
from dtcourse.plots.display import show, show_tree
from dtcourse.plots.faults import text_faults
from dtcourse.plots.points import draw_number_line, scatter
from dtcourse.plots.regions import draw_regions, draw_steps
from dtcourse.plots.style import new_axes, panels

__all__ = [
    "TreeDiagram",
    "compare_trees",
    "draw_bars",
    "draw_curves",
    "draw_impurity_curve",
    "draw_number_line",
    "draw_regions",
    "draw_steps",
    "draw_tree",
    "new_axes",
    "panels",
    "scatter",
    "show",
    "show_tree",
    "text_faults",
]
