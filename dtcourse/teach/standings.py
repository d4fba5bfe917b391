"""Where each student stands in a lesson: the gradebook's marks, with what grading found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from dtcourse.autograder.marking import Mark
from dtcourse.autograder.outline import Item, Outline
from dtcourse.autograder.trial import STOPPED
from dtcourse.checking.kit import Kit, read_kit
from dtcourse.teach.course import Course
from dtcourse.teach.gradebook import Book, Entry
from dtcourse.teach.records import Record, read_records


@dataclass(frozen=True)
class Line:
    """One exercise of one student's."""

    item: Item
    entry: Entry
    mark: Mark | None
    """None if nbgrader itself graded it."""


@dataclass(frozen=True)
class Standing:
    student: str
    name: str
    status: Literal["graded", "missing", "unreadable"]
    out_of: float
    record: Record | None = None
    lines: list[Line] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)
    """For the instructor's eyes only."""

    @property
    def score(self) -> float | None:
        """So far, if written answers are still to be marked."""
        return (
            sum(each.entry.score or 0 for each in self.lines) if self.status == "graded" else None
        )

    @property
    def unmarked(self) -> list[str]:
        return [each.item.name for each in self.lines if each.entry.score is None]

    @property
    def repairs(self) -> list[str]:
        return [*self.record.file_notes, *self.record.notes] if self.record else []

    @property
    def notes(self) -> list[str]:
        waiting = [f"Still to be marked: {', '.join(self.unmarked)}."] if self.unmarked else []
        return [*dict.fromkeys([*self.concerns, *self.repairs, *waiting])]


def standings(course: Course, outline: Outline) -> list[Standing]:
    with Book(course) as book:
        entries = book.entries(outline.name)
    records, kit = read_records(course, outline.name), read_kit(course.kit(outline.name))
    graded = [each for each in records.values() if each.marks and each.student == each.authors[0]]
    users = Counter(kit.table_number(each.table_owner) for each in graded)
    out_of = sum(item.points for item in outline.items)

    def standing(student: str, record: Record | None) -> Standing:
        name = course.roster.name_of(student) or (record.origin.sender.name if record else "")
        if not (record.authors if record else student in entries):
            return Standing(student, name, "missing", out_of)
        if record and not record.notebook:
            return Standing(student, name, "unreadable", out_of, record, [], record.file_notes)
        authors = [entries.get(each, {}) for each in [student, *(record.authors if record else [])]]
        lines = [line_for(item, authors, record) for item in outline.items]
        worries = (
            [*id_concerns(record, course, kit, users), *concerns(record, lines)] if record else []
        )
        return Standing(student, name, "graded", out_of, record, lines, worries)

    everyone = sorted({*course.roster.students, *records, *entries})
    return [standing(student, records.get(student)) for student in everyone]


def line_for(item: Item, authors: list[dict[str, Entry]], record: Record | None) -> Line:
    """A group's answer is marked once, under any member. A member's own hand mark comes first.

    A hand mark on an answer that has since been revised doesn't count until it is reviewed.
    """
    entries = [each[item.name] for each in authors if each] or [Entry(None, None, None, "")]
    entry = min(entries, key=lambda each: (each.by_hand is None, each.queued))
    if record is None:
        return Line(item, entry, None)
    if entry.queued and entry.by_hand is not None and item.grade_id in record.revised:
        entry = replace(entry, auto=None, by_hand=None)
    return Line(item, entry, next(mark for mark in record.marks if mark.name == item.name))


def id_concerns(record: Record, course: Course, kit: Kit, users: Counter[int]) -> Iterator[str]:
    """`users` counts the submissions that were marked against each set of tables."""
    roster, typed = course.roster, record.typed_id
    is_folder = record.origin.sender.system == "folders"
    if is_folder and roster.students and record.student not in roster.students:
        yield "Not on the roster."
    by_hand = [mark for mark in record.marks if "tables" in kit.exercises.get(mark.name, {})]
    if typed not in ("", record.table_owner):
        unknown = roster.students and not roster.with_id(typed)
        whose = "not on the roster" if unknown else "another student's"
        yield f"Typed the id {typed}, which is {whose}. Marked against their own tables."
    elif not typed and any(mark.state == "wrong" for mark in by_hand):
        yield "Typed no id. Marked against their own tables."
    elif users[kit.table_number(record.table_owner)] > 1:
        yield f"Typed the id {typed}, as did someone else."


def concerns(record: Record, lines: list[Line]) -> Iterator[str]:
    yield from record.file_notes if record.doubtful else []
    for line, mark in zip(lines, record.marks, strict=True):
        if mark.mistake == STOPPED:
            yield mark.summary
        elif mark.doubt:
            yield mark.doubt
        elif line.entry.score is None and mark.state == "unplaced":
            yield f"{mark.name}: {mark.summary}"
        elif line.entry.score is None and line.item.grade_id in record.revised:
            yield f"{mark.name} has been revised, so any earlier hand mark needs confirming."
