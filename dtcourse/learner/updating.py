"""`learn --update`: a learner's answers and own cells, moved into the lessons as they are now."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.errors import Problem
from dtcourse.lessons import originals
from dtcourse.lessons.editions import editions_of
from dtcourse.notebooks import Cell, Notebook, digest, read_notebook, write_whole

KEPT_IN = "before-update"
TOP = -1


def outdated(folder: Path) -> Iterator[Path]:
    """The lessons of which the folder has a copy that was made from another edition."""
    for original in originals():
        with suppress(Problem):
            if edition_of(read_notebook(folder / original.name)) != edition_of(
                read_notebook(original)
            ):
                yield original


def edition_of(notebook: Notebook) -> object:
    metadata = notebook.get("metadata")
    return metadata.get("dtcourse") if isinstance(metadata, dict) else None


def update(folder: Path) -> Iterator[str]:
    """Update each outdated copy, once its old file is safe, and say what was done."""
    kept = unused_folder(folder / KEPT_IN)
    for original in outdated(folder):
        path = folder / original.name
        new = merged(original.stem, read_notebook(original), read_notebook(path))
        write_whole(kept / path.name, path.read_bytes())
        write_whole(path, json.dumps(new, indent=1, ensure_ascii=False) + "\n")
        yield f"Updated {path.name}."
    if kept.exists():
        yield f"Your files from before the update are in {kept}."


def unused_folder(parent: Path) -> Path:
    names = (f"{date.today()}{f'-{n}' * (n > 1)}" for n in count(1))
    return next(parent / name for name in names if not (parent / name).exists())


def merged(name: str, lesson: Notebook, theirs: Notebook) -> Notebook:
    """The lesson, with each cell that the learner wrote or changed at its place in it."""
    editions = editions_of(name)
    shipped = frozenset(each for texts in editions.values() for each in texts)
    match = Match(replace(Outline.of(name, lesson), earlier=shipped), theirs)
    cells, roles = [*lesson["cells"]], match.outline.roles
    below: dict[int, list[Cell]] = defaultdict(list)
    above = TOP
    for position, found in enumerate(match.found):
        at = found.index
        is_first = at is not None and match.copies[at][0] == position
        if at is None or not is_first:
            below[above] += [] if found.untouched else [as_own(found.cell, position)]
            continue
        above, was_revised = at, len(editions.get(cells[at]["id"], [])) > 1
        is_theirs = roles[at] in ("answer", "written") or (roles[at] == "other" and not was_revised)
        if found.cell["source"] == cells[at]["source"] or (is_theirs and not found.untouched):
            cells[at] = found.cell | {key: cells[at][key] for key in ("id", "metadata")}
        elif not found.untouched:
            below[at].append(as_own(found.cell, position))
    # A blank would undo an answer that was written in another cell above it.
    replaced = {match.outline.answers[each] for each in match.answering} - match.copies.keys()
    kept = [[cell] * (at not in replaced) + below[at] for at, cell in enumerate(cells)]
    return lesson | {"cells": below[TOP] + [cell for each in kept for cell in each]}


def as_own(cell: Cell, position: int) -> Cell:
    """With an id that no cell of the lesson has, and without the locks and marks of one."""
    ours = ("nbgrader", "editable", "deletable", "id")
    metadata = {key: value for key, value in cell["metadata"].items() if key not in ours}
    return cell | {"id": f"own-{digest([position, cell['source']])}", "metadata": metadata}
