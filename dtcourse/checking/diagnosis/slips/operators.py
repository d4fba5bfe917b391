"""Slips in comparisons, conditions and arithmetic."""

import ast
import re
from contextlib import suppress
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.slips.slip import Found, slip
from dtcourse.checking.diagnosis.syntax import called_name, changed, filled
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS


@slip(
    "compared with nan",
    "You compare a value with NaN. Nothing equals NaN, not even NaN, so that comparison can't "
    "find a missing value.",
)
def compared_with_nan(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Compare(value, [op], [ast.Attribute(attr="nan") | ast.Call() as other]):
            if "nan" in ast.unparse(other).lower():
                is_equal = isinstance(op, ast.Eq | ast.Is)
                yield filled("e != e" if is_equal else "e == e", node, e=value)


@slip(
    "is for ==",
    "`is` asks whether two things are the very same object, not whether they are equal. NumPy's "
    "numbers, and its True and False, are not Python's.",
)
def is_for_equals(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Compare(ops=[ast.Is() | ast.IsNot() as op], comparators=[other]):
            if ast.unparse(other) != "None":
                yield changed(node, ops=[ast.Eq() if isinstance(op, ast.Is) else ast.NotEq()])


@slip(
    "& without brackets",
    "Python works out `&` and `|` before `<`, `>` and `==`, so your comparisons are not grouped "
    "as they look.",
)
def unbracketed_masks(node: Any, scene: Scene) -> Found:
    if isinstance(node, ast.Compare) and len(node.ops) > 1:
        text, n_signs = re.subn(r" ([&|]) ", r") \1 (", ast.unparse(node))
        with suppress(SyntaxError):
            yield from [filled(f"({text})", node)] * bool(n_signs)


@slip(
    "0 taken for false",
    "You use a number as a condition. Python treats 0 as false, and here 0 is a real value.",
)
def zero_as_false(node: Any, scene: Scene) -> Found:
    parent = scene.parent(node)
    is_negated = isinstance(getattr(parent, "op", None), ast.Not)
    is_tested = getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp)
    if (is_tested or is_negated) and scene.kinds(node) & NUMBERS and not hasattr(node, "op"):
        yield filled("e is not None", node, e=node)
    match node:
        case ast.BoolOp(ast.Or(), [value, default]):
            yield filled("d if e is None else e", node, e=value, d=default)


@slip("None taken for 0", "`not` is true both for None and for 0, which differ in meaning here.")
def none_as_zero(node: Any, scene: Scene) -> Found:
    match node:
        case ast.UnaryOp(ast.Not(), value) if "None" in scene.kinds(value):
            yield filled("e == 0", node, e=value)


@slip(
    "and, or, not on arrays",
    "`and`, `or` and `not` take single values. They don't work entry by entry on arrays.",
)
def logic_on_arrays(node: Any, scene: Scene) -> Found:
    match node:
        case ast.BoolOp(op, [a, b]) if scene.kinds(a) & ARRAYS:
            yield filled("a & b" if isinstance(op, ast.And) else "a | b", node, a=a, b=b)
        case ast.UnaryOp(ast.Not(), a) if "mask" in scene.kinds(a):
            yield filled("~a", node, a=a)


@slip(
    "~ on what is no mask",
    "`~` means 'not' only for an array of True and False. On whole numbers it changes their "
    "bits: `~1` is -2.",
)
def inverted_number(node: Any, scene: Scene) -> Found:
    match node:
        case ast.UnaryOp(ast.Invert(), a) if scene.kinds(a) & {"truth", "whole", "array"}:
            yield filled("np.logical_not(a)", node, a=a)


@slip("^ for a power", "In Python `^` is not a power. It works on the bits of whole numbers.")
def caret(node: Any, scene: Scene) -> Found:
    """`^` binds more loosely than `**`, so without brackets the text has to be read again."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
        yield changed(node, op=ast.Pow())
        yield filled(ast.unparse(node).replace("^", "**"), node)


@slip("whole-number division", "`//` rounds the result of a division down to a whole number.")
def floor_division(node: Any, scene: Scene) -> Found:
    if isinstance(getattr(node, "op", None), ast.FloorDiv):
        yield changed(node, op=ast.Div())


@slip("rounded", "You round a value. Leave rounding to whoever prints the result.")
def rounding(node: Any, scene: Scene) -> Found:
    if called_name(node) in ("round", "around", "rint"):
        values = [*node.args[:1], getattr(node.func, "value", None)]
        yield from (each for each in values if scene.kinds(each) & (NUMBERS | ARRAYS))


@slip("=+ for +=", "`=+` does not add to a variable. It replaces its value.")
def equals_plus(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Assign([target], ast.UnaryOp(ast.UAdd(), value)):
            yield filled("t += e", node, t=target, e=value)


@slip("total overwritten", "Each turn of your loop replaces a total, so earlier turns are lost.")
def overwritten_total(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if scene.loops_around(node) and scene.is_set_before(node):
                yield filled("t += e", node, t=target, e=value)
