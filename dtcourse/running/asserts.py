"""An instructor's own test cell. It has to run beside the learner's code, so it is guarded."""

import ast
import builtins
import linecache
from contextlib import suppress
from itertools import islice
from math import inf
from typing import Any

from dtcourse.checking.attempt import Capped, Outcome, failure, quietly
from dtcourse.running.pins import Pins
from dtcourse.running.requests import Protect

PLAIN = (int, float, str, bytes, type(None))
MOST_ITEMS_PROBED, MOST_LEVELS_PROBED = 50, 3


class Guard(ast.NodeTransformer):
    """Passes each protected name through `_trusted`, and what a test compares through `_honest`."""

    def __init__(self, names: set[str], in_test: bool) -> None:
        self.names, self.in_test = names, in_test

    def visit_Name(self, node: ast.Name) -> ast.expr:
        protected = node.id in self.names and isinstance(node.ctx, ast.Load)
        return through("_trusted", node, ast.Constant(node.id)) if protected else node

    def visit_match_case(self, node: ast.match_case) -> ast.match_case:
        node.body = [self.visit(each) for each in node.body]  # a pattern can't hold a call
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        node.left, *node.comparators = map(self.probed, [node.left, *node.comparators])
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        node.func, node.args = self.visit(node.func), [*map(self.probed, node.args)]
        for keyword in node.keywords:
            keyword.value = self.probed(keyword.value)
        return node

    def probed(self, node: ast.expr) -> ast.expr:
        meant = "ANY" in ast.unparse(node)  # the instructor's own use of `mock.ANY`
        node = self.visit(node)
        leave = meant or not self.in_test or isinstance(node, ast.Starred | ast.Constant)
        return node if leave else through("_honest", node)


def through(function: str, node: ast.expr, *more: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(function, ast.Load()), [node, *more], [])
    return ast.fix_missing_locations(ast.copy_location(call, node))


def honest(value: Any, levels: int = MOST_LEVELS_PROBED) -> Any:
    """The value, unless it would agree with anything."""
    if isinstance(value, list | tuple | dict) and levels:
        items = dict.values(value) if isinstance(value, dict) else value
        for item in islice(items, MOST_ITEMS_PROBED):
            honest(item, levels - 1)
    if type(value).__module__.partition(".")[0] in ("builtins", "numpy", "pandas", "scipy"):
        return value
    for too_good in (lambda: value == object(), lambda: value < -inf, lambda: value > inf):
        agrees = False
        with suppress(Exception):
            agrees = too_good() is True
        if agrees:
            raise AssertionError("This value agrees with everything.")
    return value


class Tests:
    """Runs tests in the learner's namespace, with the instructor's meaning of each function."""

    def __init__(self, namespace: dict[str, Any], pins: Pins) -> None:
        self.namespace, self.pins = namespace, pins
        self.names: set[str] = set()
        self.trusted: dict[str, Any] = dict(vars(builtins))
        self.impostors: dict[str, Any] = {}
        """During a test, what the learner has put under the protected names."""

    def protect(self, request: Protect) -> None:
        self.names = set(request.names)
        for statement in request.imports:
            with suppress(Exception), quietly(Capped(0)):
                exec(statement, self.trusted)
        for root, *attributes in (chain.split(".") for chain in request.chains):
            self.pins.pin_chain(self.trusted.get(root), attributes)
        self.pins.leave_alone(request.patched)
        self.pins.pin_entries(vars(builtins), {"_trusted": self.meaning, "_honest": honest})

    def meaning(self, value: Any, name: str) -> Any:
        return self.trusted[name] if self.impostors.get(name, self) is value else value

    def guarded(self, node: ast.stmt, in_test: bool) -> ast.stmt:
        guarded: ast.stmt = Guard(self.names, in_test).visit(node) if self.names else node
        return guarded

    def trust_changes(self, before: dict[str, Any]) -> None:
        """Take as the instructor's what their own cell has just defined."""
        for name in self.names & self.namespace.keys():
            if self.namespace[name] is not before.get(name):
                self.trusted[name] = self.namespace[name]
                self.pins.pin(self.trusted[name])

    def run(self, source: str) -> Outcome:
        """The failure or, as nbgrader reads partial credit from it, the last value."""
        before, filename = dict(self.namespace), f"<test {len(linecache.cache)}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        for name in ("_trusted", "_honest"):
            self.namespace.pop(name, None)
        self.impostors = {
            name: before[name]
            for name in self.names & before.keys() & self.trusted.keys()
            if not isinstance(before[name], PLAIN)
        }
        last = None
        try:
            with quietly(Capped(0)):
                for node in ast.parse(source).body:
                    self.pins.restore()
                    last = self.value_of(self.guarded(node, in_test=True), filename)
                return {"last": "None" if source.rstrip().endswith(";") else repr(last)[:40]}
        except BaseException as error:
            return failure(error)
        finally:
            self.impostors = {}
            self.trust_changes(before)

    def value_of(self, node: ast.stmt, filename: str) -> Any:
        if isinstance(node, ast.Expr):
            return eval(compile(ast.Expression(node.value), filename, "eval"), self.namespace)
        return exec(compile(ast.Module([node], []), filename, "exec"), self.namespace)
