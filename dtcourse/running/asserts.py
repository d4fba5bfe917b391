"""An instructor's own test cell. It has to run beside the learner's code, so it is guarded."""

import ast
from contextlib import suppress
from math import inf
from typing import Any

from dtcourse.checking.attempt import Capped, Outcome, quietly


class Guard(ast.NodeTransformer):
    """Passes the value of every name and call through `honest`."""

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.guarded(node) if isinstance(node.ctx, ast.Load) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return self.guarded(node)

    def guarded(self, node: ast.expr) -> ast.expr:
        return ast.Call(ast.Name("_honest", ast.Load()), [node], [])


def honest(value: Any) -> Any:
    """The value, unless it would agree with anything."""
    if isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            honest(item)
    for too_good in (lambda: value == object(), lambda: value < -inf, lambda: value > inf):
        agrees = False
        with suppress(Exception):
            agrees = too_good() is True
        if agrees:
            raise AssertionError("This value agrees with everything.")
    return value


def run_asserts(source: str, names: dict[str, Any]) -> Outcome:
    """The name of the exception or, as nbgrader reads partial credit from it, the last value."""
    tree = Guard().visit(ast.parse(source))
    if isinstance(last := tree.body[-1], ast.Expr):
        tree.body[-1] = ast.Assign([ast.Name("_last", ast.Store())], last.value)
    names.update(_honest=honest, _last=None)
    try:
        with quietly(Capped(0)):
            exec(compile(ast.fix_missing_locations(tree), "<test>", "exec"), names)
            return {"last": repr(names["_last"])[:40]}
    except BaseException as error:
        return {"error": type(error).__name__}
