"""Edits that put one thing in place of another: an operator, a bound, a constant, a name."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import Edit, as_value, called_name, changed, edit, filled
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS, SEQUENCES

OPERATORS: list[tuple[str, list[Any]]] = [
    ("comparison", [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]),
    ("comparison", [ast.Is, ast.IsNot]),
    ("comparison", [ast.In, ast.NotIn]),
    ("operator", [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod]),
    ("logic", [ast.BitAnd, ast.BitOr]),
    ("logic", [ast.And, ast.Or]),
]
COUNTING = ("range", "arange", "integers")
LISTING = (ast.Call, ast.Tuple, ast.List, ast.Dict, ast.BoolOp)
STARTS = ["0", "1", "np.inf", "-np.inf", "None", "[]"]
INFINITY = re.compile(r"-?(\w+\.inf|float\('-?inf'\))")
AT_EQUALITY = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
TURNED = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}


def operators(scene: Scene) -> Iterator[Edit]:
    for node in scene.expressions + scene.statements:
        for i, op in enumerate(getattr(node, "ops", [])):
            for slip, other in others_than(op):
                yield edit(
                    slip, node, changed(node, ops=[*node.ops[:i], other, *node.ops[i + 1 :]])
                )
        for slip, other in others_than(getattr(node, "op", None)):
            yield edit(slip, node, changed(node, op=other))
        match node:
            case ast.BinOp(op=ast.Mult(), right=ast.Constant(2 | 0.5)):
                yield edit("operator", node, changed(node, op=ast.Pow()))
            case ast.BinOp(op=ast.Add()) if scene.kinds(node) & {"mask", "integers"}:
                yield edit("operator", node, changed(node, op=ast.BitOr()))
            case ast.BinOp(op=ast.Pow()):
                yield edit("operator", node, changed(node, op=ast.Mult()))
            case ast.AugAssign(target, value=value):
                yield edit("operator", node, filled("t = e", node, t=target, e=value))
            case ast.Assign([ast.Name() | ast.Subscript() as t], e) if scene.is_set_before(node):
                for form in ("t = old + e", "t = old - e", "t = old * e"):
                    yield edit("operator", node, filled(form, node, t=t, old=as_value(t), e=e))


def others_than(op: Any) -> Iterator[tuple[str, Any]]:
    for slip, family in OPERATORS:
        if type(op) in family:
            yield from ((slip, other()) for other in family if other is not type(op))


def opposite_pairs(scene: Scene) -> Iterator[Edit]:
    """`<=` on one side and `>` on the other change together, and so do `<` and its start value."""

    def swapped(node: Any, table: dict[Any, Any]) -> Any:
        return changed(node, ops=[table[type(node.ops[0])]()])

    comparisons = [x for x in scene.program.nodes if isinstance(x, ast.Compare) and len(x.ops) == 1]
    ordering = [each for each in comparisons if type(each.ops[0]) in TURNED][:8]
    for pair in combinations(ordering, 2):
        for table in (AT_EQUALITY, TURNED):
            yield Edit("comparison", pair[0].lineno, {x: swapped(x, table) for x in pair})
    starts = [each for each in scene.values if is_start(each, scene)]
    for node, start, value in product(ordering, starts, ["np.inf", "-np.inf"]):
        changes = {node: swapped(node, TURNED), start: filled(value, start)}
        yield Edit("comparison", node.lineno, changes)


def is_start(node: ast.AST, scene: Scene) -> bool:
    """Whether it is a fixed value that a total, a search for the best or a result is given."""
    given = isinstance(
        scene.parent(node), ast.Assign | ast.Tuple | ast.List | ast.Return | ast.IfExp
    )
    is_fixed = isinstance(getattr(node, "operand", node), ast.Constant)
    return given and (is_fixed or bool(INFINITY.fullmatch(ast.unparse(node))))


def bounds(scene: Scene) -> Iterator[Edit]:
    """Ranges, slices and positions that are one out."""
    for node in scene.expressions:
        match node:
            case ast.Call(args=[stop]) if called_name(node) in ("range", "arange"):
                yield edit("bound", node, changed(node, args=[filled("1", node), stop]))
            case ast.Call(args=[_, stop]) if called_name(node) in ("range", "arange"):
                yield edit("bound", node, changed(node, args=[stop]))
            case ast.Slice():
                for end in ("lower", "upper"):
                    for new in [None, filled("1", node), filled("-1", node)]:
                        yield edit("bound", node, changed(node, **{end: new}))
                yield edit("bound", node, changed(node, lower=node.upper, upper=node.lower))
    for node in scene.values:
        parent = scene.parent(node)
        is_position = isinstance(parent, ast.Slice) or getattr(parent, "slice", None) is node
        if is_position or called_name(parent) in (*COUNTING, *scene.program.definitions):
            for template in ("e + 1", "e - 1") if scene.may_be(node, {"whole"}) else ():
                yield edit("bound", node, filled(template, node, e=node))
        elif getattr(parent, "iter", None) is node and scene.may_be(node, SEQUENCES):
            for template in ("e[1:]", "e[:-1]"):
                yield edit("bound", node, filled(template, node, e=node))


def constants(scene: Scene) -> Iterator[Edit]:
    for node in scene.values:
        slip, others = "constant", [*STARTS] if is_start(node, scene) else []
        match node:
            case ast.Constant(bool(value)):
                others = [repr(not value)]
            case ast.Constant(int(value) | float(value)):
                others += map(repr, [value + 1, value - 1, -value, 0, 1, 2, 0.5])
            case ast.Constant(str()):
                slip, others = "key", [*map(repr, scene.words)]
        for other in dict.fromkeys(others):
            yield edit(slip, node, filled(other, node))


def orders(scene: Scene) -> Iterator[Edit]:
    """Two things that have changed places."""
    for node in scene.expressions + scene.statements:
        for field in ("args", "elts", "values") if isinstance(node, LISTING) else ():
            parts = getattr(node, field, [])
            for i, j in combinations(range(min(len(parts), 5)), 2):
                new = [*parts]
                new[i], new[j] = new[j], new[i]
                yield edit("order", node, changed(node, **{field: new}))
        match node:
            case ast.BinOp(a, ast.Sub() | ast.Div() | ast.Mod() | ast.Pow() | ast.Add(), b):
                yield edit("order", node, changed(node, left=b, right=a))
            case ast.Subscript(a, b, ast.Load()) if scene.kinds(b) & ARRAYS:
                yield edit("order", node, changed(node, value=b, slice=a))
            case ast.If(test) | ast.IfExp(test) | ast.While(test):
                yield edit("logic", test, filled("not e", test, e=test))


def names(scene: Scene) -> Iterator[Edit]:
    """One name for another: in one place, all through a statement, or from there on."""
    every = [node for node in scene.program.nodes if isinstance(node, ast.Name)]
    for node in scene.expressions:
        if isinstance(node, ast.Name) and node.id not in scene.program.shared:
            is_read = isinstance(node.ctx, ast.Load)
            if is_read and node not in scene.value_set:
                continue
            later = [x for x in every[every.index(node) :] if x.id == node.id]
            later = [x for x in later if isinstance(x.ctx, ast.Load)]
            on_line = [x for x in later if x.lineno == node.lineno]
            groups = dict.fromkeys([(node,), (*on_line,), (*later,)] if is_read else [(node,)])
            for other in scene.names_like(node if is_read else node.id, node):
                for group in groups if other != node.id else ():
                    yield Edit("name", node.lineno, {x: changed(x, id=other) for x in group})


def sizes(scene: Scene) -> Iterator[Edit]:
    """One count for another, and a variable where a number or a longer expression stands."""
    for node in scene.values:
        if isinstance(node, ast.Name) or not scene.may_be(node, NUMBERS | ARRAYS):
            continue
        for name in scene.names_like(node, node):
            yield edit("value", node, filled(name, node))
        if scene.may_be(node, {"whole"}):
            for name in scene.names_at(node, SEQUENCES | {"dict"}):
                forms = ["len(e)", "e.sum()", "e.shape[1]" * ("table" in scene.kinds(name))]
                for form in filter(None, forms):
                    yield edit("value", node, filled(form, node, e=name))
