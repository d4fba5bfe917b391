"""The by-hand questions on paper: a page for each student, and a worked key."""

import re
from pathlib import Path
from typing import Any

from dtcourse.autograder.outline import Outline
from dtcourse.checking.questions import as_markdown
from dtcourse.errors import Problem
from dtcourse.learner.cells import find
from dtcourse.notebooks import write_whole
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.keys import read_key
from dtcourse.teach.pages.rendering import page


def write_worksheets(course: Course, lesson: str, count: int | None) -> list[Path]:
    """With each student's own tables, the same as in their notebook, or `count` numbered ones."""
    released = read_key(course, lesson)
    outline, kit = released.outline, released.kit
    enrolled = [each.id for each in course.roster.students.values() if not each.withdrawn]
    names = [name for name, data in kit.exercises.items() if "tables" in data]
    students = [f"sheet {i + 1}" for i in range(count)] if count else enrolled
    if not names:
        raise Problem(f"{lesson} has no by-hand questions.")
    if not students:
        raise Problem("The class has no roster. Give one to `init`, or ask for --count sheets.")

    def question(name: str, student: str) -> dict[str, Any]:
        table, exercise = kit.table(name, student), find(name)
        words = {"statement": statement(outline, name), "working": exercise.working(table)}
        return words | {"name": name, "table": as_markdown(table), "answer": exercise.typed(table)}

    sheets = [(s, course.roster.name_of(s), [question(n, s) for n in names]) for s in students]
    paths = [course.root / "worksheets" / f"{lesson}{part}.html" for part in ("", "-key")]
    for path, key in zip(paths, (False, True), strict=True):
        write_whole(path, page("worksheets", lesson=lesson, sheets=sheets, key=key))
    return paths


def statement(outline: Outline, name: str) -> str:
    return re.sub(r"\bType\b", "Write", outline.statement_of(name))
