"""A student kit: the lesson's checks as data, and the part of this package that it needs."""

import re
from importlib.metadata import requires
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from dtcourse.autograder.outline import Outline
from dtcourse.checking.code import Code
from dtcourse.checking.kit import Kit
from dtcourse.checking.questions import ByHand, Written
from dtcourse.errors import Problem
from dtcourse.learner.cells import find
from dtcourse.teach.course import Course

PACKAGE = Path(__file__).parents[1]
ALWAYS = [
    "__init__.py",
    "checking/*.py",
    "datasets/*.py",
    "datasets/tables/*.csv",
    "errors.py",
    "learner/__init__.py",
    "learner/cells.py",
    "trees/*.py",
]
IF_USED = ["plots", "explorers"]
LIBRARIES = "charset|ipy|jupyterlab|matplotlib|numpy|pandas|pillow|python-calamine|scikit"
FEWEST_TABLES, MOST_TABLES = 200, 1000
README = """\
Unzip this whole folder, and keep its files together. Then, in the folder:

    pip install -r requirements.txt
    jupyter lab {lesson}.ipynb

Type your student id in the first code cell. Hand in {lesson}.ipynb, saved, with any file of your
own that it needs.
"""


def kit_for(course: Course, outline: Outline, before: Kit | None) -> Kit:
    """A student who joins after the first release keeps the tables that their id drew then."""
    kit = Kit(f"{course.from_secret(f'ids {outline.name}'):x}", {})
    for place, student in enumerate(course.roster.students.values()):
        number = before.table_number(student.id) if before else place
        kit.enrolled.update({kit.digest(each): number for each in student.ids})
    for item in outline.items:
        for name in [item.name] if item.written else [name for name, _ in item.checks]:
            try:
                exercise = find(name)
            except LookupError:
                if item.written:
                    continue  # the instructor's own, which has no hints
                raise Problem(f"{item.grade_id} checks {name}, which the course lacks.") from None
            if name not in kit.exercises:
                kit.exercises[name] = as_data(exercise, course, before)
    return kit


def as_data(exercise: Any, course: Course, before: Kit | None) -> dict[str, Any]:
    data: dict[str, Any] = {"hints": exercise.hints}
    if isinstance(exercise, Code):
        fields = {name: getattr(exercise.visible, name) for name in exercise.visible.__match_args__}
        return data | {"check": fields | {"known": exercise.visible.known()}}
    if isinstance(exercise, ByHand):
        kept = before and before.exercises.get(exercise.name, {}).get("tables")
        size = max(FEWEST_TABLES, min(len(course.roster.students) or MOST_TABLES, MOST_TABLES))
        data["tables"] = kept or exercise.pool(course.from_secret("tables"), size)
    return data if isinstance(exercise, Written) else data | {"form": exercise.form}


def kit_zip(outline: Outline, files: dict[str, bytes]) -> bytes:
    code = "\n".join(cell["source"] for cell in outline.cells if cell["cell_type"] == "code")
    package = {path.relative_to(PACKAGE.parent).as_posix(): path for path in package_files(code)}
    needs = [each for each in requires("dtcourse") or [] if re.match(LIBRARIES, each)]
    more = {name: path.read_bytes() for name, path in package.items()}
    more["requirements.txt"] = "\n".join([*needs, ""]).encode()
    more["README.txt"] = README.format(lesson=outline.name).encode()
    return zipped({f"{outline.name}/{name}": content for name, content in (more | files).items()})


def package_files(code: str) -> list[Path]:
    """Only what is listed above can get in. Of the figures and explorers, only what is imported."""
    optional = {
        p: p.read_text(encoding="utf-8") for f in IF_USED for p in PACKAGE.glob(f"{f}/*.py")
    }
    chosen = {PACKAGE / folder / "__init__.py" for folder in IF_USED}
    explorers = set(re.findall(r"\w+_explorer\b", code))
    chosen |= {p for p, text in optional.items() if explorers & {*re.findall(r"def (\w+)", text)}}
    while True:
        text = "\n".join([code, *(optional[path] for path in chosen)])
        if not (more := {path for path in optional.keys() - chosen if is_imported(path, text)}):
            return sorted([*chosen, *(path for each in ALWAYS for path in PACKAGE.glob(each))])
        chosen |= more


def is_imported(module: Path, code: str) -> bool:
    before = rf"dtcourse\.{module.parent.name}(\.| import (\([^)]*|.*)\b)"
    return bool(re.search(rf"{before}{module.stem}\b", code))


def zipped(files: dict[str, bytes]) -> bytes:
    """Files that start with #! can be run."""
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
            mode = 0o100755 if content.startswith(b"#!") else 0o100644
            archive.getinfo(name).external_attr = mode << 16
    return buffer.getvalue()
