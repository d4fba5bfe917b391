"""Edits that add a step to an expression, or take one away."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import Edit, changed, edit, filled, in_order
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS, SEQUENCES

ARITHMETIC = ["-e", "1 - e", "e ** 2", "np.sqrt(e)", "abs(e)", "e / 2", "2 * e", "e + 1", "e - 1"]
OF_A_SEQUENCE = ["np.unique(e)", "np.sort(e)", "len(e)", "np.sum(e)", "np.mean(e)", "e[0]", "e[1]"]
SUMMARIES = ["np.argmax(e)", "np.argmin(e)", "max(e)", "min(e)", "sum(e)", "np.mean(e)", "len(e)"]
STEPS = {
    "whole": [
        *ARITHMETIC[:2],
        *ARITHMETIC[5:],
        "range(e)",
        "max(e, 0)",
        "None if e is None else e",
    ],
    "float": [
        *ARITHMETIC,
        "np.exp(e)",
        "np.log(e)",
        "1 / e",
        "1 / (1 + np.exp(-e))",
        "e - 1e-9",
        "e + 1e-9",
    ],
    "truth": ["not e", "int(e)"],
    "mask": [
        "~e",
        "np.sum(e)",
        "np.mean(e)",
        "np.any(e)",
        "np.all(e)",
        "e.astype(int)",
        "np.flatnonzero(e)",
    ],
    "array": [
        *OF_A_SEQUENCE,
        *ARITHMETIC,
        *[
            "e / e.sum()",
            "e / len(e)",
            "e[::-1]",
            "e[:-1]",
            "e[1:]",
            "e[-1]",
            "e.copy()",
            "e[:, None]",
        ],
        *[
            "np.cumsum(e)",
            "e[e > 0]",
            "e[e == e]",
            "np.max(e)",
            "np.min(e)",
            "np.argsort(e)",
            "np.exp(e)",
        ],
        *["(e[:-1] + e[1:]) / 2", "1 / (1 + np.exp(-e))"],
    ],
    "table": [
        "e.T",
        "e.copy()",
        "e[:-1]",
        "e[1:]",
        "e[-1]",
        "e.sum(axis=0)",
        "e.sum(axis=1)",
        "e.cumsum(axis=0)",
        "e ** 2",
    ],
    "list": [
        *OF_A_SEQUENCE,
        "sorted(e)",
        "np.array(e)",
        "e[::-1]",
        "e[:-1]",
        "e[1:]",
        "tuple(e)",
        "e[:]",
    ],
    "tuple": ["e[0]", "e[1]", "tuple(sorted(e))", "len(e)", "e[:2]"],
    "dict": ["dict(e)", "e.values()", "e.items()", "dict(sorted(e.items()))", "len(e)"],
    "series": ["e.sort_index()", "e.to_numpy()", "e.fillna(0)", "e.dropna()"],
    "set": ["sorted(e)", "len(e)"],
    "other": ["list(e)", "sorted(e)"],
}
"""By the kind of a value `e`, what is often done to it next."""


def fewer_steps(scene: Scene) -> Iterator[Edit]:
    for node in scene.values:
        for part in [*parts_of(node), *(x for each in parts_of(node) for x in parts_of(each)[:1])]:
            yield edit("extra step", node, part)
        match node:
            case ast.BoolOp(values=[_, _, _, *_] as values):
                for one in values:
                    kept = [each for each in values if each is not one]
                    yield edit("extra step", node, changed(node, values=kept))
            case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]) if loop.ifs:
                yield edit("extra step", node, changed(node, generators=[changed(loop, ifs=[])]))


def parts_of(node: Any) -> list[Any]:
    """What an expression could be cut down to."""
    match node:
        case ast.BinOp(a, _, b) | ast.IfExp(_, a, b) | ast.BoolOp(values=[a, b]):
            return [a, b]
        case ast.UnaryOp(_, a) | ast.Subscript(a) | ast.Attribute(a) | ast.List([a]):
            return [a]
        case ast.Call(func, args):
            owner = [func.value] if isinstance(func, ast.Attribute) else []
            return [each for each in [*args[:2], *owner] if not isinstance(each, ast.Starred)]
    return []


def more_steps(scene: Scene) -> Iterator[Edit]:
    functions = [f"{name}(e)" for name in scene.program.definitions]
    for node in scene.values:
        if not isinstance(node, ast.Constant):
            kinds = sorted(scene.kinds(node))
            forms = [form for kind in kinds for form in STEPS.get(kind, [])]
            forms += functions if scene.kinds(node) & (ARRAYS | {"dict"}) else []
            forms += [f"e[{word!r}]" for word in scene.words] if "dict" in kinds else []
            for form in dict.fromkeys(forms):
                yield edit("missing step", node, filled(form, node, e=node))


def summaries(scene: Scene) -> Iterator[Edit]:
    """Another way to make one number out of the arrays that an expression reads."""
    for node in scene.values:
        if scene.kinds(node) & (NUMBERS | {"text"}) and isinstance(node, ast.Call | ast.Subscript):
            parts = [x for x in in_order(node) if scene.kinds(x) & {"array", "list"}][:3]
            for part, form in product(parts, SUMMARIES):
                yield edit("function", node, filled(form, node, e=part))
            for part, name in product(parts[:1], scene.names_at(node, {"array", "list"})):
                weighted = filled("np.average(e, weights=v)", node, e=part, v=name)
                yield edit("missing term", node, weighted)


def lookups(scene: Scene) -> Iterator[Edit]:
    """A position taken for what stands there, or all the rows taken for some of them."""
    for node in scene.values:
        kinds = scene.kinds(node)
        if kinds & {"whole", "text", "array", "mask"} and not isinstance(node, ast.Constant):
            for name in scene.names_at(node, SEQUENCES | {"dict"}):
                yield edit("missing lookup", node, filled("v[e]", node, v=name, e=node))
        if kinds & (ARRAYS | {"list"}):
            for name in scene.names_at(node, {"mask", "array", "whole"}):
                forms = [
                    "e[v]",
                    "e[~v]" * ("mask" in scene.kinds(name)),
                    "e[:, v]" * ("table" in kinds),
                ]
                for form in filter(None, forms):
                    yield edit("missing lookup", node, filled(form, node, v=name, e=node))


def more_terms(scene: Scene) -> Iterator[Edit]:
    """A factor, a divisor or a term that was left out."""
    numeric = NUMBERS | {"array", "table"}
    nodes = [
        x for x in scene.values if scene.kinds(x) & numeric and not isinstance(x, ast.Constant)
    ]
    whole = [node for node in nodes if not isinstance(scene.parent(node), ast.expr)]
    for node in dict.fromkeys(whole + nodes):
        for name in scene.names_at(node, numeric | SEQUENCES):
            forms = ["e * v", "e / v", "e + v", "e - v"] * scene.may_be(name, numeric)
            if scene.kinds(name) & SEQUENCES:
                forms += ["e / len(v)", "e * len(v)", "e / np.sum(v)"]
            for form in forms:
                yield edit("missing term", node, filled(form, node, v=name, e=node))
