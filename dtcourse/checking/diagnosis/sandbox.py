"""Running copies of a program, with no effect on the notebook or on anything outside it."""

import ast
import gc
import io
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from functools import cache, lru_cache
from math import inf
from threading import get_ident
from time import perf_counter
from types import CodeType
from typing import Any

import numpy as np

from dtcourse.checking.attempt import Capped, Outcome, outcome_of, quietly
from dtcourse.checking.diagnosis.program import Program, compiled
from dtcourse.checking.diagnosis.syntax import LOOPS, changed
from dtcourse.checking.values import Plain

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
OUTSIDE = ("os.", "shutil.", "socket.", "subprocess.", "tempfile.", "sqlite3.", "urllib.")
"""The first words of the audit events that reach outside the process."""
LOOKING = ("os.listdir", "os.scandir")
SECONDS_A_RUN = 0.1
STEP: Any = ast.parse("__step__()").body[0]
sealed_threads: set[int] = set()


class OutOfSteps(BaseException):
    """Passes through `except Exception`."""


def refuse_effects(event: str, args: tuple[Any, ...]) -> None:
    if sealed_threads and get_ident() in sealed_threads:
        writes = event == "open" and args[2] & WRITING
        if writes or (event.startswith(OUTSIDE) and event not in LOOKING):
            raise PermissionError("A copy of an answer may not reach outside Python.")


@cache
def start_auditing() -> None:
    """Python can't remove a hook, so there is only ever one."""
    sys.addaudithook(refuse_effects)


@contextmanager
def sealed() -> Iterator[None]:
    """Nothing is printed or written, and Python's own settings and generators are put back."""
    start_auditing()
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    thresholds, depth = gc.get_threshold(), sys.getrecursionlimit()
    gc.set_threshold(*thresholds[:2], 10**6)  # a full collection would take much of the time
    sealed_threads.add(get_ident())
    try:
        with quietly(Capped(0)):
            yield
    finally:
        sealed_threads.discard(get_ident())
        gc.set_threshold(*thresholds)
        sys.setrecursionlimit(depth)
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


def opened(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """`open`, where what is written goes nowhere."""
    if set(mode) <= set("rbt"):
        return open(file, mode, *args, **options)  # noqa: PTH123
    return io.BytesIO() if "b" in mode else io.StringIO()


REPLACED = {"open": opened, "display": print} | dict.fromkeys(
    ["input", "breakpoint", "get_ipython"]
)
"""Built-in names that would reach outside the copy."""


class Sandbox:
    """Each turn of a loop, and each call of the learner's functions, uses up a step."""

    def __init__(self, call: Callable[..., Any] | None, deadline: float) -> None:
        self.call, self.deadline = call, deadline
        self.steps, self.most_steps, self.due = 0, inf, deadline
        done: dict[ast.AST, Any] = {}
        self.code_of = lru_cache(32)(lambda tree: compiled(counting_steps(tree, done)))

    def after(self, share: float) -> float:
        """The moment at which this share of the time that is left will be gone."""
        now = perf_counter()
        return now + share * (self.deadline - now)

    def step(self) -> bool:
        self.steps += 1
        if self.steps > self.most_steps or perf_counter() > self.due:
            raise OutOfSteps
        return True

    def answer_of(self, program: Program, **more: Any) -> Any:
        """A new copy of the answer, in a namespace of its own. None if there can be none."""
        names = {"__name__": "check", "__step__": self.step, "np": np, **more}
        names |= (
            REPLACED | program.shared | (deepcopy(program.variables) if program.variables else {})
        )
        self.steps, self.due = 0, self.deadline
        try:
            for name, tree in program.definitions.items():
                code: CodeType = self.code_of(tree)
                exec(code, names, made := dict[str, Any]())
                [names[name]] = made.values()
        except (Exception, OutOfSteps):
            return None
        return names[program.name]

    def run(self, answer: Any, args: Plain, most_steps: float) -> Outcome:
        self.steps, self.most_steps = 0, most_steps
        self.due = min(self.deadline, perf_counter() + SECONDS_A_RUN)
        outcome = outcome_of(answer, args, self.call, nullcontext())
        return {"endless": 0} if outcome.get("error") == OutOfSteps.__name__ else outcome


def counting_steps(node: Any, done: dict[ast.AST, Any]) -> Any:
    """A copy in which each loop and function calls `__step__`. `done` has those made before."""
    if node not in done:
        fields: dict[str, Any] = {}
        for name, value in ast.iter_fields(node):
            if isinstance(value, ast.AST):
                fields[name] = counting_steps(value, done)
            elif isinstance(value, list):
                parts = (counting_steps(x, done) if isinstance(x, ast.AST) else x for x in value)
                fields[name] = [*parts]
        if isinstance(node, (*LOOPS, ast.FunctionDef)):
            fields["body"].insert(0, STEP)
        elif isinstance(node, ast.comprehension):
            fields["ifs"].insert(0, STEP.value)
        done[node] = changed(node, **fields)
    return done[node]
