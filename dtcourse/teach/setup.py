"""`teach init`: a class's folder, with its own secret and its own copy of each lesson."""

import json
import secrets
from dataclasses import asdict
from pathlib import Path

from dtcourse.errors import Problem
from dtcourse.lessons import bundled
from dtcourse.notebooks import Notebook, read_notebook, write_whole
from dtcourse.teach.course import Course, store
from dtcourse.teach.gradebook import Book
from dtcourse.teach.people import Student
from dtcourse.teach.seeds import put_seed

CONFIG = """\
from dtcourse.lessons.strip import release_steps

c = get_config()  # noqa: F821
c.GenerateAssignment.preprocessors = release_steps(database=True)
"""
ID_CELL = """\
# Type your student id between the quotes, and run this cell. Your by-hand questions depend on it.
student_id = \"\""""


def init(root: Path, students: list[Student] | None, time_zone: str | None = None) -> Course:
    """Add what is missing. A new roster replaces the old one, and nothing else is ever replaced."""
    course = Course(root.resolve())
    try:
        root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"The folder {root} can't be made: {error.strerror}.") from None
    with course.locked():
        if not (root / "course.json").exists() and not (secret := root / "secret.txt").exists():
            secret.touch(0o600)
            secret.write_text(secrets.token_hex(32) + "\n", encoding="utf-8")
        for name, text in [("nbgrader_config.py", CONFIG), (".gitignore", "secret.txt\n.lock\n")]:
            if not (root / name).exists():
                write_whole(root / name, text)
        for path in sorted(bundled("solutions").glob("*.ipynb")):
            if not (source := course.notebook("source", path.stem)).exists():
                lesson = for_class(read_notebook(path), course.from_secret(f"cases {path.stem}"))
                write_whole(source, json.dumps(lesson, indent=1, ensure_ascii=False) + "\n")
        if students is not None:
            store(root / "roster.json", {"students": [asdict(each) for each in students]})
        with Book(course) as book:
            book.enrol(students or [])
        course.settings.time_zone = time_zone or course.settings.time_zone
        course.save_settings()
    return course


def for_class(lesson: Notebook, seed: int) -> Notebook:
    """With the class's own hidden cases, and a cell for the student's id."""
    put_seed(lesson, seed)
    cell = {"cell_type": "code", "id": "student_id", "metadata": {}, "source": ID_CELL}
    lesson["cells"].insert(1, cell | {"execution_count": None, "outputs": []})
    return lesson
