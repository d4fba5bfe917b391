"""An LMS's own grade sheet: which row is whose, and which column is the lesson's."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from dateutil import parser

from dtcourse.errors import Problem
from dtcourse.teach.people import Roster, Student, letters
from dtcourse.teach.rosters import HEADERS, columns_for, participant_numbers, people_in, text_at
from dtcourse.teach.standings import Standing

if TYPE_CHECKING:
    from dtcourse.datasets.sheets import Sheet

AMOUNT = r"\d+(?:[.,]\d+)?"
ASSIGNMENT = {
    "Canvas": re.compile(r"(?P<title>.*) \(\d+\)"),
    "Blackboard": re.compile(rf"(?P<title>.*) \[[^:\]]*: (?P<most>{AMOUNT})[^\]]*\] *\|\d+"),
    "Brightspace": re.compile(
        rf"(?P<title>.*) Points Grade(?: <.*MaxPoints:(?P<most>{AMOUNT}).*)?"
    ),
}
CALCULATED = re.compile(r"(weighted )?total", re.IGNORECASE)
KEPT = ("EX", "N/A")
"""Canvas's marks for excused and not assigned."""


@dataclass(frozen=True)
class GradeSheet:
    sheet: Sheet
    lesson: str
    wanted_column: str | None

    @cached_property
    def participants(self) -> dict[int, str]:
        return participant_numbers(self.sheet)

    @cached_property
    def people(self) -> dict[int, Student]:
        return people_in(self.sheet)

    def cells(self, column: int) -> list[str]:
        return [text_at(self.sheet.rows[row], column) for row in self.people]

    @cached_property
    def column(self) -> int:
        header = [each.strip() for each in self.sheet.header]
        if self.participants and not self.wanted_column:
            return self.moodle_maximum - 1
        titles = {j: found["title"] for j, text in enumerate(header) if (found := assignment(text))}
        titles = {j: title for j, title in titles.items() if not CALCULATED.fullmatch(title)}
        identity = {j for names in HEADERS.values() for j in columns_for(header, names)}
        choices = titles or {j: text for j, text in enumerate(header) if j not in identity}
        if wanted := self.wanted_column:
            fitting = [j for j, text in enumerate(header) if wanted in (text, titles.get(j))]
            fitting = fitting or [j for j, t in enumerate(header) if letters(wanted) in letters(t)]
        else:
            fitting = [j for j, title in choices.items() if names_lesson(title, self.lesson)]
            fitting = fitting or [j for j in choices if len(choices) == 1 and self.is_unused(j)]
        if len(fitting) != 1:
            raise Problem(
                f"Which column of the sheet is {self.lesson}'s? Name it with --column. The sheet "
                f"has: {'; '.join(choices.values()) or 'no column for grades'}."
            )
        return fitting[0]

    def is_unused(self, column: int) -> bool:
        """A sheet's only assignment may be another lesson, whose grades must not be replaced."""
        return not any(re.fullmatch(AMOUNT, each) for each in self.cells(column))

    @cached_property
    def moodle_maximum(self) -> int:
        """Its headers are translated. The maximum, the same in all rows, follows the grade."""
        for column in reversed(range(2, len(self.sheet.header))):
            if len(values := {*self.cells(column)}) == 1 and re.fullmatch(AMOUNT, min(values)):
                return column
        raise Problem("This Moodle worksheet has no maximum grade. Is the assignment on a scale?")

    @cached_property
    def maximum(self) -> str:
        """As the sheet writes it. Empty if it doesn't say."""
        if self.participants:
            return self.cells(self.moodle_maximum)[0]
        if (found := assignment(self.sheet.header[self.column])) and "most" in found.groupdict():
            return found["most"] or ""
        rows = [row for row in self.sheet.rows if row and letters(row[0]) == "pointspossible"]
        most = text_at(rows[0], self.column) if rows else ""
        return most if re.fullmatch(AMOUNT, most) else ""

    @cached_property
    def decimal_mark(self) -> str:
        cells = [self.maximum, *(cell for row in self.sheet.rows for cell in row)]
        marks = (found[1] for each in cells if (found := re.fullmatch(r" *\d+([.,])\d+ *", each)))
        return next(marks, "," if self.sheet.separator == ";" else ".")

    def out_of(self, usual: float) -> float:
        return float(self.maximum.replace(",", ".") or 0) or usual

    def rows_of(self, standings: list[Standing], roster: Roster) -> dict[str, int]:
        """Each student's row, where exactly one row is theirs and it is no one else's."""
        rows = Roster([replace(p, id=f"row {i}", other_ids=p.ids) for i, p in self.people.items()])
        found = {each.student: self.candidates(each, roster, rows) for each in standings}
        claims = [each[0] for each in found.values() if len(each) == 1]
        once = {row for row, count in Counter(claims).items() if count == 1}
        sure = {name: each[0] for name, each in found.items() if len(each) == 1 and each[0] in once}
        return {name: int(row.removeprefix("row ")) for name, row in sure.items()}

    def candidates(self, standing: Standing, roster: Roster, rows: Roster) -> list[str]:
        """By the LMS's own number where the sheet has that, then by any id, and then by name."""
        student = roster.students.get(standing.student, Student(standing.student))
        by_name = rows.named(standing.name)
        if (record := standing.record) and len(record.authors) == 1:
            sender = record.origin.sender
            if sender.system == "Moodle" and self.participants:
                return [f"row {row}" for row, key in self.participants.items() if key == sender.key]
            if (
                sender.system in ("Canvas", "Blackboard")
                and len(keyed := rows.with_id(sender.key)) == 1
            ):
                return keyed
        by_id = [*dict.fromkeys(row for each in student.ids for row in rows.with_id(each))]
        return [row for row in by_id if row in by_name] or by_id or by_name

    def handed_in(self, row: int) -> str:
        """Moodle gives the time only in its worksheet. Only English dates are read."""
        if self.participants:
            after = range(self.moodle_maximum + 1, len(self.sheet.header))
            for text in (text_at(self.sheet.rows[row], column) for column in after):
                if text == "-" or re.search(r"\d{4}.*\d:\d\d", text):
                    with suppress(ValueError):
                        return parser.parse(text).isoformat() if re.search("[a-z]", text) else ""
                    break
        return ""

    def keeps(self, row: int) -> bool:
        return text_at(self.sheet.rows[row], self.column).upper() in KEPT


def assignment(header: str) -> re.Match[str] | None:
    return next(
        filter(None, (each.fullmatch(header.strip()) for each in ASSIGNMENT.values())), None
    )


def names_lesson(title: str, lesson: str) -> bool:
    """
    >>> [names_lesson(t, "02_first_split") for t in ("The first split", "Lesson 2", "Quiz 2")]
    [True, True, False]
    """
    number, _, words = lesson.partition("_")
    by_number = (
        rf"(?i)(^|\b(lesson|trees?|dtcourse) *)0*{re.escape(number.lstrip('0') or '0')}(?!\d)"
    )
    return letters(words or lesson) in letters(title) or bool(
        number.isdigit() and re.search(by_number, title)
    )
