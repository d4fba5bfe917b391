"""Telling a sweep from a recount by counting work, so that no machine's speed matters.

The answer is run on 50 rows and on 400. Eight times the rows take 8 times the steps if the work
grows like n, about 12 times for n log n, and 64 times for n². Three watchers count the steps:

    CountedArray   each element of an array that is made or sliced
    CountedNumPy   each item that a NumPy function must read, which its result would not show
    on_line        each line of the learner's Python; with on_builtin, each item of a counted list

The check travels in a student kit as the source of one function, so all its parts are inside it.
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
    learners_names = getattr(answer, "__globals__", {})

    # The meter.

    class OverLimit(BaseException):
        """Stops a recount early, whatever exceptions the answer catches."""

    class Meter:
        steps, limit = 0, np.inf

    def spend(steps: int) -> None:
        Meter.steps += steps
        if Meter.steps > Meter.limit:
            raise OverLimit

    # Work inside NumPy.

    class CountedArray(np.ndarray):
        """Whatever is sliced or computed from one of these is another, and pays for its size."""

        def __array_finalize__(self, parent: Any) -> None:
            spend(self.size)

        def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False) -> Any:
            return counted(array) if array.ndim else np.asarray(array)[()]

    def counted(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(counted, value))
        return value.view(CountedArray) if type(value) is np.ndarray else value

    class CountedNumPy:
        """Stands in for the learner's `np`, since `np.asarray` and `np.eye` give plain arrays."""

        def __getattr__(self, name: str) -> Any:
            real = getattr(np, name)
            if not callable(real) or isinstance(real, type | np.ufunc):
                return real
            read_in_full: Any = (list, np.ndarray) if name in ("bincount", "sum") else list

            def function(*args: Any, **options: Any) -> Any:
                read = [each for each in args if isinstance(each, read_in_full)]
                spend(sum(len(each) if isinstance(each, list) else each.size for each in read))
                return counted(real(*args, **options))

            return function

    # Work in Python.

    def on_line(frame: Any, event: str, arg: Any) -> Any:
        if frame.f_globals is not learners_names:
            return None
        spend(1)
        return on_line

    def on_builtin(frame: Any, event: str, function: Any) -> None:
        if event == "c_call" and function.__qualname__ in ("list.count", "tuple.count"):
            spend(len(function.__self__))
        elif event == "c_call" and function.__name__ == "_count_elements":  # inside a Counter
            spend(getattr(frame.f_locals.get("iterable"), "__len__", int)())

    # The two runs.

    def steps_on(n_rows: int) -> int:
        """One run with the watchers in place, which leaves everything as it was."""
        rng, Meter.steps = np.random.default_rng(0), 0
        tracer, profiler = sys.gettrace(), sys.getprofile()
        names_of_numpy = [name for name, value in learners_names.items() if value is np]
        try:
            learners_names.update(dict.fromkeys(names_of_numpy, CountedNumPy()))
            sys.settrace(on_line)
            sys.setprofile(on_builtin)
            answer(counted(rng.permutation(n_rows) / 2), counted(rng.integers(3, size=n_rows)), 3)
        finally:
            sys.setprofile(profiler)
            sys.settrace(tracer)
            learners_names.update(dict.fromkeys(names_of_numpy, np))
        return Meter.steps

    Meter.limit = 14.5 * steps_on(50)
    try:
        steps_on(400)
    except OverLimit:
        return "work that grows like n squared"
    return "work that grows like n, or n log n"
