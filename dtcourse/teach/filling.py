"""Filling grades into an LMS's sheet. A grade that we didn't send is replaced only on request."""

from collections.abc import Iterator
from typing import NamedTuple

from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.settings import Column
from dtcourse.teach.grades.gradebook import open_book
from dtcourse.teach.lms.grade_sheets import GradeSheet, Wanted, names_lesson
from dtcourse.teach.pages.rendering import number

TERM = ""
"""In place of a lesson's name."""
NO_GRADE = ("", "-", "needs grading", "in progress")


class Outgoing(NamedTuple):
    who: Wanted
    score: float | None
    out_of: float
    status: str


class Filling:
    """`named` is the column that the instructor asked for, if they did."""

    def __init__(
        self,
        course: Course,
        lesson: str,
        sheet: GradeSheet,
        named: str | None,
        outgoing: list[Outgoing],
    ) -> None:
        self.course, self.lesson, self.sheet = course, lesson, sheet
        self.outgoing = {each.who.student.id: each for each in outgoing}
        self.rows = sheet.rows_of([each.who for each in outgoing])
        with open_book(course) as book:
            self.sent: dict[str, list[float | None]] = book.written(f"sent {lesson}")
            """By student, each share of the points that we ever sent. None is for an excusal."""
        self.column, self.is_named = self.choose_column(named)
        self.points = outgoing[0].out_of if lesson != TERM and outgoing else 100
        self.out_of = sheet.out_of(self.column, self.points)
        self.remarks: list[str] = []

    def choose_column(self, named: str | None) -> tuple[int, bool]:
        sheet, columns = self.sheet, self.course.settings.columns
        if named:
            return sheet.column_named(named), True
        places = {lesson: sheet.column_called(each.header) for lesson, each in columns.items()}
        if (before := places.get(self.lesson)) is not None:
            return before, columns[self.lesson].named
        if self.lesson == TERM:
            raise sheet.which_column("Which column of the sheet is for the term's total?")
        others = [each for each in self.course.lessons() if each != self.lesson]
        return sheet.column_for(self.lesson, others, [*places.values()]), False

    def share_of(self, student: str) -> float | None:
        each = self.outgoing[student]
        return None if each.score is None else each.score / (each.out_of or 1)

    def is_ours(self, student: str) -> bool:
        """Whether the student's cell holds a grade that we sent, or would send now."""
        row, shares = self.rows[student], self.sent.get(student, [])
        if (grade := self.sheet.grade(row, self.column)) is None:
            return None in shares and self.text_of(student) == self.sheet.system.excused
        known = [each for each in [*shares, self.share_of(student)] if each is not None]
        return any(abs(each * self.out_of - grade) < 0.011 for each in known)

    def text_of(self, student: str) -> str:
        return self.sheet.cell(self.rows[student], self.column).upper()

    def filled(self) -> bytes:
        """The sheet with the grades in it. What was sent, and where, is remembered."""
        sheet, header = self.sheet, self.sheet.header_of(self.column)
        graded = [s for s in self.rows if self.text_of(s).lower() not in NO_GRADE]
        ours = {s for s in graded if self.is_ours(s)}
        kept = {s for s in graded if self.text_of(s) in sheet.system.kept} - ours
        foreign = set() if self.is_named else {*graded} - ours - kept
        texts = {s: text for s in self.rows if (text := self.text_for(s))}
        self.refuse_another_assignments(foreign, ours, {*texts})
        changes = {s: text for s, text in texts.items() if s not in kept | foreign}
        self.remarks = [
            *self.remarks_on(header, changes, kept & {*texts}, foreign & {*texts}, ours)
        ]
        self.course.settings.columns[self.lesson] = Column(header, self.is_named)
        self.course.save_settings()
        with open_book(self.course) as book:
            for student in changes:
                if (share := self.share_of(student)) not in (before := self.sent.get(student, [])):
                    book.remember(f"sent {self.lesson}", student, [*before, share])
        return sheet.sheet.to_bytes({(self.rows[s], self.column): x for s, x in changes.items()})

    def refuse_another_assignments(
        self, foreign: set[str], ours: set[str], to_fill: set[str]
    ) -> None:
        """A column that we have never filled, and that has grades, may well be something else's."""
        before = self.course.settings.columns.get(self.lesson)
        was_ours = before and self.sheet.column_called(before.header) == self.column
        if self.is_named or was_ours or len(ours) > len(foreign):
            return
        title = self.sheet.assignments[self.column].title  # a sheet for one assignment has none
        grades = sum(self.sheet.grade(row, self.column) is not None for row in self.sheet.people)
        if title and (
            foreign & to_fill if names_lesson(title, self.lesson) else grades > len(ours)
        ):
            header = self.sheet.header_of(self.column)
            raise self.sheet.which_column(
                f"The column {header!r} has grades that are not from here, so it was not filled. "
                "Is it the right one?"
            )

    def text_for(self, student: str) -> str:
        if (share := self.share_of(student)) is None:
            return self.sheet.system.excused * (self.outgoing[student].status == "excused")
        return number(share * self.out_of).replace(".", self.sheet.decimal_mark)

    def remarks_on(
        self,
        header: str,
        changes: dict[str, str],
        kept: set[str],
        foreign: set[str],
        ours: set[str],
    ) -> Iterator[str]:
        yield f"Filled in {len(changes)} grade{'s' * (len(changes) != 1)} under {header!r}."
        if self.out_of != self.points:
            points, most = number(self.points), number(self.out_of)
            yield f"They are scaled from {points} to the sheet's {most}."
        taken = {*self.rows.values()}
        lists = {
            "Excused or not assigned, and left so": kept,
            f"Given another grade in the LMS, which only --column {header!r} replaces": foreign,
            "Without a grade now, so the sheet still has one that was sent before": ours
            - {*changes},
            "Without one row of their own in the sheet": [
                s
                for s, each in self.outgoing.items()
                if each.score is not None and s not in self.rows
            ],
            "In the sheet with no work here, and left as they were": [
                each.name or each.id for row, each in self.sheet.people.items() if row not in taken
            ],
        }
        yield from (f"{words}: {', '.join(sorted(who))}" for words, who in lists.items() if who)
