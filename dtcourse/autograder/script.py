"""The cells of a run, in the notebook's own order, with each test at its place among them."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dtcourse.autograder.demonstrations import footprint, skippable
from dtcourse.autograder.matching import Found, Match
from dtcourse.autograder.outline import Item, call_of_check
from dtcourse.autograder.statements import unwrapped, valid_statements
from dtcourse.notebooks import saved_outputs
from dtcourse.running.requests import RunCell

TOP = -1


@dataclass(frozen=True)
class Step:
    """A cell to run, and its position in the learner's notebook."""

    position: int
    cell: RunCell


Script = list[Step | Item]


def script_for(match: Match, forgiving: bool = False) -> Script:
    """The notebook as it stands, with the instructor's copy of each test and read-only cell.

    A `forgiving` script also mends what is amiss: a statement that fails doesn't end its cell, a
    blank doesn't undo an answer, Markdown can answer, and a read-only cell is never missing.
    """
    tests: dict[int, list[Item]] = {}
    for item in (each for each in match.outline.items if not each.written):
        tests.setdefault(place_of(match, item), []).append(item)
    script: Script = [*stray_setup(match)] if forgiving else []
    number = 0
    for position, found in enumerate(match.found):
        number += found.is_code and bool(found.cell["source"].strip())
        before, after = cells_at(match, position, number, forgiving)
        script += [Step(position, cell) for cell in before]
        script += tests.pop(position, [])
        script += [Step(position, cell) for cell in after]
    return script + [item for items in tests.values() for item in items]


def cells_at(
    match: Match, position: int, number: int, forgiving: bool
) -> tuple[list[RunCell], list[RunCell]]:
    """What runs for one of the learner's cells, before and after any test that is placed there."""
    found = match.found[position]
    role = "other" if found.index is None else match.outline.roles[found.index]
    answers = forgiving and any(position in each for each in match.answering.values())
    own = [learners_cell(match, found, number, forgiving)] if found.is_code or answers else []
    own = [each for each in own if each.source.strip()]
    if found.index is None or role not in ("setup", "test"):
        return own, []
    given = match.outline.cells[found.index]["source"]
    own = [] if found.untouched else own
    if role == "setup":
        return [*own, RunCell(given, number, locked=True)], []
    return around_test(own[0], given) if own else ([], [])


def learners_cell(match: Match, found: Found, number: int, forgiving: bool) -> RunCell:
    role = None if found.index is None else match.outline.roles[found.index]
    for_marker = role in (None, "other", "written") and not found.untouched
    cell = RunCell(found.code, number, shown=for_marker and not saved_outputs(found.cell))
    if not forgiving:
        return cell
    answered = match.answering.keys()
    blanks = [
        i for i, each in enumerate(found.statements) if each.is_stub and each.binds & answered
    ]
    return replace(
        cell, source=unwrapped(found.code), skipped=(*blanks,), goes_on=not found.untouched
    )


def around_test(cell: RunCell, given: str) -> tuple[list[RunCell], list[RunCell]]:
    """The statements that a learner has added to a test cell, above the test and below it."""
    theirs = [each.node for each in valid_statements(cell.source)]
    instructors = {ast.dump(each.node) for each in valid_statements(given)}
    is_test = [
        ast.dump(node) in instructors or isinstance(node, ast.Assert) or bool(call_of_check(node))
        for node in theirs
    ]
    start = is_test.index(True) if any(is_test) else len(theirs)
    added = [i for i in range(len(theirs)) if not is_test[i]]

    def only(kept: list[int]) -> list[RunCell]:
        skipped = {*cell.skipped, *range(len(theirs))}.difference(kept)
        return [replace(cell, skipped=(*sorted(skipped),))] if kept else []

    return only([i for i in added if i < start]), only([i for i in added if i > start])


def stray_setup(match: Match) -> Iterator[Step]:
    """Each read-only cell that is missing, or that lies below an answer which should follow it."""
    outline = match.outline
    for index in (i for i, role in enumerate(outline.roles) if role == "setup"):
        copies = match.copies.get(index, [])
        later = [at[0] for name, at in match.answering.items() if outline.answers[name] > index]
        if not copies or any(position < copies[0] for position in later):
            yield Step(TOP, RunCell(outline.cells[index]["source"], locked=True))


def place_of(match: Match, item: Item) -> int:
    """The position of the cell after which a test runs.

    That is the test's last copy, unless a copy of its answer cell lies below that. A deleted test
    runs after its answer, or else at the end.
    """
    outline = match.outline
    above = [i for i, role in enumerate(outline.roles[: item.index]) if role == "answer"]
    answer = outline.answers.get(item.name, max(above, default=item.index))
    tests, answers = match.copies.get(item.index), match.copies.get(answer, [])
    if tests:
        return max(tests + answers)
    return max(answers + match.answering.get(item.name, []), default=len(match.found))


def without_demonstrations(script: Script, lesson: str, modules: list[str]) -> Script:
    """Without those of the course's demonstrations that can't change a mark."""
    skipped = skippable(sources_in(script), lesson, tested_in(script), modules)
    return [each for i, each in enumerate(script) if i not in skipped or isinstance(each, Item)]


def sources_in(script: Script) -> list[str]:
    return [each.cell.source if isinstance(each, Step) else each.asserts for each in script]


def tested_in(script: Script) -> set[str]:
    """The names that the tests read."""
    items = [each for each in script if isinstance(each, Item)]
    checked = {name for item in items for name, _ in item.checks}
    return checked.union(*(footprint(item.asserts).reads for item in items))
