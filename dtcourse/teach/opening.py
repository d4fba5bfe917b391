"""What every command does first and last with a class's folder."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

from dtcourse.errors import Problem
from dtcourse.running.process import Confined, Launcher, NoConfinement, Unconfined
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.setup import add_what_is_missing
from dtcourse.teach.grades.entered_settings import sync_settings
from dtcourse.teach.migrations import migrate


@contextmanager
def opened(root: Path, say: Callable[[str], object], create: bool = False) -> Iterator[Course]:
    """The class, locked, in today's format, and with whatever was set in Formgrader taken in."""
    if not create and not (root / "course.json").exists():
        raise Problem(
            "This folder is not a class's: it has no course.json. Change to that folder, "
            "or make one with `dtcourse teach init DIR`."
        )
    course = Course(root.resolve())
    try:
        with course.locked():
            news = migrate(course)
            if create:
                add_what_is_missing(course)
            for line in news + sync_settings(course):
                say(line)
            yield course
            for line in sync_settings(course):
                say(line)
    except sqlite3.DatabaseError as error:
        raise Problem(
            f"The class's gradebook.db can't be used: {error}. It was left as it was."
        ) from None


@contextmanager
def launching(private: list[Path], unconfined: bool = False) -> Iterator[Callable[[], Launcher]]:
    """A function that gives the launcher, which starts only if someone's code has to run."""

    @cache
    def launcher() -> Launcher:
        try:
            started = Unconfined() if unconfined else Confined(private)
            return stack.enter_context(closing(started)).proved()
        except NoConfinement as why:
            raise Problem(
                f"Students' code can't be confined here: {why}. It needs Linux 5.13 or later, with "
                "Landlock and libseccomp. `dtcourse teach grade LESSON --unconfined` runs it with "
                "all your own rights."
            ) from None

    with ExitStack() as stack:
        yield launcher
