"""The process that runs a learner's code. It answers the requests of `requests.py`.

The learner's code can reach anything here, so the course's own exercises are judged elsewhere.
"""

import ast
import builtins
import json
import os
import sys
import threading
import time
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import psutil

from dtcourse.checking.attempt import (
    Capped,
    Outcome,
    attempts,
    compiled,
    quietly,
    reach_of,
    standing_in,
)
from dtcourse.checking.diagnosis.examine import examine
from dtcourse.checking.judge import Check
from dtcourse.checking.values import encode
from dtcourse.running import requests
from dtcourse.running.asserts import Tests
from dtcourse.running.pins import Pins
from dtcourse.running.shell import new_shell
from dtcourse.running.stand_ins import answer_call, stand_in

HEARTBEAT_SECONDS = 0.5


class Worker:
    """Made before any of the learner's code exists, so that a server can fork it ready for use."""

    reader: IO[bytes]
    writer: IO[bytes]

    def __init__(self) -> None:
        self.shell, self.last_sent = new_shell(), time.monotonic()
        self.names: dict[str, Any] = self.shell.user_ns
        self.definitions: list[Any] = []
        """Kept alive, so that no later definition gets the id of an earlier one."""
        vars(builtins).update(input=lambda prompt="": "", breakpoint=lambda *args: None)
        self.pins = pins_on_the_checker()
        self.tests = Tests(self.names, self.pins)

    def serve(self, incoming: int, outgoing: int) -> None:
        """Talk on these file descriptors, and point the standard ones at nothing."""
        self.reader = os.fdopen(os.dup(incoming), "rb")
        self.writer = os.fdopen(os.dup(outgoing), "wb")
        nothing = os.open(os.devnull, os.O_RDWR)
        for standard in range(3):
            os.dup2(nothing, standard)
        self.folder = str(Path.cwd())
        sys.path.append(self.folder)  # last, so that no file of the learner's replaces a library
        sys.dont_write_bytecode = True  # or a module that is written twice in a second is stale
        restore = self.pins.restore
        try:
            self.send("reply", "ready")
            for line in self.reader:
                reply = self.reply_to(requests.from_line(line))
                restore()
                self.send("reply", reply)
        finally:
            os._exit(0)  # without waiting for the learner's threads

    def send(self, kind: str, content: Any) -> None:
        self.writer.write(json.dumps([kind, content]).encode() + b"\n")
        self.writer.flush()
        self.last_sent = time.monotonic()

    def reply_to(self, request: requests.Request) -> Any:
        match request:
            case requests.Protect():
                os.environ["NBGRADER_EXECUTION"] = "autograde"  # as a plain assignment expects
                return self.tests.protect(request)
            case requests.RunCell():
                return self.run_cell(request)
            case requests.ReadValue(name):
                return self.read_value(name)
            case requests.TraceNames(names):
                return self.trace_names(names)
            case requests.TryAnswer():
                return self.try_answer(request)
            case requests.ExamineAnswer():
                return self.examine_answer(request)
            case requests.RunAsserts(source):
                return self.tests.run(source)
            case requests.CallAnswer(name, data, functions, results):
                with suppress(Exception), quietly(Capped(0)):
                    return answer_call(self.names[name], data, functions, results)
                return {}

    def run_cell(self, request: requests.RunCell) -> Outcome:
        def announce(position: int, node: ast.stmt) -> ast.stmt:
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            if position or is_import:
                self.send("statement", [position, is_import])
            return self.tests.guarded(node, in_test=False) if request.locked else node

        # Python's list of the folder is stale if a file was written in the same clock tick.
        sys.path_importer_cache.pop(self.folder, None)
        before = dict(self.names) if request.locked else {}
        outcome = self.shell.run(request, announce)
        if request.locked:
            self.tests.trust_changes(before)
        return outcome

    def read_value(self, name: str) -> Outcome:
        if name not in self.names:
            return {}
        with suppress(Exception), quietly(Capped(0)):
            return {"value": encode(self.names[name])}
        return {"value": {"opaque": "an object that can't be read"}}

    def trace_names(self, names: list[str]) -> Outcome:
        uses = set[str]()
        for name in names:
            with suppress(Exception), quietly(Capped(0)):
                uses |= reach_of(self.names[name]).names
        given = {name: 0 for name in names if self.names.get(name, ...) is not ...}
        found = {n: self.names[n] for n in uses.union(names) if callable(self.names.get(n))}
        self.definitions += found.values()
        return {"uses": sorted(uses), "definitions": given | {n: id(f) for n, f in found.items()}}

    def try_answer(self, request: requests.TryAnswer) -> list[Outcome]:
        answer, call, outcomes = self.names.get(request.name), compiled(request.call), []
        with self.with_stand_ins(answer, request.stand_ins):
            for outcome in attempts(answer, request.inputs, call, request.allowed, request.seconds):
                outcomes.append(outcome)
                if outcome.get("error") == "MemoryError":
                    self.send("stopped", "memory")
                if time.monotonic() > self.last_sent + HEARTBEAT_SECONDS:
                    self.send("alive", None)
        return outcomes

    def examine_answer(self, request: requests.ExamineAnswer) -> dict[str, Any]:
        check = Check.from_data(request.check)
        with self.with_stand_ins(answer := self.names.get(check.name), request.stand_ins):
            return vars(examine(answer, check, request.outcomes, request.settled))

    def with_stand_ins(self, answer: Any, names: list[str]) -> AbstractContextManager[None]:
        ask = lru_cache(4096)(self.ask_grader)  # which also leaves an endless loop silent
        return standing_in(answer, {name: stand_in(name, ask) for name in names})

    def ask_grader(self, call: str) -> bytes:
        self.send("call", call)
        return self.reader.readline()


def pins_on_the_checker() -> Pins:
    """Python's built-in functions, and all of this package that runs tests and reports on them."""
    pins = Pins()
    pins.pin_functions_in(vars(builtins))
    for name, module in [*sys.modules.items()]:
        if name.startswith(("dtcourse.running.", "dtcourse.checking.")) and "diagnosis" not in name:
            pins.pin_module(module)
    for module, function in [(json, "dumps"), (json, "loads"), (ast, "parse"), (sys, "settrace")]:
        pins.pin_entries(vars(module), {function: vars(module)[function]})
    return pins


def serve_parent(pid: int) -> None:
    """Talk on standard input and output, and never outlive the process at the other end."""

    def end_with_parent() -> None:
        with suppress(psutil.Error):
            psutil.Process(pid).wait()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    Worker().serve(0, 1)
