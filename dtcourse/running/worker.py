"""The process that runs a learner's code. It answers requests, each a line of JSON.

The learner's code can change anything here, so nothing here decides a mark.
"""

import __future__

import builtins
import json
import linecache
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import ModuleType
from typing import IO, Any

import psutil

from dtcourse.checking.attempt import (
    Capped,
    Outcome,
    attempt,
    compiled,
    failure,
    names_used,
    quietly,
    standing_in,
)
from dtcourse.checking.values import encode
from dtcourse.running.asserts import run_asserts
from dtcourse.running.stand_ins import answer_call, stand_in

MOST_PRINTED = 5_000
HEARTBEAT_SECONDS = 0.5


class NoShell:
    """What `get_ipython()` gives, so that `%pip install` and `!ls` do nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


class Worker:
    """Each public method is a request. A `place` is a point in the notebook that `keep` named."""

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader, self.writer, self.last_sent = reader, writer, time.monotonic()
        sys.modules["__main__"] = self.module = ModuleType("__main__")
        self.names = vars(self.module)
        self.names.update(get_ipython=NoShell, display=print)
        self.places: dict[str, dict[str, Any]] = {}
        self.from_tests: dict[str, Any] = {}
        vars(builtins).update(input=lambda prompt="": "", breakpoint=lambda *args: None)

    def serve(self) -> None:
        for line in self.reader:
            request, *args = json.loads(line)
            self.send("reply", getattr(self, request)(*args))

    def send(self, kind: str, content: Any) -> None:
        self.writer.write(json.dumps([kind, content]).encode() + b"\n")
        self.writer.flush()
        self.last_sent = time.monotonic()

    def run(self, source: str, shown: bool, ends_cell: bool) -> Outcome:
        """Run a statement. If it is `shown`, reply with what a notebook would show below it."""
        filename, printed = f"<cell {len(linecache.cache)}>", Capped(MOST_PRINTED)
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            with quietly(printed):
                if shown:
                    from dtcourse.running.figures import figures_from  # needs IPython

                    figures = figures_from(source, filename, self.module, ends_cell)
                    return {"figures": figures, "printed": printed.getvalue()}
                lazy_annotations = __future__.annotations.compiler_flag
                exec(compile(source, filename, "exec", lazy_annotations), self.names)
        except BaseException as error:
            return failure(error)
        return {}

    def keep(self, place: str) -> None:
        self.places[place] = dict(self.names)

    def go_to(self, place: str) -> None:
        self.names.clear()
        self.names.update(self.places[place])

    def look(self, place: str, name: str) -> dict[str, Any] | None:
        """The value of a name, and the other names that it uses."""
        if name not in self.places[place]:
            return None
        self.go_to(place)
        value, uses = {"opaque": "an object that can't be read"}, []
        with suppress(Exception), quietly(Capped(0)):
            value, uses = encode(self.names[name]), sorted(names_used(self.names[name]))
        return {"value": value, "uses": uses}

    def try_on(self, place: str, name: str, how: dict[str, Any]) -> list[Outcome]:
        """The outcomes on `inputs`, with the marker answering for the functions in `stand_ins`."""
        self.go_to(place)
        call, outcomes = compiled(how["call"]), []
        ask = lru_cache(4096)(self.ask_marker)  # which also leaves an endless loop silent
        others = {each: stand_in(each, ask) for each in how["stand_ins"]}
        with standing_in(self.names, others):
            for args in how["inputs"]:
                outcomes.append(attempt(self.names[name], args, call, how["allowed"]))
                if outcomes[-1].get("error") == "MemoryError":
                    self.send("stopped", "memory")
                if time.monotonic() > self.last_sent + HEARTBEAT_SECONDS:
                    self.send("alive", None)
        return outcomes

    def ask_marker(self, call: str) -> bytes:
        self.send("call", call)
        return self.reader.readline()

    def call(self, name: str, *how: Any) -> Outcome:
        """For a stand-in, in a process that has run the instructor's answers."""
        with suppress(Exception), quietly(Capped(0)):
            return answer_call(self.names[name], *how)
        return {}

    def test(self, place: str, source: str) -> Outcome:
        """Run an instructor's own test. What it defines is there for later tests."""
        self.go_to(place)
        self.names.update(self.from_tests)
        before, outcome = dict(self.names), run_asserts(source, self.names)
        self.from_tests |= {k: v for k, v in self.names.items() if before.get(k, ...) is not v}
        return outcome


def serve_on(incoming: int, outgoing: int) -> None:
    """Talk on these file descriptors, and point the standard ones at nothing."""
    reader, writer = os.fdopen(os.dup(incoming), "rb"), os.fdopen(os.dup(outgoing), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nothing, standard)
    try:
        Worker(reader, writer).serve()
    finally:
        os._exit(0)  # without waiting for the learner's threads


def serve_parent(pid: int) -> None:
    """Talk on standard input and output, and never outlive the process at the other end."""

    def end_with_parent() -> None:
        with suppress(psutil.Error):
            psutil.Process(pid).wait()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    serve_on(0, 1)
