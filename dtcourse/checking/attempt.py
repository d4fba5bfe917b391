"""Calling a learner's answer, in the learner's own process, and recording what happened.

The record is plain data, so the judge can sit in another process. It has one of these keys:

    value      what came back, encoded
    error      the name of an exception, with `text`
    endless    the seconds after which it was stopped
    blank      the name of a function that is still the stub
    changed    the position of an argument that the answer altered
    delegated  the name of a library function that did the work

With `error` and `endless` come `line`, the place in words, and `number`, that line's in its cell.
"""

import io
import json
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
    suppress,
)
from functools import cache
from math import inf
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from dtcourse.checking.cell_text import cell_of
from dtcourse.checking.endless import Endless, Patience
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


def attempts(
    answer: Any, inputs: Iterable[Plain], call: Any, allowed: Any, seconds: float
) -> Iterator[Outcome]:
    """The outcome on each input. One that never ends stands for the rest too."""
    outcome: Outcome = {}
    for args in inputs:
        if "endless" not in outcome:
            outcome = attempt(answer, args, call, allowed, seconds)
        yield outcome


def attempt(
    answer: Any, args: Plain, call: Any = None, allowed: Any = ("*",), seconds: float = inf
) -> Outcome:
    """Try an answer in silence, for no longer than `seconds`, and see what libraries it calls."""
    printed, used = Capped(600), list[str]()
    with quietly(printed):
        outcome = outcome_of(answer, args, call, watching(answer, allowed, seconds, used))
    if used:
        return {"delegated": used[0]}
    return outcome | {"printed": printed.getvalue()} if printed.tell() else outcome


def outcome_of(answer: Any, args: Plain, call: Any, watch: AbstractContextManager[Any]) -> Outcome:
    """Try `answer(*args)`, or `call(answer, *args)`, on fresh copies of the encoded arguments."""
    given = decode(args)
    try:
        with watch:
            outcome = {"value": encode(call(answer, *given) if call else answer(*given))}
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # even an answer that calls exit() gets a reply
        return failure(error)
    for position, (before, after) in enumerate(zip(args, given, strict=True)):
        if was_changed(before, after):
            return {"changed": position, "now": encode(after)}
    return outcome


def was_changed(before: Plain, after: Any) -> bool:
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
    """An exception, and the last line that it passed through in the cell where it set out."""
    if isinstance(error, Endless):
        return {"endless": error.seconds} | place_of(error.code, error.line)
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code, line) for frame, line in frames if is_learners(frame)]
    if isinstance(error, NotImplementedError) and not error.args:
        return {"blank": places[-1][0].co_qualname.partition(".")[0] if places else ""}
    places = [each for each in places if each[0].co_name != "<module>"] or places
    own = [(code, line) for code, line in places if code.co_filename == places[0][0].co_filename]
    place = place_of(*own[-1]) if own else {"line": ""}
    return {"error": type(error).__name__, "text": str(error)[:300]} | place


def place_of(code: CodeType, line: int) -> Outcome:
    function = code.co_qualname.partition(".")[0]
    cell = "its cell" if function == "<module>" else f"the cell that defines {function}"
    number, text = cell_of(code.co_filename).line(line)
    return {"line": f"line {number} of {cell}:\n    {text}", "number": number}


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
def watching(answer: Any, allowed: Any, seconds: float, used: list[str]) -> Iterator[None]:
    """Ends the learner's code after `seconds`, and lists in `used` the library calls that it makes.

    Those are calls of scikit-learn or of our library, other than the `allowed` ones.
    """
    if (anything := "*" in allowed) and seconds == inf:
        yield
        return
    inner = getattr(answer, "func", answer)
    if not anything and str(getattr(inner, "__module__", "")).startswith(LIBRARIES):
        used.append(getattr(inner, "__name__", type(inner).__name__))
    on_line = Patience(seconds).on_line

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        if (whose := owner_of(str(frame.f_globals.get("__name__")))) == "learner":
            return on_line
        if whose == "library" and not anything and is_learners(frame.f_back):
            name = public_name(frame)
            used.extend([] if name in allowed else [name])
        return None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)


@cache
def owner_of(module: str) -> str:
    if module.startswith(LIBRARIES):
        return "library"
    return "learner" if is_learners_module(module) else ""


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
