"""The course's bundled tables, and reading a table of your own."""

from dtcourse.datasets.bundled import iris_folds, load, load_xy

__all__ = ["iris_folds", "load", "load_xy"]
