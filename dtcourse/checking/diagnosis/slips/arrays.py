"""Slips with lists, sets and arrays."""

import ast
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.slips.slip import Found, slip
from dtcourse.checking.diagnosis.syntax import called_name, changed, filled, in_order
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS

MAKE_ARRAYS = set("array empty empty_like full full_like ones ones_like zeros zeros_like".split())


@slip(
    "list for array",
    "You treat a list as an array. Only an array can be compared, divided or masked entry by "
    "entry.",
)
def list_for_array(node: Any, scene: Scene) -> Found:
    parent = scene.parent(node)
    is_masked = isinstance(parent, ast.Subscript) and scene.kinds(parent.slice) & ARRAYS
    is_operand = isinstance(parent, ast.Compare | ast.BinOp)
    if "list" in scene.kinds(node) and (is_masked or is_operand):
        yield filled("np.array(e)", node, e=node)


@slip("+ to join arrays", "On arrays, `+` adds entry by entry. It does not join them.")
def arrays_added(node: Any, scene: Scene) -> Found:
    match node:
        case ast.BinOp(a, ast.Add(), b) if scene.kinds(a) & ARRAYS and scene.kinds(b) & ARRAYS:
            yield filled("np.concatenate([a, b])", node, a=a, b=b)


@slip("+ joins lists", "On lists and tuples, `+` joins. It does not add entry by entry.")
def lists_joined(node: Any, scene: Scene) -> Found:
    match node:
        case ast.BinOp(a, ast.Add(), b) if scene.kinds(a) & {"list", "tuple"}:
            yield filled("tuple(np.add(a, b))", node, a=a, b=b)


@slip(
    "one list repeated",
    "Multiplying a list does not copy what is in it. Every row is the same list, so a change to "
    "one row changes them all.",
)
def repeated_row(node: Any, scene: Scene) -> Found:
    match node:
        case ast.BinOp(ast.List([row]), ast.Mult(), n) if scene.kinds(row) - NUMBERS:
            yield filled("[e for _ in range(n)]", node, e=row, n=n)


@slip(
    "one list, two names",
    "`a = b = ...` gives two names to one list or array, so a change to one is a change to both.",
)
def chained_assignment(node: Any, scene: Scene) -> Found:
    if isinstance(node, ast.Assign) and len(node.targets) > 1:
        yield [changed(node, targets=[each]) for each in node.targets]


@slip(
    "repeated positions counted once",
    "With an array of positions, `+=` changes each entry once, however often its position occurs.",
)
def fancy_increment(node: Any, scene: Scene) -> Found:
    match node:
        case ast.AugAssign(ast.Subscript(array, index), ast.Add(), value):
            if any(scene.kinds(each) & ARRAYS for each in in_order(index)):
                call = filled("np.add.at(a, i, e)", node, a=array, i=index, e=value)
                yield filled("_ = e", node, e=call)


@slip(
    "rows for columns",
    "You mix up rows and columns. An array's first index chooses a row, and its second a column.",
)
def rows_for_columns(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Subscript(table, ast.Tuple([first, second])) if "table" in scene.kinds(table):
            yield changed(node, slice=changed(node.slice, elts=[second, first]))
        case ast.Subscript(table, index) if "table" in scene.kinds(table):
            yield changed(filled("e[:, j]", node, e=table, j=index), ctx=node.ctx)


@slip(
    "floats in an integer array",
    "You make an array of whole numbers where fractions are needed. An array keeps its type, so "
    "it drops the fractions or refuses them.",
)
def integer_array(node: Any, scene: Scene) -> Found:
    if "integers" in scene.kinds(node):
        yield from with_type(node, "float")


@slip(
    "array of the wrong type",
    "An array keeps the type that it was made with, and text in it keeps its width. Yours can't "
    "hold the values that you put in it.",
)
def narrow_array(node: Any, scene: Scene) -> Found:
    yield from with_type(node, "object")


@slip(
    "type from the first result",
    "`np.apply_along_axis` takes the type of its array from the first result. Later results are "
    "cut down to fit: a longer word, or a fraction after a whole number.",
)
def applied_along_axis(node: Any, scene: Scene) -> Found:
    if called_name(node) == "apply_along_axis" and len(node.args) == 3:
        f, axis, table = node.args
        yield filled("[f(each) for each in np.moveaxis(e, a, -1)]", node, f=f, a=axis, e=table)


def with_type(node: Any, dtype: str) -> Found:
    if called_name(node) == "copy":
        yield filled(f"e.astype({dtype})", node, e=node)
    elif called_name(node) in MAKE_ARRAYS:
        others = [each for each in node.keywords if each.arg != "dtype"]
        args = node.args[: 2 if called_name(node).startswith("full") else 1]
        yield changed(node, args=args, keywords=others + filled(f"f(dtype={dtype})", node).keywords)


@slip(
    "no copy",
    "An assignment, or a slice of an array, makes no copy. When you change it under the new "
    "name, you change the original too.",
)
def alias(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Assign(value=ast.Name() | ast.Subscript() as value):
            if scene.kinds(value) & (ARRAYS | {"list", "dict"}):
                yield changed(node, value=filled("e.copy()", node, e=value))


@slip("a set has no order", "You rely on the order of a set. A set keeps no fixed order.")
def unordered_set(node: Any, scene: Scene) -> Found:
    if called_name(node) == "set" and called_name(scene.parent(node)) != "sorted":
        yield filled("sorted(e)", node, e=node)
