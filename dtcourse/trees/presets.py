"""Keyword sets that grow the trees of other programs: `TreeClassifier(**presets.RPART)`."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

RPART: Mapping[str, Any] = MappingProxyType(
    {
        "min_samples_split": 20,
        "min_samples_leaf": 7,
        "max_depth": 30,
        "min_relative_decrease": 0.0,
        "cp": 0.01,
        "max_exhaustive": 20,
    }
)
"""R's rpart with its defaults, for classes or numbers."""

R_TREE: Mapping[str, Any] = MappingProxyType(
    {
        "criterion": "entropy",
        "min_samples_split": 10,
        "min_samples_leaf": 5,
        "min_relative_decrease": 0.01,
        "max_exhaustive": 20,
    }
)
"""R's tree with its defaults, for classes."""

R_TREE_REGRESSION: Mapping[str, Any] = MappingProxyType({**R_TREE, "criterion": "squared_error"})
"""R's tree with its defaults, for numbers."""

ID3: Mapping[str, Any] = MappingProxyType(
    {"criterion": "entropy", "multiway": True, "min_relative_decrease": 0.0}
)
"""Weka's Id3: a branch for each category, and no split without gain."""
