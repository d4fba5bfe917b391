"""The small tables that come with the course."""

from functools import cache
from importlib.resources import files

import numpy as np
import pandas as pd
from numpy.typing import NDArray

TARGETS = {
    "exam": "passed",
    "pima": "Diabetic",
    "iris": "Species",
    "weather": "play",
    "weather_numeric": "play",
    "blobs2": "label",
    "blobs5": "label",
    "penguins": "species",
    "auto_mpg": "mpg",
    "vote": "party",
}
NOT_FEATURES = {"auto_mpg": ["name"]}

# From 3.1 pandas reads floats exactly by default, and warns when asked to.
_PANDAS = tuple(int(part) for part in pd.__version__.split(".")[:2])
EXACT_FLOATS = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a bundled table.

    >>> load("pima").shape
    (7, 3)
    """
    if name not in TARGETS:
        raise ValueError(f"There is no table called {name!r}. Choose from: {', '.join(TARGETS)}.")
    return _read(name).copy()


def load_xy(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A bundled table as its features and its target.

    >>> X, y = load_xy("exam")
    >>> list(X), y.name
    (['midterm', 'final'], 'passed')
    """
    table = load(name)
    y = table.pop(TARGETS[name])
    return table.drop(columns=NOT_FEATURES.get(name, [])), y


def iris_folds() -> NDArray[np.int64]:
    """The fold, 0 to 9, that R's `cv.tree` drew for each iris row in the worked example."""
    return _read("iris_folds")["fold"].to_numpy(dtype=np.int64, copy=True)


@cache
def _read(name: str) -> pd.DataFrame:
    with (files(__package__) / "tables" / f"{name}.csv").open(encoding="utf-8") as file:
        # `windy` is a category like the other weather columns, not a boolean.
        return pd.read_csv(file, dtype={"windy": str}, **EXACT_FLOATS)
