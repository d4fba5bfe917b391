"""A tree as JSON, and back. The arrays are flat, so depth is no obstacle."""

import datetime
import json
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dtcourse.trees.columns import Column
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
        if document["version"] == VERSION:
            return checked(build(document))
    except (ValueError, KeyError, TypeError, IndexError, OverflowError, RecursionError) as error:
        raise ValueError(f"This is not a saved tree, or it is damaged: {error!r}") from None
    raise ValueError(
        f"This tree was saved in format version {document['version']}, and this dtcourse reads "
        f"version {VERSION}. Upgrade dtcourse."
    )


def build(document: dict[str, Any]) -> Tree:
    nodes, classes = document["nodes"], document["classes"]
    nodes["threshold"] = [*map(restored, nodes["threshold"])]
    if classes is not None:
        classes = np.array([*map(restored, classes["labels"])], np.dtype(classes["dtype"]))
    return Tree(
        columns=tuple(
            Column(**c | {"categories": tuple(map(restored, c["categories"]))})
            for c in document["columns"]
        ),
        classes=classes,
        criterion=document["criterion"],
        multiway=document["multiway"],
        routes=np.array(document["routes"], np.int64).reshape(-1, 3),
        **{name: np.array(nodes[name], np.int64 if name in WHOLE else float) for name in nodes},
    )


def checked(tree: Tree) -> Tree:
    """The tree, if its arrays fit together."""
    n, parent, split = tree.n_nodes, tree.parent, tree.column >= 0
    width = 1 if tree.classes is None else len(tree.classes)
    shapes = {name: (n, width) if name == "value" else (n,) for name in WHOLE + REAL}
    if any(getattr(tree, name).shape != shape for name, shape in shapes.items()):
        raise ValueError("its arrays differ in length")
    in_order = (parent < np.arange(n)).all() and (np.diff(parent) >= 0).all()
    if not in_order or parent[0] != -1 or (split != (tree.n_children > 1)).any():
        raise ValueError("its nodes do not form a tree")
    node, _, branch = tree.routes.T
    asks = ~np.isnan(tree.threshold) | np.isin(np.arange(n), node)
    in_range = (tree.missing < tree.n_children).all() and (branch < tree.n_children[node]).all()
    if tree.column.max() >= len(tree.columns) or not in_range or (asks != split).any():
        raise ValueError("a split names a column or a branch that is not there")
    return tree


def plain(value: Any) -> Any:
    """A label or a category as JSON can hold it."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value)):
        return value
    if isinstance(value, pd.Interval):
        return {"interval": [plain(value.left), plain(value.right), value.closed]}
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
    return pd.Interval(*map(restored, content)) if tag == "interval" else TAGS[tag][1](content)
