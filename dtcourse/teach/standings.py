"""Where each student stands in a lesson: the gradebook's marks, with what grading found."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from dtcourse.lessons.kit import Kit, read_kit
from dtcourse.lessons.marking import STOPPED, Mark
from dtcourse.lessons.outline import Item, Outline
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
    out_of, found = sum(item.points for item in outline.items), []
    users = Counter(
        kit.table_number(r.table_owner)
        for r in records.values()
        if r.marks and r.student == r.authors[0]
    )
    for student in sorted({*course.roster.students, *records, *entries}):
        record = records.get(student)
        name = course.roster.name_of(student) or (record.origin.sender.name if record else "")
        if student not in entries and not record or (record and not record.authors):
            found.append(Standing(student, name, "missing", out_of))
        elif record and not record.notebook:
            found.append(
                Standing(student, name, "unreadable", out_of, record, [], record.file_notes)
            )
        else:
            marks = {mark.name: mark for mark in record.marks} if record else {}
            authors = [
                entries[each]
                for each in [student, *(record.authors if record else [])]
                if each in entries
            ]
            lines = [Line(i, shared(i.name, authors), marks.get(i.name)) for i in outline.items]
            worries = [*concerns(record, lines, course, kit, users)] if record else []
            found.append(Standing(student, name, "graded", out_of, record, lines, worries))
    return found


def shared(name: str, authors: list[dict[str, Entry]]) -> Entry:
    """A group's answer is marked once, under any member. A member's own hand mark comes first."""
    entries = [each[name] for each in authors] or [Entry(None, None, None, "")]
    return next((each for each in entries if each.by_hand is not None), entries[0])


def concerns(
    record: Record, lines: list[Line], course: Course, kit: Kit, users: Counter[int]
) -> Iterator[str]:
    yield from record.file_notes if record.doubtful else []
    if course.roster.students and record.origin.sender.system == "folders":
        yield from [] if record.student in course.roster.students else ["Not on the roster."]
    by_hand = [m for m in record.marks if "tables" in kit.exercises.get(m.name, {})]
    if record.typed_id not in ("", record.table_owner):
        whose = course.roster.with_id(record.typed_id)
        theirs = (
            "another student's"
            if whose
            else "not on the roster"
            if kit.enrolled
            else "a classmate's"
        )
        yield f"Typed the id {record.typed_id}, which is {theirs}. Marked against their own tables."
    elif not record.typed_id and any(mark.state == "wrong" for mark in by_hand):
        yield "Typed no id. Marked against their own tables."
    elif users[kit.table_number(record.table_owner)] > 1:
        yield f"Typed the id {record.typed_id}, as did someone else."
    for line in lines:
        if line.mark and line.mark.mistake == STOPPED:
            yield line.mark.summary
        elif line.mark and line.mark.state == "unplaced" and line.entry.score is None:
            yield f"{line.item.name}: {line.mark.summary}"
