"""What grading found for each student, beyond the marks that the gradebook holds."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from dtcourse.autograder.marking import Mark
from dtcourse.teach.course import Course, read_stored, store
from dtcourse.teach.senders import Origin, Sender


@dataclass(frozen=True)
class Record:
    """`records/<lesson>/<student>.json`. It is written last, once the gradebook has the marks."""

    student: str
    origin: Origin
    authors: list[str]
    file_notes: list[str]
    doubtful: bool
    """Whether the choice of file needs the instructor's eye."""
    notebook: str = ""
    """The digest of the notebook; empty if none could be read."""
    graded_with: str = ""
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    typed_id: str = ""
    table_owner: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    """By grade_id, a digest of the answer's text."""
    revised: list[str] = field(default_factory=list)
    """The answers that have changed since the first submission."""

    @property
    def auto_score(self) -> float:
        return sum(mark.score or 0 for mark in self.marks)


def folder_of(course: Course, lesson: str) -> Path:
    return course.root / "records" / lesson


def save_record(course: Course, lesson: str, record: Record) -> None:
    store(folder_of(course, lesson) / f"{record.student}.json", asdict(record))


def read_records(course: Course, lesson: str) -> dict[str, Record]:
    def record(origin: dict[str, Any], marks: list[dict[str, Any]], **rest: Any) -> Record:
        came = Origin(Sender(**origin.pop("sender")), **origin)
        return Record(origin=came, marks=[Mark(**each) for each in marks], **rest)

    paths = sorted(folder_of(course, lesson).glob("[!.]*.json"))
    return {each.student: each for each in (read_stored(path, record) for path in paths)}
