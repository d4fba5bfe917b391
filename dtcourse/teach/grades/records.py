"""What the autograder found for each student: `records/<lesson>/<student>.json`.

A record says what it was worked out from. It is used only while all of that is still so.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dtcourse.autograder.marking import Mark
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.storage import read_stored, store


class Basis(NamedTuple):
    """All that a student's marks follow from, but for whose tables count."""

    content: str
    """Of the attempt."""
    key: str
    """The fingerprint of the lesson as released."""
    seconds: float


@dataclass(frozen=True)
class Record:
    basis: Basis
    marks: list[Mark]
    notes: list[str]
    typed_id: str
    table_owner: str
    answers: dict[str, str]
    """By grade_id, a digest of the answer's text."""
    copy_size: int
    """Of Formgrader's copy, to tell if something else has replaced that."""
    is_from_version_1: bool = False
    texts: dict[str, str] = field(default_factory=dict)
    """By grade_id, the start of the answer, for comparing students' work."""


def record_path(course: Course, lesson: str, student: str) -> Path:
    return course.root / "records" / lesson / f"{student}.json"


def save_record(course: Course, lesson: str, student: str, record: Record) -> None:
    store(record_path(course, lesson, student), vars(record), indent=None)


def read_records(course: Course, lesson: str) -> dict[str, Record]:
    def record(basis: list[Any], marks: list[dict[str, Any]], **rest: Any) -> Record:
        return Record(Basis(*basis), [Mark(**each) for each in marks], **rest)

    paths = sorted((course.root / "records" / lesson).glob("[!.]*.json"))
    return {path.stem: read_stored(path, record) for path in paths}
