"""The course's bundled tables, and reading a table of your own."""

from dtcourse.datasets.bundled import iris_folds, load, load_xy
from dtcourse.datasets.reading import read_table
from dtcourse.datasets.sheets import Sheet, read_sheet

__all__ = ["Sheet", "iris_folds", "load", "load_xy", "read_sheet", "read_table"]
