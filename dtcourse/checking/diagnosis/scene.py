"""A program together with what it did on a failing case: all that an edit is chosen from."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from types import FunctionType
from typing import Any

from dtcourse.checking.diagnosis.program import Program
from dtcourse.checking.diagnosis.syntax import (
    BLOCKS,
    LOOPS,
    Edit,
    ancestors,
    called_name,
    in_order,
    is_docstring,
)
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS, Seen, has_value

SHAPED = ("empty", "full", "ones", "zeros", "random", "indices")
ALIKE = [NUMBERS, ARRAYS | {"list"}, {"whole", "text"}, {"None", "tuple"}, {"None", "float"}]
"""Kinds of value that a learner may take for one another."""


@dataclass(frozen=True, eq=False)
class Scene:
    program: Program
    seen: Seen
    keys: list[str]
    """Those of the dictionaries in the exercise's cases."""

    @cached_property
    def words(self) -> list[str]:
        """The strings that the code might need: keys, its own, and those in docstrings."""
        texts = [x.value for x in self.program.nodes if isinstance(getattr(x, "value", 0), str)]
        helpers = [x for x in self.program.shared.values() if isinstance(x, FunctionType)]
        described = texts + [str(each.__doc__) for each in helpers]
        quoted = [word for text in described for word in re.findall(r'"(\w+)"', text)]
        return [*dict.fromkeys([*filter(str.isidentifier, texts), *quoted, *self.keys])][:12]

    @cached_property
    def statements(self) -> list[Any]:
        """Those that ran, since a repair must change one of them. One that raised comes first."""
        ran = [node for node in self.program.nodes if node in self.seen.reached]
        last = [*self.seen.reached][-1:] if "error" in self.seen.outcome else []
        return [*dict.fromkeys([*last, *ran])]

    @cached_property
    def expressions(self) -> list[Any]:
        """Those of the statements that ran, without what is only assigned to."""
        parts = (
            part
            for node in self.statements
            for part in ast.iter_child_nodes(node)
            if isinstance(part, ast.expr) and not isinstance(node, ast.FunctionDef)
        )
        every = (node for part in parts for node in in_order(part) if isinstance(node, ast.expr))
        return [node for node in every if not self.is_only_text(node)]

    @cached_property
    def values(self) -> list[Any]:
        """The expressions that stand for data, and not for a module or a function."""
        found = (node for node in self.expressions if has_value(node, self.parent(node)))
        modules = {"np", *self.program.shared}
        return [node for node in found if getattr(node, "id", "") not in modules]

    @cached_property
    def value_set(self) -> set[Any]:
        return set(self.values)

    def is_set_before(self, assignment: ast.Assign) -> bool:
        """Whether an assignment's variable has a value from an earlier line."""
        name = next(x for x in in_order(assignment) if isinstance(x, ast.Name)).id
        scopes = (self.scopes.get(each, {}) for each in self.above(assignment))
        return any(scope.get(name, assignment.lineno) < assignment.lineno for scope in scopes)

    def is_only_text(self, node: ast.AST) -> bool:
        """Whether it is part of what is printed or raised, which no result depends on."""
        return any(
            isinstance(each, ast.JoinedStr | ast.Raise)
            or is_docstring(each)
            or (isinstance(each, ast.Call) and getattr(each.func, "id", "") == "print")
            for each in [node, *self.above(node)]
        )

    def parent(self, node: ast.AST) -> Any:
        return self.program.parents[node]

    def above(self, node: ast.AST) -> list[Any]:
        return [*ancestors(node, self.program.parents)]

    def loops_around(self, node: ast.AST) -> list[Any]:
        """Within its function, from the nearest to the furthest."""
        within = takewhile(lambda each: not isinstance(each, ast.FunctionDef), self.above(node))
        return [each for each in within if isinstance(each, LOOPS)]

    def block_of(self, statement: ast.AST) -> list[Any]:
        """The statements beside this one, with itself."""
        blocks = (getattr(self.parent(statement), name, []) for name in BLOCKS)
        return next(block for block in blocks if statement in block)

    def kinds(self, thing: Any) -> set[str]:
        """Of an expression or a variable's name. Empty if it never had a value."""
        return self.seen.kinds.get(thing) or self.seen.kinds.get(getattr(thing, "id", 0), set())

    def may_be(self, thing: Any, kinds: set[str]) -> bool:
        return not self.kinds(thing) or bool(self.kinds(thing) & kinds)

    def has_raised(self, node: ast.AST) -> bool:
        """Whether a node is in the statement that raised an exception."""
        statement = next(x for x in [node, *self.above(node)] if isinstance(x, ast.stmt))
        return "error" in self.seen.outcome and statement is self.statements[0]

    def is_reckless(self, edit: Edit) -> bool:
        """Whether an edit could fill the memory in one call of NumPy, which nothing can stop."""
        return any(
            self.may_nest(old, new) or (self.is_shape(old) and self.kinds(new) & ARRAYS)
            for old, new in edit.changes.items()
            if not isinstance(new, list)
        )

    def may_nest(self, old: ast.AST, new: ast.AST) -> bool:
        """Whether `new` may put a list inside itself."""
        if not (isinstance(new, ast.Name) and "list" in self.kinds(new.id)):
            return False
        around = self.above(old)
        targets = (x for each in around for x in getattr(each, "targets", []))
        is_appended = any(called_name(each) in ("append", "extend", "insert") for each in around)
        is_stored = is_appended or any(isinstance(each, ast.Subscript) for each in targets)
        return is_stored and not isinstance(around[0], ast.Attribute)

    def is_shape(self, node: ast.AST) -> bool:
        parent = self.parent(node)
        is_first = called_name(parent) in SHAPED and parent.args[:1] == [node]
        return is_first or getattr(parent, "arg", "") in ("size", "shape")

    def names_at(self, node: Any, kinds: set[str] | None = None) -> list[str]:
        """The variables that could be read there. Those that nothing reads come first."""
        scopes = [x for x in self.above(node) if x in self.scopes]
        bound = (pair for scope in scopes for pair in self.scopes[scope].items())
        names = {name: None for name, line in bound if line <= node.end_lineno}
        fitting = [name for name in names if kinds is None or self.may_be(name, kinds)]
        return sorted(fitting, key=self.read.__contains__)

    def names_like(self, thing: Any, node: Any) -> list[str]:
        """The variables at `node` that hold the same kind of value as an expression or a name."""
        if not (kinds := self.kinds(thing)) or self.has_raised(node):
            return self.names_at(node)
        return self.names_at(node, kinds.union(*(each for each in ALIKE if each & kinds)))

    @cached_property
    def read(self) -> set[str]:
        names = (node for node in self.program.nodes if isinstance(node, ast.Name))
        return {node.id for node in names if isinstance(node.ctx, ast.Load)}

    @cached_property
    def scopes(self) -> dict[ast.AST, dict[str, int]]:
        """For each function and comprehension, the line on which it first sets each variable."""
        found: dict[ast.AST, dict[str, int]] = {}
        for node in self.program.nodes:
            match node:
                case ast.arg(name) | ast.Name(name, ast.Store()) if name not in ("_", "self"):
                    for scope in self.above(node):
                        if isinstance(scope, ast.FunctionDef | ast.Lambda) or hasattr(
                            scope, "generators"
                        ):
                            line = node.lineno if isinstance(scope, ast.FunctionDef) else 0
                            found.setdefault(scope, {}).setdefault(name, line)
                            break
        return found
