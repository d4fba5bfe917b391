"""nbgrader's gradebook, through its own models, many students to a transaction."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from nbgrader import api, dbutil
from sqlalchemy import create_engine, select, update

from dtcourse.teach.course import Course
from dtcourse.teach.people import Student

NO_RESPONSE = "No response."


@dataclass(frozen=True)
class Entry:
    """One student's mark for one exercise, as it now stands."""

    auto: float | None
    by_hand: float | None
    extra: float | None
    comment: str
    queued: bool = False
    """Whether formgrader lists it as needing a person."""

    @property
    def score(self) -> float | None:
        base = self.auto if self.by_hand is None else self.by_hand
        return None if base is None else base + (self.extra or 0)


@dataclass(frozen=True)
class Update:
    student: str
    scores: dict[str, float | None]
    """By grade_id."""
    blank: set[str]
    handed_in: datetime | None
    revised: set[str]


def create(path: Path) -> None:
    """nbgrader would run the `alembic` program for this, which is not always on the PATH."""
    from alembic.migration import MigrationContext  # slow to import, and needed only once
    from alembic.script import ScriptDirectory

    engine = create_engine("sqlite://")
    with engine.connect() as connection:
        api.Base.metadata.create_all(connection)
        MigrationContext.configure(connection).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
        connection.commit()
        connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
    engine.dispose()


class Book:
    def __init__(self, course: Course) -> None:
        if not (course.root / "gradebook.db").exists():
            create(course.root / "gradebook.db")
        self.gradebook = api.Gradebook(course.database)
        self.db = self.gradebook.db

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.gradebook.close()

    def enrol(self, students: Iterable[Student]) -> None:
        known = set(self.db.scalars(select(api.Student.id)))
        for each in students:
            row = {name: getattr(each, name) or None for name in ("id", "first_name", "last_name")}
            row["email"] = each.email or None
            if each.id in known:
                self.db.execute(update(api.Student), [row])
            else:
                self.db.add(api.Student(**row))
        self.db.commit()

    def rows(self, lesson: str, model: Any, *columns: Any, students: Any = None) -> Any:
        """Student, grade_id and these columns, for each of a lesson's grades or comments."""
        submission = api.SubmittedAssignment
        query = (
            select(submission.student_id, api.BaseCell.name, *columns)
            .select_from(model)
            .join(api.BaseCell, model.cell_id == api.BaseCell.id)
            .join(api.SubmittedNotebook, model.notebook_id == api.SubmittedNotebook.id)
            .join(submission, api.SubmittedNotebook.assignment_id == submission.id)
            .join(api.Assignment, submission.assignment_id == api.Assignment.id)
            .where(api.Assignment.name == lesson)
        )
        if students is not None:
            query = query.where(submission.student_id.in_(students))
        return self.db.execute(query).all()

    def entries(self, lesson: str) -> dict[str, dict[str, Entry]]:
        """By student, and by exercise."""
        comments = self.rows(lesson, api.Comment, api.Comment.manual_comment)
        said = {(student, name): text or "" for student, name, text in comments}
        grade, found = api.Grade, dict[str, dict[str, Entry]]()
        columns = grade.auto_score, grade.manual_score, grade.extra_credit, grade.needs_manual_grade
        for student, cell, auto, by_hand, extra, queued in self.rows(lesson, grade, *columns):
            name = cell.removesuffix("_test")
            entry = Entry(auto, by_hand, extra, said.get((student, name), ""), queued)
            found.setdefault(student, {})[name] = entry
        return found

    def write(self, lesson: str, updates: list[Update]) -> None:
        """All or none. Hand marks and comments stay; on a revised answer they await review."""
        by_student = {each.student: each for each in updates}
        self.add_submissions(lesson, by_student)
        grades, grade = [], api.Grade
        columns = grade.id, grade.manual_score, grade.needs_manual_grade
        for student, cell, id, by_hand, queued in self.rows(
            lesson, grade, *columns, students=by_student
        ):
            new = by_student[student]
            queued = new.scores[cell] is None if by_hand is None else queued or cell in new.revised
            grades.append({"id": id, "auto_score": new.scores[cell], "needs_manual_grade": queued})
        comments = [
            {"id": id, "auto_comment": NO_RESPONSE if cell in by_student[student].blank else None}
            for student, cell, id in self.rows(
                lesson, api.Comment, api.Comment.id, students=by_student
            )
        ]
        for model, rows in [(api.Grade, grades), (api.Comment, comments)]:
            self.db.execute(update(model), rows)
        self.db.commit()

    def add_submissions(self, lesson: str, updates: dict[str, Update]) -> None:
        """What `Gradebook.add_submission` makes, without its commit for each."""
        notebook, submission = self.gradebook.find_notebook(lesson, lesson), api.SubmittedAssignment
        ours = (
            submission.assignment_id == notebook.assignment_id,
            submission.student_id.in_(updates),
        )
        existing = dict(
            self.db.execute(select(submission.student_id, submission.id).where(*ours)).all()
        )
        enrolled = set(self.db.scalars(select(api.Student.id).where(api.Student.id.in_(updates))))
        graded = [cell.id for cell in notebook.grade_cells + notebook.task_cells]
        commented = [cell.id for cell in notebook.solution_cells + notebook.task_cells]
        for student, new in updates.items():
            when = new.handed_in and new.handed_in.replace(tzinfo=None)
            if student in existing:
                self.db.execute(update(submission), [{"id": existing[student], "timestamp": when}])
                continue
            self.db.add_all([] if student in enrolled else [api.Student(id=student)])
            made = api.SubmittedNotebook(
                notebook_id=notebook.id,
                grades=[api.Grade(cell_id=each) for each in graded],
                comments=[api.Comment(cell_id=each) for each in commented],
            )
            keys = {"assignment_id": notebook.assignment_id, "student_id": student}
            self.db.add(submission(**keys, timestamp=when, notebooks=[made]))
        self.db.flush()
