"""The learner's own copy of the lessons."""

import os
from pathlib import Path

from dtcourse.errors import Problem
from dtcourse.lessons import originals
from dtcourse.notebooks import write_whole

USUAL_NAME = "my-course"


def is_course(folder: Path) -> bool:
    """Whether it holds most of the lessons. A student's kit holds one."""
    return 2 * sum((folder / each.name).exists() for each in originals()) > len(originals())


def course_around() -> Path | None:
    """The copy that the working folder is, holds or lies in."""
    above = [Path(*[".."] * n) for n in range(1, len(Path.cwd().parents) + 1)]
    if not is_course(Path()) and Path(USUAL_NAME).is_dir():
        return Path(USUAL_NAME)
    return next(filter(is_course, [Path(), *above]), None)


def own_folder() -> Path:
    """Where a running notebook finds the learner's other lessons."""
    return course_around() or Path()


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons that the folder lacks, and return them."""
    missing = [each for each in originals() if not os.path.lexists(folder / each.name)]
    try:
        for lesson in missing:
            write_whole(folder / lesson.name, lesson.read_bytes())
    except OSError as error:
        raise Problem(f"The lessons can't be copied to {folder}: {error.strerror}.") from None
    return missing
