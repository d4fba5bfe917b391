"""Comparing a preset's tree with a recorded one."""

import io
from pathlib import Path

import pandas as pd

from dtcourse.trees import TreeClassifier, TreeRegressor, presets
from tests.trees.oracle import compare_ways, ways_through

REFERENCES = Path(__file__).with_name("trees.json")
PRESETS = {"rpart": presets.RPART, "tree": presets.R_TREE, "id3": presets.ID3}


def as_frame(table: dict[str, str]) -> pd.DataFrame:
    rows = zip(*([name, *values.split()] for name, values in table.items()), strict=True)
    return pd.read_csv(io.StringIO("\n".join(map(",".join, rows))))


def agreement(case: dict, program: str) -> str:
    """Whether the trees are the "same", part only at a "tie", or are "different"."""
    X = as_frame(case["table"])
    y = X.pop("y")
    if y.dtype.kind == "f":
        settings = presets.R_TREE_REGRESSION if program == "tree" else PRESETS[program]
        model = TreeRegressor(**settings)
    else:
        model = TreeClassifier(**PRESETS[program])
    ours = ways_through(model.fit(X, y).tree_, X)
    return compare_ways(ours, case["leaves"][program].split(), y.tolist(), model.criterion)
