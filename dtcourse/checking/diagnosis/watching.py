"""Running a program once, to see which of its lines run and what values they make."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

import numpy as np

from dtcourse.checking.attempt import Outcome, was_changed
from dtcourse.checking.diagnosis.program import Program
from dtcourse.checking.diagnosis.sandbox import Sandbox
from dtcourse.checking.diagnosis.syntax import as_value, filled, is_docstring, placed, rebuilt
from dtcourse.checking.showing import show
from dtcourse.checking.values import Plain, encode

MOST_STEPS = 5_000
VALUES_A_LINE, LONGEST_VALUE, MOST_LINES = 4, 70, 16
KINDS: list[tuple[Any, str]] = [
    (bool | np.bool_, "truth"),
    (int | np.integer, "whole"),
    (float | np.floating, "float"),
    (str, "text"),
    (list | range, "list"),
    (tuple, "tuple"),
    (dict, "dict"),
    (set, "set"),
    (type(None), "None"),
]
NUMBERS, ARRAYS = {"whole", "float"}, {"array", "mask", "table"}
SEQUENCES = ARRAYS | {"list", "tuple"}
CHANGEABLE = ARRAYS | {"list", "dict"}
UNWATCHED = (ast.JoinedStr, ast.pattern, ast.arguments)


def kinds_of(value: Any) -> set[str]:
    if callable(value):
        return {"function"}
    if (dimensions := getattr(value, "ndim", 0)) in (1, 2, 3):
        holds = getattr(getattr(value, "dtype", None), "kind", "")
        shape = "table" if dimensions > 1 else "mask" if holds == "b" else "array"
        traits = {"integers": holds == "i", "series": hasattr(value, "iloc")}
        return {shape, *filter(traits.get, traits)}
    return {next((name for types, name in KINDS if isinstance(value, types)), "other")}


@dataclass
class Seen:
    """What a program did on one input."""

    outcome: Outcome = field(default_factory=dict)
    steps: int = 0
    reached: dict[ast.stmt, None] = field(default_factory=dict)
    """The statements that ran, with the latest last."""
    kinds: dict[Any, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The kinds of value of each expression, by its node, and of each variable, by its name."""
    values: dict[tuple[int, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    """By a line and what it sets: the first few values, as text."""
    ran_off_the_end: bool = False
    """Whether the answer's function ended without reaching a `return`."""
    changed_input_at: int = 0
    """The line that first changed one of the answer's arguments, if any did."""


class Watcher:
    """Its methods are called from a copy of the program, to which `watched` adds the calls."""

    def __init__(self, program: Program) -> None:
        self.program, self.seen, self.nodes = program, Seen(), list[Any]()
        self.answer = program.definitions[program.name]
        self.inputs: dict[str, tuple[Any, Plain]] = {}
        """By name, each argument of the first call, and what it was then."""

    def see(self, number: int, value: Any) -> Any:
        self.seen.kinds[self.nodes[number]] |= kinds_of(value)
        return value

    def note(self, line: int, label: str, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return value  # `np.append` is not a list's method
        self.seen.kinds[label] |= (kinds := kinds_of(value))
        if len(values := self.seen.values[line, label]) <= VALUES_A_LINE:
            values.append(briefly(value))
        self.look_at_inputs(line)
        if line == self.answer.lineno and not self.seen.reached and kinds & CHANGEABLE:
            self.inputs[label] = value, encode(value)
        return value

    def reach(self, number: int) -> None:
        self.look_at_inputs()
        self.seen.reached.pop(self.nodes[number], None)
        self.seen.reached[self.nodes[number]] = None

    def look_at_inputs(self, line: int = 0) -> None:
        """Blame `line` for any change, or else the statement that started last."""
        if self.inputs and any(was_changed(was, now) for now, was in self.inputs.values()):
            self.seen.changed_input_at = line or next(reversed(self.seen.reached)).lineno
            self.inputs.clear()

    def run_off(self) -> None:
        self.seen.ran_off_the_end = True

    def watched(self, node: Any, copy: Any) -> Any:
        self.nodes.append(node)
        number = len(self.nodes) - 1
        if isinstance(node, ast.expr) and has_value(node, self.program.parents[node]):
            return filled(f"__watcher__.see({number}, e)", node, e=copy)
        if not isinstance(node, ast.stmt) or is_docstring(node):
            return copy
        if node is self.answer and isinstance(node, ast.FunctionDef):
            copy.body.append(statement("__watcher__.run_off()", node))
        noted = with_notes(node, copy)
        if node not in self.program.parents:
            return copy
        return [statement(f"__watcher__.reach({number})", node), *noted]


def watch(program: Program, sandbox: Sandbox, args: Plain) -> Seen:
    watcher = Watcher(program)
    trees = {
        name: rebuilt(tree, lambda node: not isinstance(node, UNWATCHED), watcher.watched)
        for name, tree in program.definitions.items()
        if name in program.own
    }
    copy = replace(program, definitions=program.definitions | trees)
    outcome = sandbox.run(sandbox.answer_of(copy, __watcher__=watcher), args, MOST_STEPS)
    watcher.look_at_inputs()
    return replace(watcher.seen, outcome=outcome, steps=sandbox.steps)


def has_value(node: ast.expr, parent: ast.AST) -> bool:
    """Whether an expression can be passed through a function where it stands."""
    is_called = isinstance(parent, ast.Call) and node is parent.func
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    is_syntax = any(isinstance(each, ast.Slice | ast.Starred) for each in parts)
    return is_read and not (is_called or is_syntax or is_docstring(parent))


def statement(template: str, at: ast.AST) -> Any:
    return placed(ast.Expr(filled(template, at)), at)


def with_notes(node: ast.stmt, copy: Any) -> list[ast.stmt]:
    """A statement's copy, which also notes each value that it sets, tests or returns."""

    def noting(label: str, value: Any) -> Any:
        return filled(f"__watcher__.note({node.lineno}, {label!r}, e)", node, e=value)

    def notes(*targets: Any) -> list[ast.stmt]:
        named = [each for target in targets for each in variables_in(target)]
        return [placed(ast.Expr(noting(ast.unparse(each), as_value(each))), node) for each in named]

    match node:
        case ast.Assign(targets):
            return [copy, *notes(*targets)]
        case ast.AugAssign(target) | ast.AnnAssign(target, value=ast.expr()):
            return [copy, *notes(target)]
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if hasattr(list, method):
            return [copy, *notes(owner)]
        case ast.For(target):
            copy.body[:0] = notes(target)
        case ast.FunctionDef(args=args):
            copy.body[:0] = notes(*(filled("name", node, name=each.arg) for each in args.args))
        case ast.If() | ast.While():
            copy.test = noting("the test", copy.test)
        case ast.Return(ast.expr()):
            copy.value = noting("the result", copy.value)
    return [copy]


def variables_in(target: Any) -> list[Any]:
    """What an assignment changes: `a` and `b` for `a, b[0] = ...`."""
    match target:
        case ast.Tuple(parts) | ast.List(parts):
            return [each for part in parts for each in variables_in(part)]
        case ast.Subscript(owner) | ast.Starred(owner):
            return variables_in(owner)
        case ast.Name(name) if name not in ("_", "self"):
            return [target]
        case ast.Attribute(ast.Name()):
            return [target]
    return []


def briefly(value: Any) -> str:
    if callable(value):
        return "a function"
    if isinstance(value, np.ndarray) and value.size > 1_000:
        return f"an array of shape {value.shape}"
    return show(value, LONGEST_VALUE, digits=4).replace("np.array(", "array(")


def trace_of(program: Program, seen: Seen) -> list[str]:
    """Each line that ran, and under it the first values that it made."""
    by_line: dict[int, list[str]] = defaultdict(list)
    first_lines = {node.lineno for node in program.nodes if isinstance(node, ast.FunctionDef)}
    for (line, label), values in seen.values.items():
        if line in first_lines and len(set(values)) == 1:
            continue  # the input, which is shown already
        more = ", and so on" * (len(values) > VALUES_A_LINE)
        shown = values[:1] if len(set(values)) == 1 and not more else values[:VALUES_A_LINE]
        text = f"{label} is {', then '.join(shown)}{more}"
        by_line[line] += (
            [text] if len(text) < 90 else text.replace(", then", ",\n  then").split("\n")
        )
    trace = []
    for line in sorted(by_line)[:MOST_LINES]:
        number, code = program.cell.line(line)
        trace += [f"{number:>5}  {code[:90]}", *(f"{'':11}{text}" for text in by_line[line])]
    return trace
