"""The settings of growth: when to stop, and which splits to consider."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    """The defaults grow a tree in full. The estimators' parameters of the same names say more."""

    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_fraction_leaf: float = 0.0
    min_impurity_decrease: float = 0.0
    min_relative_decrease: float | None = None
    max_leaf_nodes: int | None = None
    max_features: int | None = None
    multiway: bool = False
    max_exhaustive: int = 10
