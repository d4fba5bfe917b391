"""How much sooner an explorer shows a move than `@interact` would.

    python -m benchmarks.explorers [--repeats N] [NAME ...]

Both times run from a control's move to the new picture's bytes. Ours is a real move, with the
remembered frames dropped. The other lays out and draws the same picture whole, on a figure that
already exists, so it leaves out the making of a figure that `@interact` would also pay for.
"""

import argparse
import platform
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

from dtcourse.explorers import Explorer, all_explorers

TARGET = 3
STOPS = 4


@dataclass(frozen=True)
class Timing:
    """An explorer's median seconds for a move, each way."""

    name: str
    ours: float
    from_scratch: float

    @property
    def ratio(self) -> float:
        return self.from_scratch / self.ours


def seconds(work: Callable[[], Any]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def moves(explorer: Explorer) -> Iterator[Callable[[], None]]:
    """Each control goes to stops spread over its range. Its options may follow other controls."""
    for control in explorer.controls.values():
        for stop in range(STOPS):
            if not hasattr(control, "options"):
                yield partial(setattr, control, "value", not control.value)
            elif (n := len(control.options)) > 1:
                index = round(stop * (n - 1) / (STOPS - 1))
                yield partial(setattr, control, "index", (index + (index == control.index)) % n)


def time_explorer(name: str, repeats: int) -> Timing:
    """Each repeat has a new explorer, so that no background is left from the last."""
    ours, from_scratch = [], []
    for _ in range(repeats):
        explorer = all_explorers()[name]()
        explorer.redraw_from_scratch()  # to load the fonts and the encoder
        for move in moves(explorer):
            explorer.forget()
            ours.append(seconds(move))
            from_scratch.append(seconds(explorer.redraw_from_scratch))
    return Timing(name, median(ours), median(from_scratch))


def report(timings: list[Timing]) -> Iterator[str]:
    yield "| Explorer | A move (ms) | Redrawn whole (ms) | Times faster |"
    yield "|---|--:|--:|--:|"
    for each in timings:
        times = f"{1000 * each.ours:.0f} | {1000 * each.from_scratch:.0f}"
        yield f"| `{each.name}` | {times} | {each.ratio:.1f} |"
    ratios = [each.ratio for each in timings]
    yield f"| **Median** | | | **{median(ratios):.1f}** |"
    met = "met" if median(ratios) >= TARGET and min(ratios) >= 1 else "missed"
    yield f"\nThe target, {TARGET} times faster at the median and none slower, is {met}."
    yield f"Python {platform.python_version()} on {platform.system()} {platform.machine()}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="the explorers to time (all)")
    parser.add_argument("--repeats", type=int, default=3, help="tours of the controls (3)")
    options, known = parser.parse_args(), sorted(all_explorers())
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no {min(unknown)}; the explorers are {', '.join(known)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    timings = [time_explorer(name, options.repeats) for name in options.names or known]
    print("\n".join(report(timings)))


if __name__ == "__main__":
    main()
