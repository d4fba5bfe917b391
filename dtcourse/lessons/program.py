"""What to run of a learner's notebook: its answers and all that they need, in its own order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dtcourse.lessons.matching import Match
from dtcourse.lessons.outline import Item
from dtcourse.lessons.statements import Statement, needed, valid_statements
from dtcourse.running.session import END, Step

DRAWS = re.compile(r"\b(plt|plots|sns)\.|\.(plot|hist|scatter)\b|\b(draw_\w+|plot_tree)\(")


class Line(NamedTuple):
    """A statement, and the position of its cell. The instructor's come just after a position."""

    position: int
    statement: Statement
    instructors: bool = False


@dataclass(frozen=True)
class Program:
    steps: list[Step]
    lines: list[Line | None]
    """Beside the steps. None where a step only names a place."""

    @property
    def imports(self) -> str:
        return "".join(step.source for step in self.steps if "import " in step.source)

    def bound_after(self, place: str) -> set[str]:
        start = next(i for i, step in enumerate(self.steps) if place in step.places)
        later = [line for line in self.lines[start:] if line and not line.instructors]
        return {name for line in later for name in line.statement.binds}


def program_for(match: Match, with_figures: bool) -> Program:
    lines = sorted([*learners_lines(match), *setup_lines(match)], key=lambda line: line.position)
    shown = {i for i in range(len(match.found)) if with_figures and needs_showing(match, i)}
    anyway = {
        i
        for i, (position, statement, instructors) in enumerate(lines)
        if (not statement.binds if instructors else position in shown)
    }
    kept = needed([line.statement for line in lines], tested_names(match), anyway)
    last_of = {line.position: i for i, line in enumerate(lines)}
    entries: list[tuple[float, Step, Line | None]] = [
        (at, Step(statement.source, (), at in shown, last_of[at] == i), lines[i])
        for i, (at, statement, _) in enumerate(lines)
        if i in kept
    ]
    tests = [item for item in match.outline.items if not item.written]
    entries += [
        (place_of(match, item) + 0.5, Step(places=(item.grade_id,)), None) for item in tests
    ]
    entries.append((len(match.found) + 1, Step(places=(END,)), None))
    entries.sort(key=lambda entry: entry[0])
    return Program([step for _, step, _ in entries], [line for _, _, line in entries])


def learners_lines(match: Match) -> Iterator[Line]:
    """Without a stub that would undo an answer given elsewhere, or an untouched locked cell."""
    roles, answering = match.outline.roles, match.answering
    as_text = {position for positions in answering.values() for position in positions}
    for position, found in enumerate(match.found):
        locked = (
            found.untouched and found.index is not None and roles[found.index] in ("test", "setup")
        )
        if not locked and (found.is_code or position in as_text):
            for statement in found.statements:
                if not (statement.is_stub and statement.binds & answering.keys()):
                    yield Line(position, statement)


def setup_lines(match: Match) -> Iterator[Line]:
    """The instructor's, wherever the learner has that cell, and at the top too if it is astray."""
    answers = match.outline.answers
    for index, role in enumerate(match.outline.roles):
        if role == "setup":
            copies = match.copies.get(index, [])
            later = [at for name, at in match.answering.items() if answers[name] > index]
            astray = not copies or any(at[0] < copies[0] for at in later)
            for position in [-1] * astray + copies:
                statements = valid_statements(match.outline.cells[index]["source"])
                yield from (Line(position, each, instructors=True) for each in statements)


def tested_names(match: Match) -> set[str]:
    names = {"student_id"}
    for item in match.outline.items:
        names.update(name for name, _ in item.checks)
        names.update(
            name for statement in valid_statements(item.asserts) for name in statement.reads
        )
    return names


def place_of(match: Match, item: Item) -> int:
    """A test runs after its last copy, and never before the last copy of its answer cell."""
    above = [index for index in match.outline.answers.values() if index < item.index]
    answer = match.outline.answers.get(item.name, max(above, default=item.index))
    if item.index not in match.copies or answer not in match.copies:
        answers = match.answering.get(item.name, [len(match.found)])
        return max([*match.copies.get(item.index, []), *answers])
    return max(match.copies[item.index] + match.copies[answer])


def needs_showing(match: Match, position: int) -> bool:
    """Whether a marker would want to see this cell's output, and the notebook hasn't kept it."""
    found = match.found[position]
    if found.untouched or not found.is_code or found.cell.get("outputs"):
        return False
    role = None if found.index is None else match.outline.roles[found.index]
    return role == "written" or (
        role in (None, "other") and bool(DRAWS.search(found.cell["source"]))
    )
