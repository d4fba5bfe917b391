"""Values as a learner would type them, and trees as drawings in text."""

from math import isnan
from typing import Any

import numpy as np

LONGEST = 700
MOST_NODES = 40


def show(value: Any, longest: int = LONGEST, digits: int = 12) -> str:
    """A value on one line, cut off if it is long."""
    text = typed(value, digits, longest)
    return text if len(text) <= longest else text[:longest] + " …"


def typed(value: Any, digits: int, room: int) -> str:
    """Only the first `room` characters are sure to be right."""

    def listed(items: Any, form: Any = typed) -> str:
        parts: list[str] = []
        for item in items:
            if (left := room - 1 - sum(map(len, parts))) < 0:
                break
            parts.append(form(item, digits, left))
        return ", ".join(parts)

    def pair(item: Any, *rest: Any) -> str:
        return f"{typed(item[0], *rest)}: {typed(item[1], *rest)}"

    if isinstance(value, np.random.Generator):
        return "<a random generator>"
    if hasattr(value, "columns"):
        return f"pd.DataFrame({typed(value.to_dict('list'), digits, room)})"
    if isinstance(value, np.ndarray):
        return f"np.array({typed(value.tolist(), digits, room)})"
    if isinstance(value, dict):
        return "{" + listed(value.items(), pair) + "}"
    if isinstance(value, set) and value:
        return "{" + listed(value) + "}"
    if isinstance(value, list):
        return f"[{listed(value)}]"
    if isinstance(value, tuple):
        return f"({listed(value)}{',' * (len(value) == 1)})"
    if isinstance(value, float):
        return "np.nan" if isnan(value) else repr(float(f"{value:.{digits}g}"))
    return typed(value.tolist(), digits, room) if hasattr(value, "tolist") else repr(value)


def shown_as(label: str, value: Any) -> str:
    """A value after its label. A tree of dictionaries, or a list of them, has a line for each node.

    >>> stump = {"column": 0, "left": {"prediction": "no"}, "right": {"prediction": "yes"}}
    >>> print(shown_as("tree = ", stump))
    tree = {'column': 0}
           ├─ 'left': {'prediction': 'no'}
           └─ 'right': {'prediction': 'yes'}
    """
    lines = drawn(value)
    lines[MOST_NODES:] = ["…"] * (len(lines) > MOST_NODES)
    return label + f"\n{' ' * len(label)}".join(lines)


def drawn(value: Any) -> list[str]:
    if not (branches := branches_of(value)):
        return [show(value)]
    if isinstance(value, dict):
        lines = [show({key: item for key, item in value.items() if key not in branches})]
    else:
        lines = [f"a {type(value).__name__} of {len(value)}"]
    for i, (key, branch) in enumerate(branches.items(), 1):
        fork, stem = ("└─ ", "   ") if i == len(branches) else ("├─ ", "│  ")
        first, *rest = drawn(branch)
        lines += [f"{fork}{show(key)}: {first}".removesuffix(" {}"), *(stem + x for x in rest)]
    return lines


def branches_of(value: Any) -> dict[Any, Any]:
    """The dictionaries in a dictionary; or all the items of a list that holds a tree."""
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if isinstance(item, dict)}
    if isinstance(value, list | tuple) and any(map(branches_of, value)):
        return dict(enumerate(value))
    return {}
