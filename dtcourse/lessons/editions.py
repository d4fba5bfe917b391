"""A digest of every cell that a lesson has ever shipped with, to tell ours from a learner's own."""

import json
from functools import cache
from pathlib import Path

from dtcourse.notebooks import Notebook, cell_digest

Editions = dict[str, list[str]]
"""By a cell's id, the digest of each text that it has had."""
FOLDER = "digests"


@cache
def editions_of(lesson: str) -> Editions:
    return read_editions(Path(__file__).with_name(FOLDER) / f"{lesson}.json")


def read_editions(path: Path) -> Editions:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def with_edition(editions: Editions, notebook: Notebook) -> str:
    """The text of a lesson's file, with a line for each cell, once it holds this edition too."""
    new = {
        cell["id"]: [*dict.fromkeys([*editions.get(cell["id"], []), cell_digest(cell)])]
        for cell in notebook["cells"]
    }
    return json.dumps(editions | new).replace("], ", "],\n") + "\n"
