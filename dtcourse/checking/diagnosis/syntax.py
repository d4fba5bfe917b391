"""Making and changing Python's syntax trees. A tree is never changed in place."""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

Replacement = ast.AST | list[ast.stmt]
BLOCKS = ("body", "orelse", "finalbody")
LOOPS = (ast.For, ast.While)


class Edit(NamedTuple):
    """A small change to the learner's code."""

    slip: str
    """The kind of slip that it would mend; see `wording.py`."""
    line: int
    changes: Mapping[Any, Replacement]
    """By node. A list of statements may hold the very statement that it replaces."""


def edit(slip: str, node: Any, new: Replacement) -> Edit:
    return Edit(slip, node.lineno, {node: new})


def changed(node: Any, **fields: Any) -> Any:
    """A copy of one node, with other values for some of its fields."""
    copy = ast.AST.__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


def filled(template: str, at: Any, **holes: Any) -> Any:
    """The expression or statement in `template`, with nodes in place of some of its names.

    >>> total = ast.parse("a + b", mode="eval").body
    >>> ast.unparse(filled("len(e) - 1", total, e=total))
    'len(a + b) - 1'
    """

    def copy_of(part: Any) -> Any:
        if isinstance(part, list):
            return [*map(copy_of, part)]
        if not isinstance(part, ast.AST) or not part._fields + part._attributes:
            return part
        if isinstance(part, ast.Name) and part.id in holes:
            hole = holes[part.id]
            if isinstance(hole, str):
                return placed(ast.Name(hole, part.ctx), at)
            return hole if isinstance(part.ctx, ast.Load) else changed(hole, ctx=part.ctx)
        return placed(type(part)(**{k: copy_of(v) for k, v in ast.iter_fields(part)}), at)

    return copy_of(parsed(template))


def placed(new: Any, at: Any) -> Any:
    new.lineno = new.end_lineno = at.lineno
    new.col_offset = new.end_col_offset = 0
    return new


@cache
def parsed(template: str) -> ast.AST:
    [statement] = ast.parse(template).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def as_value(target: Any) -> Any:
    """The left side of an assignment, as an expression that reads it."""
    return changed(target, ctx=ast.Load())


def rebuilt(node: Any, enters: Callable[[Any], bool], leaves: Callable[[Any, Any], Any]) -> Any:
    """A copy of a tree, made from the leaves up.

    Only nodes for which `enters(node)` holds are copied. `leaves(node, copy)` gives what takes
    each one's place, which for a statement can be a list.
    """
    if not enters(node):
        return node
    fields: dict[str, Any] = {}
    for name, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            fields[name] = rebuilt(value, enters, leaves)
        elif value and isinstance(value, list):
            new = [rebuilt(x, enters, leaves) if isinstance(x, ast.AST) else x for x in value]
            flat = [each for x in new for each in (x if isinstance(x, list) else [x])]
            fields[name] = flat or [placed(ast.Pass(), value[0])]
    return leaves(node, changed(node, **fields))


def with_changes(
    tree: ast.stmt, changes: Mapping[Any, Replacement], parents: dict[ast.AST, ast.AST]
) -> ast.stmt:
    """The tree after an edit. What the edit doesn't touch is shared with the old tree."""
    path = {above for node in changes for above in [node, *ancestors(node, parents)]}

    def replacement(node: ast.AST, copy: ast.AST) -> Any:
        new = changes.get(node, copy)
        return [copy if each is node else each for each in new] if isinstance(new, list) else new

    new: ast.stmt = rebuilt(tree, path.__contains__, replacement)
    return new


def ancestors(node: ast.AST, parents: dict[ast.AST, ast.AST]) -> Iterator[ast.AST]:
    """From the nearest to the furthest."""
    while node in parents:
        yield (node := parents[node])


def in_order(node: ast.AST) -> Iterator[Any]:
    """A node and all below it, in the order of the text."""
    yield node
    for child in ast.iter_child_nodes(node):
        yield from in_order(child)


def called_name(node: ast.AST) -> str:
    """`sum` for `sum(x)`, `np.sum(x)` and `x.sum()`, and "" for what is not a call."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
