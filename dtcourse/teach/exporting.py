"""`teach export`: final marks, with the late policy applied, in the forms that an LMS takes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from dtcourse.errors import Problem
from dtcourse.notebooks import write_whole
from dtcourse.teach.collecting import is_time
from dtcourse.teach.course import Course
from dtcourse.teach.grade_sheets import GradeSheet
from dtcourse.teach.grader import outline_of
from dtcourse.teach.kits import zipped
from dtcourse.teach.pages import as_csv, number
from dtcourse.teach.records import save_record
from dtcourse.teach.reports import feedback, write_reports
from dtcourse.teach.rosters import open_sheet
from dtcourse.teach.standings import Standing, standings
from dtcourse.teach.times import days_late, penalty


@dataclass(frozen=True)
class Options:
    sheet: Path | None = None
    column: str | None = None
    missing_as_zero: bool = False
    unmarked_as_zero: bool = False


@dataclass(frozen=True)
class Final:
    standing: Standing
    days_late: int | None
    penalty: float | None
    score: float | None
    """None if it must not go out yet."""

    @property
    def state(self) -> str:
        return "to be marked" if self.standing.unmarked else self.standing.status

    @property
    def late(self) -> str:
        if not self.penalty:
            return ""
        days = f"{self.days_late} day{'s' * (self.days_late != 1)}"
        left = "" if self.score is None else f" and leaves {number(self.score)}"
        return f"It was {days} late, which costs {number(self.penalty)}{left}."


@dataclass
class Export:
    files: list[Path] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def write(self, path: Path, content: str | bytes) -> None:
        write_whole(path, content)
        self.files.append(path)

    def remark(self, words: str, students: list[str]) -> None:
        self.remarks += [f"{words}: {', '.join(students)}"] if students else []


def final(course: Course, lesson: str, standing: Standing, options: Options) -> Final:
    if standing.score is None:
        zero = options.missing_as_zero and standing.status == "missing"
        return Final(standing, None, None, 0 if zero else None)
    origin = standing.record and standing.record.origin
    when, flagged = (
        (origin.when if is_time(origin.when) else "", origin.late) if origin else ("", False)
    )
    on_time = origin and origin.sender.system == "Canvas" and not flagged
    days = 0 if on_time else days_late(course.settings, lesson, standing.student, when, flagged)
    cost = penalty(course.settings, days or 0, standing.score, standing.out_of)
    waiting = standing.unmarked and not options.unmarked_as_zero
    return Final(standing, days, cost, None if waiting else standing.score - cost)


def export_lesson(course: Course, lesson: str, options: Options) -> Export:
    outline, export, folder = outline_of(course, lesson), Export(), course.root / "exports"
    found = standings(course, outline)
    if all(each.status == "missing" for each in found):
        raise Problem(f"No work on {lesson} has been graded. Run `dtcourse teach grade` first.")
    sheet = options.sheet and GradeSheet(open_sheet(options.sheet), lesson, options.column)
    rows = sheet.rows_of(found, course.roster) if sheet else {}
    if sheet and sheet.participants:
        found = [with_time(course, lesson, each, sheet, rows) for each in found]
    finals = [final(course, lesson, each, options) for each in found]
    if sheet and options.sheet:
        name = (
            options.sheet.with_suffix(".csv").name
            if sheet.sheet.is_workbook
            else options.sheet.name
        )
        export.write(folder / "to-upload" / name, filled(sheet, rows, finals, export))
    write_reports(course, outline, found)
    export.write(folder / f"{lesson}.csv", lesson_table(finals))
    export.write(folder / f"{lesson}-feedback.zip", zipped(dict(feedback_files(lesson, finals))))
    remark_on(course, finals, export)
    return export


def with_time(
    course: Course, lesson: str, standing: Standing, sheet: GradeSheet, rows: dict[str, int]
) -> Standing:
    """Kept in the student's record, so that the term's table needs no worksheet."""
    record = standing.record
    if not (record and record.student in rows and (when := sheet.handed_in(rows[record.student]))):
        return standing
    record = replace(record, origin=replace(record.origin, when=when))
    save_record(course, lesson, record)
    return replace(standing, record=record)


def filled(sheet: GradeSheet, rows: dict[str, int], finals: list[Final], export: Export) -> bytes:
    points = finals[0].standing.out_of
    scores = {each.standing.student: each.score for each in finals if each.score is not None}
    kept = [each for each in scores if each in rows and sheet.keeps(rows[each])]
    out_of = sheet.out_of(points)
    changes = {
        (rows[each], sheet.column): number(score * out_of / (points or 1)).replace(
            ".", sheet.decimal_mark
        )
        for each, score in scores.items()
        if each in rows and each not in kept
    }
    export.remarks.append(
        f"Filled in {len(changes)} grades under {sheet.sheet.header[sheet.column]!r}."
    )
    if out_of != points:
        export.remarks.append(
            f"They are scaled from {number(points)} to the sheet's {number(out_of)}."
        )
    export.remark("Excused or not assigned, and left so", kept)
    export.remark("Without one row of their own in the sheet", [s for s in scores if s not in rows])
    taken = set(rows.values())
    others = [each.name or each.id for row, each in sheet.people.items() if row not in taken]
    export.remark("In the sheet with no work here, and left as they were", others)
    return sheet.sheet.to_bytes(changes)


def remark_on(course: Course, finals: list[Final], export: Export) -> None:
    for state, words in [
        ("missing", "No work"),
        ("unreadable", "Unreadable work"),
        ("to be marked", "Written answers still to be marked"),
    ]:
        for held in (True, False):
            students = [
                f.standing.student for f in finals if (f.state, f.score is None) == (state, held)
            ]
            export.remark(f"{words}, {'so given no grade' if held else 'counted as 0'}", students)
    export.remark(
        "Late", [f"{f.standing.student} (-{number(f.penalty)})" for f in finals if f.penalty]
    )
    untimed = [f.standing.student for f in finals if f.days_late is None and f.penalty is not None]
    if course.settings.percent_a_day:
        export.remark("No time of handing in is known, so no penalty", untimed)


def lesson_table(finals: list[Final]) -> str:
    header = "student_id name status raw_score days_late penalty score max_score notes".split()
    rows = [
        [
            s.student,
            s.name,
            f.state,
            s.score,
            f.days_late,
            f.penalty,
            f.score,
            s.out_of,
            " ".join(s.notes),
        ]
        for f in finals
        for s in [f.standing]
    ]
    return as_csv(header, rows)


def feedback_files(lesson: str, finals: list[Final]) -> Iterator[tuple[str, bytes]]:
    """Named as the LMS wants them back or, where it takes none, after the student."""
    for each in finals:
        if (standing := each.standing).status != "missing":
            name = standing.record and standing.record.origin.feedback_name
            yield (
                name or f"{standing.student}.html",
                feedback(lesson, standing, each.late).encode(errors="replace"),
            )


def export_term(course: Course, options: Options) -> Export:
    """A row for each student. A total is given only once nothing of theirs is held back."""
    export, term = Export(), {}
    for lesson in course.lessons():
        if course.kit(lesson).exists():
            found = standings(course, outline_of(course, lesson))
            if any(each.status != "missing" for each in found):
                term[lesson] = {each.student: each for each in found}
    if not term:
        raise Problem("No lesson has been graded yet.")
    names = {s.student: s.name for found in term.values() for s in found.values()}
    table: dict[str, list[Final]] = {student: [] for student in sorted(names)}
    for lesson, by_student in term.items():
        out_of = next(iter(by_student.values())).out_of
        for student, finals in table.items():
            standing = by_student.get(student) or Standing(student, "", "missing", out_of)
            finals.append(final(course, lesson, standing, options))
        remark_on(course, [finals[-1] for finals in table.values()], part := Export())
        export.remarks += [f"{lesson}: {each}" for each in part.remarks]
    columns = [f"{lesson}{part}" for lesson in term for part in ("", " raw", " penalty")]
    header = ["student_id", "name", *columns, "total", "max_score", "notes"]
    rows = [
        [student, names[student], *term_row([*term], finals)] for student, finals in table.items()
    ]
    export.write(course.root / "exports" / "term.csv", as_csv(header, rows))
    return export


def term_row(lessons: list[str], finals: list[Final]) -> list[float | str | None]:
    cells = [cell for f in finals for cell in (f.score, f.standing.score, f.penalty)]
    total = None if any(f.score is None for f in finals) else sum(f.score or 0 for f in finals)
    pairs = zip(lessons, finals, strict=True)
    notes = " ".join(f"{lesson}: {f.state}." for lesson, f in pairs if f.state != "graded")
    return [*cells, total, sum(f.standing.out_of for f in finals), notes]
