"""Self-study: a working copy of the lessons."""

import os
from contextlib import suppress
from pathlib import Path

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.errors import Problem
from dtcourse.lessons import bundled
from dtcourse.notebooks import read_notebook, write_whole


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons that the folder lacks, and return them."""
    missing = [each for each in originals() if not os.path.lexists(folder / each.name)]
    try:
        for lesson in missing:
            write_whole(folder / lesson.name, lesson.read_bytes())
    except OSError as error:
        raise Problem(f"The lessons can't be copied to {folder}: {error.strerror}.") from None
    return missing


def originals() -> list[Path]:
    return sorted(bundled("notebooks").glob("*.ipynb"))


def first_unfinished(folder: Path) -> Path:
    """The first lesson with a blank answer, or a check that last failed. Nothing is run."""
    for original in originals():
        with suppress(Problem):
            outline = Outline.of(original.stem, read_notebook(original))
            if not looks_finished(Match(outline, read_notebook(folder / original.name))):
                return folder / original.name
    return folder / originals()[-1].name


def looks_finished(match: Match) -> bool:
    tests = [match.copies.get(item.index, []) for item in match.outline.items if not item.written]
    outputs = [match.found[copies[-1]].cell.get("outputs") for copies in tests if copies]
    failing = "'output_type': 'error'" in str(outputs)
    return match.answering.keys() == match.outline.answers.keys() and not failing
