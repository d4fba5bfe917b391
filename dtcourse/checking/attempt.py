"""Calling a learner's answer, in the learner's own process, and recording what happened.

The record is plain data, so the judge can sit in another process. It has one of these keys:

    value      what came back, encoded
    error      the name of an exception, with `text` and `line`
    blank      the name of a function that is still the stub
    changed    the position of an argument that the answer altered
    delegated  the name of a library function that did the work
"""

import io
import json
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from dtcourse.checking.values import Plain, decode, encode

Outcome = dict[str, Any]
LIBRARIES = ("sklearn", *(f"dtcourse.{x}" for x in ("trees", "plots", "explorers", "exercises")))


class Capped(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit

    def write(self, text: str) -> int:
        super().write(text[: max(0, self.limit - self.tell())])
        return len(text)


def compiled(source: str | None) -> Any:
    """The function that this source defines. It can use `np`, and must import all else itself."""
    if source is None:
        return None
    namespace: dict[str, Any] = {"__name__": "check", "np": np}
    exec("from __future__ import annotations\n" + source, namespace)
    return [*namespace.values()][-1]


def attempt(answer: Any, args: Plain, call: Any = None, allowed: Any = ("*",)) -> Outcome:
    """Try `answer(*args)`, or `call(answer, *args)`, on fresh copies of the encoded arguments."""
    given, printed = decode(args), Capped(600)
    try:
        with quietly(printed), watching_libraries(answer, allowed) as used:
            outcome = {"value": encode(call(answer, *given) if call else answer(*given))}
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # even an answer that calls exit() gets a reply
        outcome = failure(error)
    if used:
        return {"delegated": used[0]}
    for position, (before, after) in enumerate(zip(args, given, strict=True)):
        if "value" in outcome and changed(before, after):
            return {"changed": position, "now": encode(after)}
    return outcome | {"printed": printed.getvalue()} if printed.tell() else outcome


def changed(before: Plain, after: Any) -> bool:
    if isinstance(after, np.random.Generator):
        return False
    now = encode(after)
    return now != before and json.dumps(now) != json.dumps(before)  # NaN differs from itself


@contextmanager
def quietly(printed: Capped) -> Iterator[None]:
    """nbgrader takes anything on stderr, even a harmless warning, for a failure."""
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def failure(error: BaseException) -> Outcome:
    """An exception, and the last line of the learner's that it passed through."""
    frames = [each for each in traceback.walk_tb(error.__traceback__) if is_learners(each[0])]
    line, function = "", ""
    if frames:
        frame, number = frames[-1]
        function = frame.f_code.co_qualname.partition(".")[0]
        source = linecache.getline(frame.f_code.co_filename, number).strip()
        cell = "its cell" if function == "<module>" else f"the cell that defines {function}"
        line = f"line {number} of {cell}:\n    {source}"
    if isinstance(error, NotImplementedError) and not error.args:
        return {"blank": function}
    return {"error": type(error).__name__, "text": str(error)[:300], "line": line}


def is_learners(frame: FrameType | None) -> bool:
    return frame is not None and is_learners_module(str(frame.f_globals.get("__name__")))


@cache
def is_learners_module(name: str) -> bool:
    """A notebook or a file of the learner's own: anything but Python's, ours or a library's."""
    if name.partition(".")[0] in {*sys.stdlib_module_names, "dtcourse", "check"}:
        return False
    return name == "__main__" or "-packages" not in str(
        getattr(sys.modules.get(name), "__file__", "")
    )


@contextmanager
def watching_libraries(answer: Any, allowed: Any) -> Iterator[list[str]]:
    """Lists what the learner's code calls in scikit-learn or our library, bar what is allowed."""
    used: list[str] = []
    if "*" in allowed:
        yield used
        return
    inner = getattr(answer, "func", answer)
    if str(getattr(inner, "__module__", "")).startswith(LIBRARIES):
        used.append(getattr(inner, "__name__", type(inner).__name__))

    def on_call(frame: FrameType, event: str, arg: Any) -> None:
        if str(frame.f_globals.get("__name__")).startswith(LIBRARIES) and is_learners(frame.f_back):
            name = public_name(frame)
            used.extend([] if name in allowed else [name])

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield used
    finally:
        sys.settrace(before)


def public_name(frame: FrameType) -> str:
    """The class of a method, or the name of a function, seen through scikit-learn's wrappers."""
    local = frame.f_locals
    owner = local.get("self", local.get("estimator") if frame.f_code.co_name == "wrapper" else None)
    if owner is not None:
        return type(owner).__name__
    return str(getattr(local.get("func"), "__name__", frame.f_code.co_name))


class Reach(NamedTuple):
    """The global names that an answer reads, and the namespaces in which it looks them up."""

    names: set[str]
    namespaces: list[dict[str, Any]]


def reach_of(answer: Any) -> Reach:
    """What an answer reads, itself or through the learner's other functions and classes."""
    names, namespaces = set[str](), {}
    waiting, seen = [answer], set()
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or not (callable(thing) or isinstance(thing, classmethod)):
            continue
        seen.add(id(thing))
        waiting += [getattr(thing, held, None) for held in ("__wrapped__", "func", "pyfunc")]
        if not is_learners_module(str(getattr(thing, "__module__", None) or "builtins")):
            continue
        if isinstance(thing, type):
            waiting += [*vars(thing).values(), *thing.__bases__]
        elif hasattr(thing, "__code__"):
            found = set(names_in(thing.__code__))
            names |= found
            namespaces[id(thing.__globals__)] = thing.__globals__
            waiting += [thing.__globals__.get(name) for name in found]
            with suppress(ValueError):  # a closure's cell can be empty
                waiting += [cell.cell_contents for cell in thing.__closure__ or ()]
    return Reach(names, [*namespaces.values()])


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


@contextmanager
def standing_in(answer: Any, others: dict[str, Callable[..., Any]]) -> Iterator[None]:
    """For a while, these names mean other functions wherever the answer looks them up."""
    namespaces = reach_of(answer).namespaces if others else []
    before = [{name: each[name] for name in others if name in each} for each in namespaces]
    for namespace in namespaces:
        namespace.update(others)
    try:
        yield
    finally:
        for namespace, own in zip(namespaces, before, strict=True):
            for name in others:
                namespace.pop(name, None)
            namespace.update(own)
