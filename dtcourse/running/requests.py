"""What a worker can be asked. A request travels as one line of JSON, and so does its reply."""

import json
from dataclasses import dataclass
from typing import Any, get_args

from dtcourse.checking.values import Plain


@dataclass(frozen=True)
class Protect:
    """Before any of the learner's code: remember the functions that an instructor's tests call."""

    imports: list[str]
    """The instructor's import statements."""
    chains: list[str]
    """Dotted names in the instructor's code, such as `np.testing.assert_allclose`."""
    names: list[str]
    """The global and built-in names that keep the instructor's meaning during a test."""
    patched: list[str]
    """Attributes that the instructor's own code replaces, which are therefore left alone."""


@dataclass(frozen=True)
class RunCell:
    """Run a cell. The reply is `attempt.failure` of its first error, with these further keys:

    cut_short  true if the error left statements unrun
    refused    a shell command that was not run
    outputs    what the cell showed, as a notebook saves it, if `shown`
    """

    source: str
    number: int = 0
    """Its execution count in a run from top to bottom."""
    skipped: tuple[int, ...] = ()
    """The positions of statements to pass over."""
    stopped: tuple[int, ...] = ()
    """The positions of statements that ended an earlier process. They count as errors."""
    goes_on: bool = False
    """Whether the statements after an error still run."""
    shown: bool = False
    locked: bool = False
    """Whether this is the instructor's own copy of a read-only cell."""


@dataclass(frozen=True)
class ReadValue:
    """The reply is {"value": encoded}, or {} if the name is not defined."""

    name: str


@dataclass(frozen=True)
class TraceNames:
    """The reply has `uses`, the global names that these answers read, and `definitions`.

    That has a number for each function or class among them, which changes if it is defined again,
    and 0 for an answer that is a value.
    """

    names: list[str]


@dataclass(frozen=True)
class TryAnswer:
    """Call an answer on each input. The reply is a list of outcomes; see `attempt.py`."""

    name: str
    inputs: list[Plain]
    call: str | None
    allowed: list[str]
    stand_ins: list[str]
    """Earlier answers whose calls go to the grader instead."""
    seconds: float
    """For each input."""


@dataclass(frozen=True)
class ExamineAnswer:
    """Find out why an answer failed a visible check. The reply has the fields of `Findings`."""

    check: dict[str, Any]
    outcomes: list[dict[str, Any]]
    stand_ins: list[str]
    settled: list[str]
    """The other exercises, whose answers are not at fault."""


@dataclass(frozen=True)
class RunAsserts:
    """Run an instructor's own test. The reply is its failure, or {"last": its last value}."""

    source: str


@dataclass(frozen=True)
class CallAnswer:
    """For a stand-in, in a process that has run the right answers; see `stand_ins.py`."""

    name: str
    data: Plain
    functions: list[Any]
    results: list[Plain]


Request = (
    Protect | RunCell | ReadValue | TraceNames | TryAnswer | ExamineAnswer | RunAsserts | CallAnswer
)
KINDS = {kind.__name__: kind for kind in get_args(Request)}


def as_line(request: Request) -> str:
    return json.dumps([type(request).__name__, vars(request)])


def from_line(line: bytes) -> Request:
    kind, fields = json.loads(line)
    request: Request = KINDS[kind](**fields)
    return request
