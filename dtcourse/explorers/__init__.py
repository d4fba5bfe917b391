"""Pictures that move with their controls.

An explorer is a public function whose name ends in `_explorer`, in a module of this package that
is named for its subject. It can be called with no arguments, and returns an `Explorer`. Import it
from here: `from dtcourse.explorers import threshold_explorer`.
"""

from collections.abc import Callable, Iterator
from importlib import import_module
from pkgutil import iter_modules

from dtcourse.explorers.base import Explorer
from dtcourse.explorers.controls import choice, slider, toggle
from dtcourse.explorers.fallback import Fallback

__all__ = ["Explorer", "Fallback", "all_explorers", "choice", "slider", "toggle"]


def all_explorers() -> dict[str, Callable[..., Explorer]]:
    """Every explorer, by name."""
    return dict(_discover())


def _discover() -> Iterator[tuple[str, Callable[..., Explorer]]]:
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        for name, value in vars(module).items():
            if name.endswith("_explorer") and not name.startswith("_"):
                yield name, value


def __getattr__(name: str) -> Callable[..., Explorer]:
    for found, explorer in _discover() if name.endswith("_explorer") else ():
        if found == name:
            return explorer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
