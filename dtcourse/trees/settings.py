"""Checking an estimator's parameters, and turning them into rules of growth."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from math import ceil, inf, isqrt, log2
from numbers import Integral, Real
from typing import Any

import numpy as np

from dtcourse.trees.columns import Column
from dtcourse.trees.rules import Rules

SAFE_CLASSES, MOST_BYTES, MOST_PAIRS = 500, 2e9, 2_000_000

Allowed = tuple[str, Callable[[Any], bool]]


def whole(least: int, most: float = inf) -> Allowed:
    words = f"a whole number from {least}" + (f" to {most}" if most < inf else "")
    return words, lambda value: isinstance(value, Integral) and least <= int(value) <= most


def number(least: float, most: float = inf) -> Allowed:
    words = f"a number from {least}" + (f" to {most}" if most < inf else "")
    return words, lambda value: isinstance(value, Real) and least <= float(value) <= most


def one_of(*choices: str) -> Allowed:
    words = " or ".join(map(repr, choices))
    return words, lambda value: isinstance(value, str) and value in choices


NONE: Allowed = "None", lambda value: value is None
FLAG: Allowed = "True or False", lambda value: isinstance(value, bool | np.bool_)
SHARE: Allowed = "a share above 0.0, up to 1.0", lambda v: isinstance(v, float) and 0 < v <= 1
BY_LABEL: Allowed = (
    "a dictionary from label to a weight of 0 or more",
    lambda value: isinstance(value, Mapping) and all(map(number(0, 1e150)[1], value.values())),
)
GENERATOR: Allowed = (
    "a NumPy generator",
    lambda value: isinstance(
        value, np.random.Generator | np.random.RandomState | np.random.SeedSequence
    ),
)

ALLOWED: dict[str, list[Allowed]] = {
    "max_depth": [NONE, whole(0)],
    "min_samples_split": [whole(2), SHARE],
    "min_samples_leaf": [whole(1), SHARE],
    "min_weight_fraction_leaf": [number(0, 0.5)],
    "min_impurity_decrease": [number(0)],
    "min_relative_decrease": [NONE, number(0)],
    "max_leaf_nodes": [NONE, whole(1)],
    "max_features": [NONE, whole(1), SHARE, one_of("sqrt", "log2")],
    "multiway": [FLAG],
    "max_exhaustive": [whole(0, 20)],
    "ccp_alpha": [number(0)],
    "ccp_cost": [one_of("impurity", "errors")],
    "cp": [NONE, number(0)],
    "class_weight": [NONE, one_of("balanced"), BY_LABEL],
    "random_state": [NONE, whole(0), GENERATOR],
    "n_estimators": [whole(1)],
    "bootstrap": [FLAG],
    "oob_score": [FLAG],
    "learning_rate": [number(0)],
    "n_iter_no_change": [NONE, whole(1)],
    "validation_fraction": [number(0.01, 0.99)],
}


def require(name: str, value: Any, allowed: list[Allowed]) -> None:
    """Refuse a value that is of none of the allowed kinds."""
    if not any(test(value) for _, test in allowed):
        raise ValueError(f"{name} must be {', or '.join(w for w, _ in allowed)}, not {value!r}.")


def check_settings(settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if name in ALLOWED:
            require(name, value, ALLOWED[name])


def rules_from(settings: Mapping[str, Any], n_rows: int, n_columns: int) -> Rules:
    """The rules, with shares turned into counts."""
    given = {field.name: settings[field.name] for field in fields(Rules) if field.name in settings}
    for name in ("min_samples_split", "min_samples_leaf"):
        if isinstance(given.get(name), float):
            given[name] = ceil(given[name] * n_rows)
    drawn = given.get("max_features")
    if isinstance(drawn, float):
        given["max_features"] = max(1, int(drawn * n_columns))
    elif isinstance(drawn, str):
        count = isqrt(n_columns) if drawn == "sqrt" else int(log2(n_columns))
        given["max_features"] = max(1, count)
    return Rules(**given)


def refuse_too_many_classes(
    n_classes: int, n_rows: int, columns: tuple[Column, ...], rules: Rules, n_trees: int
) -> None:
    """Stop before a weight for every class, at every node or category, fills the memory."""
    if n_classes <= SAFE_CLASSES:
        return
    widest = max(columns, key=lambda column: len(column.categories) * (column.kind == "category"))
    n_categories = len(widest.categories) * (widest.kind == "category")
    leaves = n_rows // rules.min_samples_leaf
    if rules.max_depth is not None:
        widest_split = max(2, n_categories * rules.multiway)
        leaves = min(leaves, widest_split ** min(rules.max_depth, 30))
    opening = f"y has {n_classes:,} classes. If it holds amounts, use a regressor. Otherwise"
    if (size := 8 * n_classes * 2 * leaves * n_trees) > MOST_BYTES:
        raise ValueError(
            f"{opening} merge rare classes or set max_depth or min_samples_leaf: the model could "
            f"take {size / 1e9:,.0f} GB."
        )
    if n_classes * min(n_categories, n_rows) > MOST_PAIRS:
        raise ValueError(
            f"{opening} merge rare classes, or merge or drop the {n_categories:,} categories of "
            f"column {widest.name!r}: they are too many to search together."
        )
