"""Telling a sweep from a recount by counting work, so that no machine's speed matters.

A step is a line of the learner's Python, an element of an array that is made or sliced, or an item
of a list that is counted. The check travels as the source of one function, so all its parts are
inside it.
"""

from typing import Any

import numpy as np


def with_work_counted(answer: Any, x: Any, codes: Any, n_classes: int, count_work: bool) -> Any:
    """Where count_work is True, your function is also run on 50 rows and on 400, and what is
    compared is how its number of steps grows."""
    import sys

    result = answer(x, codes, n_classes)
    if not count_work or result is None:
        return result
    names, steps, limit = getattr(answer, "__globals__", {}), 0, np.inf

    class TooMuch(BaseException):
        """Stops a recount early, whatever exceptions the answer catches."""

    def spend(amount: int) -> None:
        nonlocal steps
        steps += amount
        if steps > limit:
            raise TooMuch

    class Counted(np.ndarray):
        def __array_finalize__(self, parent: Any) -> None:
            spend(self.size)

        def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False) -> Any:
            return counted(array) if array.ndim else np.asarray(array)[()]

    def counted(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(counted, value))
        return value.view(Counted) if type(value) is np.ndarray else value

    class CountedNumPy:
        """The answer's `np` for a while, since `np.asarray` and `np.eye` give plain arrays."""

        def __getattr__(self, name: str) -> Any:
            def function(*args: Any, **options: Any) -> Any:
                spend(sum(len(each) for each in args if isinstance(each, list)))
                return counted(found(*args, **options))

            found = getattr(np, name)
            return function if callable(found) and not isinstance(found, type | np.ufunc) else found

    def on_line(frame: Any, event: str, arg: Any) -> Any:
        if frame.f_globals is not names:
            return None
        spend(1)
        return on_line

    def on_builtin(frame: Any, event: str, function: Any) -> None:
        if event == "c_call" and function.__qualname__ in ("list.count", "tuple.count"):
            spend(len(function.__self__))
        elif event == "c_call" and function.__name__ == "_count_elements":  # inside a Counter
            spend(getattr(frame.f_locals.get("iterable"), "__len__", int)())

    def steps_for(n: int) -> int:
        nonlocal steps
        rng, steps = np.random.default_rng(0), 0
        column, labels = counted(rng.permutation(n) / 2), counted(rng.integers(3, size=n))
        answer(column, labels, 3)
        return steps

    tracer, profiler = sys.gettrace(), sys.getprofile()
    swapped = {name: value for name, value in names.items() if value is np}
    try:
        names.update(dict.fromkeys(swapped, CountedNumPy()))
        sys.settrace(on_line)
        sys.setprofile(on_builtin)
        # Eight times the rows: 8 times the steps for n, about 12 for n log n, and 64 for n².
        limit = 14.5 * steps_for(50)
        steps_for(400)
    except TooMuch:
        return "work that grows like n squared"
    finally:
        sys.setprofile(profiler)
        sys.settrace(tracer)
        names.update(swapped)
    return "work that grows like n, or n log n"
