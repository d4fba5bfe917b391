"""A tree as JSON, and back. The arrays are flat, so depth is no obstacle."""

import datetime
import json
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from dtcourse.trees.arrays import Array
from dtcourse.trees.columns import Column, Kind
from dtcourse.trees.tree import Tree, tree_of

FORMAT, VERSION = "dtcourse-tree", 1
WHOLE = ("parent", "column", "missing", "n_rows")
REAL = ("threshold", "weight", "value", "impurity")

# Labels and categories that JSON has no type for. A subclass stands before its base.
TAGS: dict[str, tuple[type, Callable[[str], Any]]] = {
    "timestamp": (datetime.datetime, pd.Timestamp),
    "date": (datetime.date, datetime.date.fromisoformat),
    "time": (datetime.time, datetime.time.fromisoformat),
    "duration": (datetime.timedelta, pd.Timedelta),
    "decimal": (Decimal, Decimal),
    "float": (float, float),
}


def save(model: Any, path: str | Path) -> None:
    Path(path).write_text(to_json(model), encoding="utf-8")


def load(path: str | Path) -> Tree:
    return from_json(Path(path).read_bytes())


def to_json(model: Any) -> str:
    tree = tree_of(model)
    nodes = {name: getattr(tree, name).tolist() for name in WHOLE + REAL}
    nodes["threshold"] = [None if np.isnan(t) else plain(t) for t in nodes["threshold"]]
    classes = None
    if tree.classes is not None:
        classes = {"dtype": tree.classes.dtype.str, "labels": [*map(plain, pd.Index(tree.classes))]}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "criterion": tree.criterion,
        "multiway": bool(tree.multiway),
        "columns": [vars(c) | {"categories": [*map(plain, c.categories)]} for c in tree.columns],
        "classes": classes,
        "nodes": nodes,
        "routes": tree.routes.tolist(),
    }
    return json.dumps(document, ensure_ascii=False, allow_nan=False)


def from_json(text: str | bytes) -> Tree:
    try:
        document = json.loads(text)
        if document["format"] != FORMAT:
            raise KeyError("format")
        if not document["version"] > VERSION:
            return checked(build(document))
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"This is not a saved tree, or it is damaged: {error!r}") from None
    raise ValueError(
        f"This tree was saved in format version {document['version']}, and this dtcourse reads "
        f"version {VERSION}. Upgrade dtcourse."
    )


def build(document: dict[str, Any]) -> Tree:
    nodes, classes = document["nodes"], document["classes"]
    nodes["threshold"] = [*map(restored, nodes["threshold"])]
    return Tree(
        columns=tuple(
            Column(**c | {"categories": tuple(map(restored, c["categories"]))})
            for c in document["columns"]
        ),
        classes=None if classes is None else labels_from(classes["labels"], classes["dtype"]),
        criterion=document["criterion"],
        multiway=document["multiway"],
        routes=whole_numbers(document["routes"]).reshape(-1, 3),
        **{name: whole_numbers(nodes[name]) for name in WHOLE},
        **{name: np.array(nodes[name], float) for name in REAL},
    )


def whole_numbers(values: list[Any]) -> Array:
    return np.array(values, None if values else np.int64).astype(np.int64, casting="safe")


def labels_from(labels: list[Any], dtype: str) -> Array:
    values = [*map(restored, labels)]
    if np.dtype(dtype).kind in "mM":  # NumPy would read a Timestamp only to the microsecond
        values = [value.to_numpy() for value in values]
    classes = np.array(values, dtype)
    if not all(kept == value for kept, value in zip(classes, values, strict=True)):
        raise ValueError("its labels do not fit their type")
    return classes


def checked(tree: Tree) -> Tree:
    """The tree, if its parts fit together. Each test relies on those before it."""
    for sound, complaint in (
        (sound_header, "its criterion or its columns are not valid"),
        (sound_numbers, "its arrays differ in length, or hold impossible numbers"),
        (sound_shape, "its nodes do not form a tree"),
        (sound_splits, "a split names a column, a category or a branch that is not there"),
    ):
        if not sound(tree):
            raise ValueError(complaint)
    return tree


def sound_header(tree: Tree) -> bool:
    names = {c.name for c in tree.columns if isinstance(c.name, str) and c.kind in get_args(Kind)}
    typed = isinstance(tree.criterion, str) and isinstance(tree.multiway, bool)
    return typed and len(names) == len(tree.columns) > 0


def sound_numbers(tree: Tree) -> bool:
    n, width = tree.n_nodes, 1 if tree.classes is None else len(tree.classes)
    shapes = {name: (n, width) if name == "value" else (n,) for name in WHOLE + REAL}
    fitting = all(getattr(tree, name).shape == shape for name, shape in shapes.items())
    finite = np.isfinite(tree.value).all() and np.isfinite(tree.weight + tree.impurity).all()
    return bool(fitting and finite and (tree.weight > 0).all())


def sound_shape(tree: Tree) -> bool:
    parent = tree.parent
    in_order = (parent < np.arange(len(parent))).all() and (np.diff(parent) >= 0).all()
    forks = np.where(tree.column >= 0, tree.n_children > 1, tree.n_children == 0)
    return bool(in_order and parent[0] == -1 and forks.all())


def sound_splits(tree: Tree) -> bool:
    node, category, branch = tree.routes.T
    n_categories = np.array([len(c.categories) for c in tree.columns])[tree.column]
    unordered = np.array([c.kind == "category" for c in tree.columns])[tree.column]
    ordered = np.array([c.kind == "ordered" for c in tree.columns])[tree.column]
    split, cut = tree.column >= 0, ~np.isnan(tree.threshold)
    tests = [
        cut == (split & ~unordered),
        np.isin(np.arange(tree.n_nodes), node) == (split & unordered),
        ~(ordered & np.isfinite(tree.threshold) & (tree.threshold >= n_categories)),
        tree.missing < tree.n_children,
        tree.routes >= 0,
        np.diff((node << 32) + category) > 0,
        (category < n_categories[node]) & (branch < tree.n_children[node]),
    ]
    return all(test.all() for test in tests)


def plain(value: Any) -> Any:
    """A label or a category as JSON can hold it."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value)):
        return value
    if isinstance(value, pd.Interval):
        return {"interval": [plain(value.left), plain(value.right), value.closed]}
    if isinstance(value, pd.Period):
        return {"period": [str(value.start_time), value.freqstr]}
    for tag, (kind, _) in TAGS.items():
        if isinstance(value, kind):
            return {tag: str(value)}
    raise TypeError(
        f"{value!r} cannot be saved as JSON. Turn such values into text before fitting."
    )


def restored(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    [(tag, content)] = value.items()
    if tag == "period":
        return pd.Period(*content)
    return pd.Interval(*map(restored, content)) if tag == "interval" else TAGS[tag][1](content)
