"""A student kit: the lesson's checks as data, and the part of this package that it needs."""

import json
import re
from dataclasses import replace
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from dtcourse.autograder.outline import Outline
from dtcourse.checking.code import Code
from dtcourse.checking.questions import ByHand, Written
from dtcourse.errors import Problem
from dtcourse.learner.cells import find
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.keys import Key, answers_of, exercises_in
from dtcourse.teach.course.people import Roster
from dtcourse.teach.course.storage import zipped

PACKAGE = Path(__file__).parents[2]
ALWAYS = [
    "__init__.py",
    "checking/**/*.py",
    "datasets/*.py",
    "datasets/tables/*.csv",
    "errors.py",
    "explorers/*.js",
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


def with_exercises(key: Key, course: Course, update_checks: bool = False) -> Key:
    """The key, with the data of any exercise and the table of any student that it lacks.

    What it has already stays, unless `update_checks`. Even then, tables stay.
    """
    public, private = dict(key.public), dict(key.private)
    seeds = [call for item in key.outline.items for call in item.checks]
    for place, name in enumerate(exercises_in(key.outline)):
        try:
            exercise = find(name)
        except LookupError:
            if name in public or name not in dict(seeds):
                continue  # an instructor's own written answer has no hints
            raise Problem(f"A test cell checks {name}, which the course lacks.") from None
        if name not in public or update_checks:
            public[name] = public_data(exercise, course, public.get(name, {"stride": place}))
            private.pop(name, None)
        if isinstance(exercise, Code):
            hidden = dict(private.get(name, {}).get("hidden", {}))
            for seed in {s for each, s in seeds if each == name and s is not None}:
                hidden[str(seed)] = hidden.get(str(seed)) or exercise.hidden(seed).cases
            private[name] = {"hidden": hidden}
        elif name not in private and not isinstance(exercise, Written):
            private[name] = answers_of(exercise, public[name].get("tables", []))
    data = json.loads(json.dumps({"public": public, "private": private}))  # as it will be read
    return replace(key, enrolled=enrolment(key, course.roster), **data)


def enrolment(key: Key, roster: Roster) -> dict[str, int]:
    """The first release deals the tables out. After it, each id keeps the one it drew then."""
    kit, is_first = key.kit, not key.earlier and not key.public
    if not roster.is_complete:
        return key.enrolled
    return key.enrolled | {
        kit.digest(each): place if is_first else kit.table_number(each)
        for place, student in enumerate(roster.students.values())
        for each in student.ids
    }


def public_data(exercise: Any, course: Course, before: dict[str, Any]) -> dict[str, Any]:
    """What a kit holds of an exercise."""
    data: dict[str, Any] = {"hints": exercise.hints}
    if isinstance(exercise, Code):
        return data | {"check": exercise.visible.as_data()}
    if isinstance(exercise, ByHand):
        size = max(FEWEST_TABLES, min(len(course.roster.students) or MOST_TABLES, MOST_TABLES))
        data["tables"] = before.get("tables") or exercise.pool(course.from_secret("tables"), size)
        data["stride"] = before["stride"]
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
