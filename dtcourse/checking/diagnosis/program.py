"""An answer as a program of its own: its definitions, and all that they use of the notebook."""

import __future__

import ast
import dis
import inspect
import json
import sys
from collections.abc import Container, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from dtcourse.checking.attempt import is_learners_module
from dtcourse.checking.cell_text import CellText, cell_of
from dtcourse.checking.diagnosis.syntax import Edit, in_order, is_docstring, with_changes
from dtcourse.checking.values import encode

HARMLESS = set(
    """__future__ _bisect _collections _functools _heapq _operator bisect builtins collections copy
    dataclasses decimal dtcourse fractions functools heapq itertools math numbers numpy operator
    pandas random scipy sklearn statistics sys time typing warnings""".split()
)
"""Packages that reach the world outside only in ways that `sandbox.py` stops or undoes."""
MOST_NODES = 5_000
MOST_BYTES = 500_000
"""Of a variable of the notebook's, which each run of the program gets a copy of."""


class CannotCopy(Exception):
    """The answer has no source, or uses something that a copy would share with the notebook."""


@dataclass(frozen=True, eq=False)
class Program:
    name: str
    cell: CellText
    definitions: dict[str, ast.stmt]
    """The learner's functions and classes, each after those that it uses."""
    own: frozenset[str]
    """Those that may be at fault: in the answer's cell, and not the answer to another exercise."""
    shared: dict[str, Any] = field(default_factory=dict)
    """Modules, and their functions."""
    variables: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def nodes(self) -> list[Any]:
        """Every node of its own definitions."""
        own = [tree for name, tree in self.definitions.items() if name in self.own]
        return [node for tree in reversed(own) for node in in_order(tree)]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def text(self) -> str:
        """Its own code in a standard spelling, without comments or docstrings."""
        docstrings: dict[Any, Any] = {node: [] for node in self.nodes if is_docstring(node)}
        plain = self.after(Edit("", 0, docstrings))
        return "\n".join(ast.unparse(plain.definitions[name]) for name in sorted(self.own))

    def after(self, edit: Edit) -> "Program":
        trees = self.definitions.items()
        new = {name: with_changes(tree, edit.changes, self.parents) for name, tree in trees}
        return replace(self, definitions=new)


def program_of(answer: Any, name: str, settled: Container[str]) -> Program:
    """`settled` are the names of other exercises, whose answers are not at fault."""
    definitions: dict[str, ast.stmt] = {}
    files: dict[str, str] = {}
    shared: dict[str, Any] = {}
    variables: dict[str, Any] = {}

    def take(name: str, thing: Any) -> None:
        if name in files or name in shared or name in variables:
            return
        if (function := learners_function(thing)) is None:
            (shared if is_shared(thing) else variables)[name] = thing
            return
        files[name] = function.__code__.co_filename
        tree = definition_of(inspect.unwrap(thing), function.__code__)
        outer = function.__globals__ | inspect.getclosurevars(function).nonlocals  # type: ignore[operator]
        for used in sorted(outer.keys() & names_read(tree)):
            take(used, outer[used])
        definitions[name] = tree

    take(name, answer)
    if name not in definitions:
        raise CannotCopy
    own = {each for each in files if files[each] == files[name] and each not in settled}
    copies = {each: plain_copy(value) for each, value in variables.items()}
    return Program(name, cell_of(files[name]), definitions, frozenset(own), shared, copies)


def learners_function(thing: Any) -> FunctionType | None:
    """The function itself or, of a class, a method, if the learner wrote it."""
    if not callable(thing):
        return None
    for each in vars(thing).values() if isinstance(thing, type) else [inspect.unwrap(thing)]:
        if isinstance(each, FunctionType) and is_learners_module(str(each.__module__)):
            return each
    return None


def definition_of(thing: Any, code: CodeType) -> ast.stmt:
    """The statement that made a function or a class, of which `code` is a part."""
    try:
        tree = ast.parse("".join(cell_of(code.co_filename).lines))
    except (SyntaxError, ValueError):
        raise CannotCopy from None
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if name == thing.__name__:
                first = min(each.lineno for each in [node, *node.decorator_list])
            case ast.Assign([ast.Name()], ast.Lambda()) if thing.__name__ == "<lambda>":
                first = node.lineno
            case _:
                continue
        if first <= code.co_firstlineno <= (node.end_lineno or first):
            return with_harmless_imports(node)
    raise CannotCopy


def with_harmless_imports(definition: ast.stmt) -> ast.stmt:
    for count, node in enumerate(ast.walk(definition)):
        modules = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        modules += [str(node.module)] if isinstance(node, ast.ImportFrom) else []
        if count > MOST_NODES or not all(map(is_harmless, modules)):
            raise CannotCopy
    return definition


def is_harmless(module: str) -> bool:
    draws = module.startswith(("dtcourse.plots", "dtcourse.explorers", "dtcourse.learner"))
    return module.partition(".")[0] in HARMLESS and not draws


def is_shared(thing: Any) -> bool:
    """Whether it is a harmless module, or a function of one. Any other such thing is refused."""
    if not (isinstance(thing, ModuleType) or callable(thing)):
        return False
    if isinstance(thing, partial):
        raise CannotCopy  # it holds a function of the notebook's, which would not be copied
    if isinstance(thing, ModuleType):
        module = thing.__name__
    elif isinstance(getattr(thing, "__self__", None), ModuleType | None):
        module = getattr(thing, "__module__", None) or type(thing).__module__
    else:
        raise CannotCopy  # a method, such as `log.append`, of something in the notebook
    if not is_harmless(module):
        raise CannotCopy
    return True


def plain_copy(value: Any) -> Any:
    """A copy of a variable that holds only data."""
    if sys.getsizeof(value) > MOST_BYTES or getattr(value, "nbytes", 0) > MOST_BYTES:
        raise CannotCopy
    try:
        text = json.dumps(encode(deepcopy(value)))
    except Exception:
        raise CannotCopy from None
    if '{"opaque"' in text or len(text) > MOST_BYTES:
        raise CannotCopy
    return deepcopy(value)


def compiled(definition: ast.stmt) -> CodeType:
    """Annotations are left unevaluated, so that they need no imports."""
    module = ast.Module([definition], [])
    return compile(module, "<copy>", "exec", __future__.annotations.compiler_flag, True)


def names_read(definition: ast.stmt) -> set[str]:
    """The global names that a definition looks up."""

    def within(code: CodeType) -> Iterator[str]:
        for step in dis.get_instructions(code):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield step.argval
            elif isinstance(step.argval, CodeType):
                yield from within(step.argval)

    return set(within(compiled(definition))) - {"__name__", "display"}
