"""A lesson as it was released, with all that is needed to mark it: `keys/<lesson>.json`.

The cases and the right answers are copied here as data. So an upgrade of this package changes
nothing that a class is judged by, until the instructor asks for that.
"""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from dtcourse.autograder.outline import Outline
from dtcourse.checking.judge import Case, Check
from dtcourse.checking.kit import Kit
from dtcourse.checking.questions import Between, ByHand, Quiz, Slip, Table, parts
from dtcourse.errors import Problem
from dtcourse.notebooks import Notebook, digest
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.storage import read_stored, store


@dataclass(frozen=True)
class Key:
    lesson: str
    notebook: Notebook
    """As students got it."""
    full: dict[str, str]
    """By grade_id, a cell's source with its answer or its hidden tests."""
    earlier: list[str]
    """The digests of the cells of earlier releases."""
    source: str
    """The digest of the folder in source/ that it was made from."""
    handouts: dict[str, str]
    """By path, each file's name in the class's store."""
    salt: str
    enrolled: dict[str, int]
    public: dict[str, dict[str, Any]]
    """What the kit holds of each exercise. A dropped one is kept, in case it returns."""
    private: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What it doesn't hold: hidden cases by seed, a quiz's key, or the answers to each table."""

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.lesson, self.notebook["cells"], self.full, frozenset(self.earlier))

    @cached_property
    def kit(self) -> Kit:
        names = [name for name in exercises_in(self.outline) if name in self.public]
        return Kit(self.salt, {name: self.public[name] for name in names}, self.enrolled)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever anything here could change a mark."""
        cells = [(c["source"], c["metadata"].get("nbgrader")) for c in self.notebook["cells"]]
        return digest([cells, self.full, self.handouts, self.kit.exercises, self.private])

    def hidden(self, name: str, seed: int) -> Check | None:
        if (visible := self.kit.check(name)) is None:
            return None
        cases = [Case(*each) for each in self.private[name]["hidden"][str(seed)]]
        return replace(visible, cases=cases, known=list)

    def question(self, name: str) -> ByHand | Quiz:
        """A by-hand or quiz question, as it was when it was released."""
        public, private = self.public[name], self.private[name]
        if "tables" not in public:
            return Quiz(name, private["right"], private["replies"], public["hints"])
        tables = public["tables"]
        answers = dict(zip(map(json.dumps, tables), private["answers"], strict=True))

        def solved(way: int, table: Table) -> Any:
            found = answers[json.dumps(table)][way]
            return [Between(**part) if isinstance(part, dict) else part for part in found]

        slips = [
            Slip(n, says, partial(solved, i)) for i, (n, says) in enumerate(private["slips"], 1)
        ]
        rest = partial(solved, 0), str, slips, public["hints"], private["tolerance"]
        return ByHand(name, tables[0], lambda _: None, *rest)


def exercises_in(outline: Outline) -> list[str]:
    """The names that may be the course's own exercises, in the lesson's order."""
    names = ([i.name] if i.written else [name for name, _ in i.checks] for i in outline.items)
    return [*dict.fromkeys(name for each in names for name in each)]


def answers_of(question: ByHand | Quiz, tables: list[Table]) -> dict[str, Any]:
    """What `Key.question` reads. A table's answers are the right one and then each slip's."""
    if isinstance(question, Quiz):
        return {"right": question.right, "replies": dict(question.replies)}

    def as_data(part: Any) -> Any:
        if isinstance(part, Between):
            return {"low": float(part.low), "high": float(part.high)}
        return part if isinstance(part, str | int) else float(part)

    ways = [question.solve, *(slip.solve for slip in question.slips)]
    return {
        "tolerance": question.tolerance,
        "slips": [[slip.name, slip.message] for slip in question.slips],
        "answers": [[[*map(as_data, parts(way(table)))] for way in ways] for table in tables],
    }


def key_path(course: Course, lesson: str) -> Path:
    return course.root / "keys" / f"{lesson}.json"


def is_released(course: Course, lesson: str) -> bool:
    return key_path(course, lesson).exists()


def read_key(course: Course, lesson: str) -> Key:
    if not is_released(course, lesson):
        raise Problem(f"{lesson} is not released. Run `dtcourse teach release {lesson}`.")
    return read_stored(key_path(course, lesson), Key)


def save_key(course: Course, key: Key) -> None:
    fields = {name: getattr(key, name) for name in Key.__dataclass_fields__}
    store(key_path(course, key.lesson), fields, indent=None)
