"""The instructor's side of a lesson: which cells are answers, and what each test asks."""

import ast
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from dtcourse.lessons.files import Cell, Notebook, Problem, grade_id, marking_of
from dtcourse.lessons.statements import as_python, statements_of, valid_statements

Role = Literal["answer", "written", "test", "setup", "other"]


@dataclass(frozen=True)
class Item:
    """Something that carries points: a test cell, or an answer that a person marks."""

    index: int
    grade_id: str
    points: float
    section: str
    written: bool
    checks: tuple[tuple[str, int | None], ...] = ()
    """The exercise and the seed of each call of `check`."""
    asserts: str = ""
    """The rest of the test cell."""

    @property
    def name(self) -> str:
        return self.grade_id.removesuffix("_test")


@dataclass(frozen=True, eq=False)
class Outline:
    name: str
    cells: list[Cell]
    """As learners got them."""
    full: dict[str, str]
    """By grade_id, the source of a cell with its answer or its hidden tests, where known."""

    @classmethod
    def of(cls, name: str, released: Notebook, source: Notebook | None = None) -> "Outline":
        cells = released["cells"] + (source["cells"] if source else [])
        return cls(name, released["cells"], {grade_id(cell): cell["source"] for cell in cells})

    @cached_property
    def roles(self) -> list[Role]:
        return [role_of(cell) for cell in self.cells]

    @cached_property
    def items(self) -> list[Item]:
        found, section = [], ""
        for index, (cell, role) in enumerate(zip(self.cells, self.roles, strict=True)):
            if cell["cell_type"] == "markdown":
                section = [section, *re.findall(r"^## +(.*)", cell["source"], re.MULTILINE)][-1]
            if role in ("written", "test"):
                name, points = grade_id(cell), float(marking_of(cell).get("points", 0))
                test = parts_of_test(name, self.full[name]) if role == "test" else ()
                found.append(Item(index, name, points, section, role == "written", *test))
        return found

    @cached_property
    def answers(self) -> dict[str, int]:
        """For each name that an answer cell defines, the cell's position."""
        found: dict[str, int] = {}
        for index in (i for i, role in enumerate(self.roles) if role == "answer"):
            for each in valid_statements(self.cells[index]["source"]):
                found |= dict.fromkeys(() if each.is_import else each.binds, index)
        return found

    @cached_property
    def positions(self) -> dict[tuple[str, str], int]:
        """A cell's position by its grade_id, its id or its text, wherever that is unique."""
        found: dict[tuple[str, str], list[int]] = {}
        for index, cell in enumerate(self.cells):
            for key in keys_of(cell):
                found.setdefault(key, []).append(index)
        return {key: where[0] for key, where in found.items() if len(where) == 1 and key[1]}


def keys_of(cell: Cell) -> list[tuple[str, str]]:
    """What a cell can be recognised by, the surest first. Older Colab keeps the id in metadata."""
    cell_id = cell.get("id") or cell["metadata"].get("id") or ""
    return [("grade_id", grade_id(cell)), ("id", str(cell_id)), ("text", squeezed(cell["source"]))]


def squeezed(text: str) -> str:
    return " ".join(text.split())


def role_of(cell: Cell) -> Role:
    marking = marking_of(cell)
    if marking.get("task") or (marking.get("grade") and marking.get("solution")):
        return "written"
    if cell["cell_type"] != "code":
        return "other"
    if marking.get("solution") or marking.get("grade"):
        return "answer" if marking.get("solution") else "test"
    return "setup" if marking.get("locked") else "other"


def parts_of_test(name: str, source: str) -> tuple[tuple[tuple[str, int | None], ...], str]:
    """The calls of `check`, which are judged outside the learner's process, and all else."""
    if isinstance(fault := statements_of(source), str):
        raise Problem(f"The test cell {name} is not valid Python: {fault}.")
    checks, rest = [], []
    for node in ast.parse(as_python(source)).body:
        text = ast.unparse(node)
        if call := re.fullmatch(r"check\('(\w+)', \1(?:, seed=(\d+))?\)", text):
            checks.append((call[1], int(call[2]) if call[2] else None))
        else:
            rest.append(text)
    return tuple(checks), "\n".join(rest)
