"""Stopping a learner's loop that would never end."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter, process_time
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any

SECONDS_A_CASE = 3
TOO_LONG = "ran for too long, and was stopped. Is there an endless loop?"
SECONDS_TO_LOCATE = 0.05
LOOK_EVERY, LONGEST_PAUSE = 0.05, 1
WAITING = 10
"""Time in which the code sleeps, or waits for a busy machine, counts this many times less."""


class Endless(BaseException):
    """Passes through `except Exception`. `line` is in `code`, and the code kept returning to it."""

    def __init__(self, seconds: float, code: CodeType, line: int) -> None:
        self.seconds, self.code, self.line = seconds, code, line


class Patience:
    """Raises Endless in code that has `on_line` as its trace function, once its time is up.

    It first watches a little longer, to find the head of the outermost loop that still turns.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds, self.cpu, self.elapsed = seconds, process_time(), 0.0
        self.due = perf_counter() + LOOK_EVERY
        self.head: tuple[int, int, CodeType] | None = None
        """The least depth of calls, and the first line at that depth, since the time was up."""

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if (now := perf_counter()) > self.due and event == "line":
            if self.head is None and not self.is_spent(now):
                self.due = now + LOOK_EVERY
            else:
                self.locate(frame, now)
        return self.on_line

    def is_spent(self, now: float) -> bool:
        """One long pause counts for little, since the whole program may have been suspended."""
        self.elapsed += min(now - self.due + LOOK_EVERY, LONGEST_PAUSE)
        return max(process_time() - self.cpu, self.elapsed / WAITING) >= self.seconds

    def locate(self, frame: FrameType, now: float) -> None:
        here = len([*walk_stack(frame)]), frame.f_lineno
        if self.head is None:
            self.due = now
        if self.head is None or here < self.head[:2]:
            self.head = *here, frame.f_code
            return
        watched = (now - self.due) / SECONDS_TO_LOCATE
        # At its head, a loop is outside any `try` in its body.
        if watched > (1 if here == self.head[:2] else 4):
            raise Endless(self.seconds, self.head[2], self.head[1])


class TooManyCalls(BaseException):
    """Passes through whatever exceptions the learner's code catches."""


@contextmanager
def limit_calls(name: str, most: int = 2000) -> Iterator[None]:
    """Raise RuntimeError once the function of this name is called more than `most` times."""
    calls, before = iter(range(most)), sys.getprofile()

    def count(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name == name and next(calls, None) is None:
            raise TooManyCalls

    sys.setprofile(count)
    try:
        yield
    except TooManyCalls:  # raised afresh, since the line that it interrupted is not to blame
        raise RuntimeError(f"A loop calls {name} again and again, and never ends.") from None
    finally:
        sys.setprofile(before)
