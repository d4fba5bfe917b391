"""Values as plain data that JSON can hold, and back.

Whatever an answer returns passes through here before it is compared. No method of the learner's,
such as an `__eq__` that always agrees, survives the trip.
"""

import sys
from collections.abc import Iterator, Mapping, MappingView, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from math import prod
from numbers import Real
from typing import Any

import numpy as np

Plain = Any
MAX_ITEMS = 200_000
DTYPES = {"b": bool, "i": np.int64, "u": np.int64, "f": np.float64, "U": str, "O": object}


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that isn't plain data."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


def encode(value: Any) -> Plain:
    """Numbers, text, None and lists stay as they are. Anything else becomes {kind: content}."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, np.generic) and value.dtype.kind in DTYPES:
        return float(value) if isinstance(value, np.floating) else value.item()
    if isinstance(value, np.ndarray):
        return encode_array(value)
    if isinstance(value, Mapping):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, Sequence | set | frozenset | Iterator | MappingView):
        items = [encode(item) for item in islice(value, MAX_ITEMS)]  # type: ignore[arg-type]
        kind = "tuple" if isinstance(value, tuple) else "set" if hasattr(value, "union") else ""
        return {kind: items} if kind else items
    return encode_other(value)


def encode_array(array: np.ndarray) -> Plain:
    if array.size > MAX_ITEMS:
        return {"opaque": f"an array of shape {array.shape}"}
    kind, items = array.dtype.kind, np.asarray(array).ravel().tolist()
    if kind not in DTYPES or kind == "O" or array.dtype == np.longdouble:
        kind, items = "O", [encode(item) for item in items]
    return {"array": [items, kind, list(array.shape)]}


def encode_other(value: Any) -> Plain:
    if value is ...:
        return {"blank": None}
    if isinstance(value, np.random.Generator):
        return {"generator": encode(value.bit_generator.state)}
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.DataFrame):
            columns = {name: column.to_numpy() for name, column in value.items()}
            return {"frame": [encode(columns), encode(value.index.tolist())]}
        if isinstance(value, pd.Series):
            return {"series": [encode(value.to_numpy()), encode(value.index.tolist())]}
        if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
            return encode(np.asarray(value))
    return {"opaque": "a function" if callable(value) else f"a {type(value).__name__} object"}


def decode(plain: Plain) -> Any:
    """A fresh copy of the value. Data that `encode` can't have written raises an exception."""
    if isinstance(plain, list):
        return [decode(item) for item in plain]
    if not isinstance(plain, dict):
        return plain
    [(kind, content)] = plain.items()
    match kind:
        case "array":
            return decode_array(*content)
        case "dict":
            return {decode(key): decode(item) for key, item in content}
        case "tuple" | "set":
            return (tuple if kind == "tuple" else set)(decode(content))
        case "generator":
            rng = np.random.default_rng(0)
            rng.bit_generator.state = decode(content)
            return rng
        case "frame" | "series":
            import pandas as pd  # slow to import, and few exercises need it

            return (pd.DataFrame if kind == "frame" else pd.Series)(*decode(content))
        case "blank":
            return ...
    return Opaque(str(content)[:80])


def decode_array(items: list[Plain], kind: str, shape: list[int]) -> np.ndarray:
    width = max(map(len, items), default=1) if kind == "U" else 1
    if prod(max(size, 1) for size in shape) * width > 50 * MAX_ITEMS:
        raise ValueError("The array is too large.")
    if kind == "O":
        return np.fromiter(map(decode, items), object).reshape(shape)
    return np.array(items, DTYPES[kind]).reshape(shape)
