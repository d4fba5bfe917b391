"""Stopping a learner's loop that would never end."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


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
