"""Times of handing in, and extensions, from an LMS's sheet or from a table of the instructor's."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dtcourse.errors import Problem
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.people import Student
from dtcourse.teach.course.times import in_utc
from dtcourse.teach.lms.dates import YEAR_AND_CLOCK, read_time
from dtcourse.teach.lms.grade_sheets import GradeSheet, Wanted
from dtcourse.teach.lms.rosters import open_sheet
from dtcourse.teach.submissions.attempts import read_inbox
from dtcourse.teach.submissions.counting import Submission, sort_out


def wanted_for(submission: Submission, course: Course, name: str = "") -> Wanted:
    """How to find a student's row. A group's number is none of its members'."""
    student = course.roster.students.get(submission.student) or Student(submission.student)
    student = student if student.name else replace(student, last_name=name)
    is_own = not submission.identity.is_group or bool(submission.identity.member)
    return Wanted(student, tuple(each.sender for each in reversed(submission.attempts)) * is_own)


def rows_and_submissions(course: Course, lesson: str, sheet: GradeSheet) -> dict[int, Submission]:
    everyone = sort_out(course, lesson, read_inbox(course, lesson)).by_student
    rows = sheet.rows_of([wanted_for(each, course) for each in everyone.values()])
    return {row: everyone[student] for student, row in rows.items()}


def take_times_from_sheet(course: Course, lesson: str, sheet: GradeSheet) -> bool:
    """Say whether the sheet has times. Its time is that of the last attempt in its own system."""
    if not (times := sheet.system.times(sheet.sheet)):
        return False
    own = course.settings.of(lesson)
    for row, submission in rows_and_submissions(course, lesson, sheet).items():
        sent = [each for each in submission.attempts if each.sender.system == sheet.system.name]
        if sent and times[row].handed_in:
            known = own.lms_handed_in.get(sent[-1].work, "")
            own.lms_handed_in[sent[-1].work] = max(known, times[row].handed_in)
        own.lms_extensions.pop(submission.student, None)
        if times[row].extension:
            own.lms_extensions[submission.student] = times[row].extension
    course.save_settings()
    return True


def take_times_from_file(course: Course, lesson: str, path: Path) -> Iterator[str]:
    """From a table with ids and one column of times, or Moodle's worksheet. Yields remarks."""
    sheet = GradeSheet(open_sheet(path))
    if take_times_from_sheet(course, lesson, sheet):
        return
    column, theirs = column_of_times(sheet, path), rows_and_submissions(course, lesson, sheet)
    times, unused = {}, []
    for row, person in sheet.people.items():
        if (text := sheet.cell(row, column)) in ("", "-"):
            continue
        if not (when := as_time(text, course.settings.time_zone)):
            raise Problem(
                f"{path.name}, row {row + 1}: {text!r} is no time, or could be either of two. "
                "Write it as 2027-01-15 23:59."
            )
        if row in theirs and theirs[row].attempts:
            times[theirs[row].attempts[-1].work] = when
        else:
            unused.append(person.id)
    course.settings.of(lesson).handed_in.update(times)
    course.save_settings()
    yield (
        f"Took {len(times)} times from {path.name}."
        + f" No work is known for: {', '.join(unused)}" * bool(unused)
    )


def column_of_times(sheet: GradeSheet, path: Path) -> int:
    columns = [
        j
        for j in sheet.assignments
        if any(YEAR_AND_CLOCK.match(sheet.cell(i, j)) for i in sheet.people)
    ]
    if len(columns) != 1:
        found = ", ".join(map(sheet.header_of, columns)) or "none"
        raise Problem(
            f"{path.name} needs one column of times like 2027-01-15 23:59, and has: {found}."
        )
    return columns[0]


def as_time(text: str, zone: str) -> str:
    """In UTC and in ISO form, or empty."""
    with suppress(Problem):
        return in_utc(text, zone).isoformat()
    return (read := read_time(text)) and in_utc(read, zone).isoformat()
