"""Slips of Python and NumPy that any exercise can meet.

Each function gets one node of the learner's code. If that shows its slip, it yields what could
stand there instead. A slip is named only if that mends the answer, so a harmless one is passed by.
"""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from dtcourse.checking.diagnosis.program import Program
from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import Edit, called_name, changed, filled, in_order
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS

Found = Iterator[Any]
Finder = Callable[[Any, Scene], Found]
FINDERS: dict[str, Finder] = {}
MESSAGES = {
    "mutable default": "A default value is made only once, when the function is defined. Yours "
    "changes, so each call starts with what the calls before it left there.",
    "kept between calls": "Your function changes a variable of the notebook, so each call starts "
    "with what the calls before it left there.",
    "a variable of the notebook": "You read a variable of the notebook where one of the function's "
    "own is needed. It stays the same, whatever the function is given.",
    "return inside a loop": "A `return` in your loop ends the function before the loop is done.",
    "loop that stands still": "What your loop tests doesn't move on towards its end.",
    "missing return": "Your function reaches its end without a `return`, so it gives None.",
}
"""By a slip's name. Those above are not mended by replacing one node, and `@slip` adds the rest."""
IN_PLACE = {"sort": "sorted(e)", "reverse": "e[::-1]", "append": "[*e, a]", "extend": "[*e, *a]"}
MAKE_ARRAYS = set("array empty empty_like full full_like ones ones_like zeros zeros_like".split())


def slip(name: str, message: str) -> Callable[[Finder], Finder]:
    def register(finder: Finder) -> Finder:
        FINDERS[name], MESSAGES[name] = finder, message
        return finder

    return register


def slips(scene: Scene) -> Iterator[Edit]:
    """Each slip in one place, and then in all, since a learner tends to make it each time."""
    for name, finder in FINDERS.items():
        found = {node: [*finder(node, scene)] for node in scene.program.parents}
        for node in scene.expressions + scene.statements:
            yield from (Edit(name, node.lineno, {node: new}) for new in found[node])
        if len(firsts := {node: new[0] for node, new in found.items() if new}) > 1:
            yield Edit(name, min(getattr(node, "lineno", 1) for node in firsts), firsts)
    yield from notebook_variables(scene)
    for node in scene.statements:
        for loop in scene.loops_around(node) if isinstance(node, ast.Return) else ():
            yield Edit("return inside a loop", node.lineno, {node: [], loop: [loop, node]})


def notebook_variables(scene: Scene) -> Iterator[Edit]:
    for node in scene.values:
        own = scene.names_at(node) if getattr(node, "id", "") in scene.program.variables else []
        if own and node.id not in own:
            same = [each for each in scene.program.nodes if getattr(each, "id", "") == node.id]
            for name in own:
                changes = {each: changed(each, id=name) for each in same}
                yield Edit("a variable of the notebook", node.lineno, changes)


def lasting_state(program: Program) -> Edit | None:
    """Where one call could leave something for the next. There is no edit to try for that."""
    for node in program.nodes:
        for default in node.defaults if isinstance(node, ast.arguments) else ():
            if isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
                return Edit("mutable default", default.lineno, {})
    for node in program.nodes:
        if isinstance(node, ast.Name) and node.id in program.variables:
            return Edit("kept between calls", node.lineno, {})
    return None


# Comparisons and conditions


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


# Arithmetic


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


# Lists and arrays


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


# Calls


@slip(
    "None from an in-place method",
    "You use the result of a method that works in place. It changes its list or array, and "
    "returns None.",
)
def in_place_result(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Call(ast.Attribute(owner, name), args) if scene.kinds(node) == {"None"}:
            if isinstance(scene.parent(node), ast.Expr):
                return
            if name in IN_PLACE:
                yield filled(IN_PLACE[name], node, e=owner, a=args[0] if args else owner)
            elif name == "shuffle":
                yield changed(node, func=changed(node.func, attr="permutation"))


@slip("method not called", "You name a method without calling it, so you don't get its result.")
def uncalled_method(node: Any, scene: Scene) -> Found:
    if isinstance(node, ast.Attribute) and "function" in scene.kinds(node):
        yield filled("e()", node, e=node)


@slip(
    "global random numbers",
    "You draw from `np.random`, and not from the generator that you are given. The caller can "
    "then not repeat your result.",
)
def global_generator(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Attribute(ast.Attribute(attr="random"), name) if name != "default_rng":
            method = {"randint": "integers", "rand": "random"}.get(name, name)
            yield from (
                filled(f"{each}.{method}", node) for each in scene.names_at(node, {"other"})
            )


@slip("== for =", "`==` compares two values. It does not assign one.")
def comparison_for_assignment(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield filled("t = e", node, t=target, e=value)


@slip("result not kept", "You work out a value, and neither keep it nor return it.")
def discarded_result(node: Any, scene: Scene) -> Found:
    if isinstance(node, ast.Expr) and not scene.is_only_text(node.value):
        is_own = called_name(node.value) in scene.program.definitions
        if has_value := scene.kinds(node.value) - {"None"}:
            parts = [x for x in in_order(node.value) if isinstance(x, ast.Name | ast.Subscript)]
            for target in [x for x in parts if scene.kinds(x) - {"function", "other"}][:4]:
                yield filled("t = e", node, t=target, e=node.value)
        if has_value or is_own:
            yield filled("return e", node, e=node.value)
