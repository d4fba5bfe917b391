"""Grading one lesson's notebooks against the instructor's copy."""

import hashlib
import json
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from dtcourse.checking.judge import Check, Verdict
from dtcourse.checking.questions import ByHand
from dtcourse.exercises import lesson_of, source_of
from dtcourse.lessons.cells import find
from dtcourse.lessons.files import Problem, grade_id, read_notebook
from dtcourse.lessons.kit import read_kit
from dtcourse.lessons.marking import Judges, Mark, Marking
from dtcourse.lessons.matching import Match
from dtcourse.lessons.oracle import Oracle
from dtcourse.lessons.outline import Item, Outline
from dtcourse.lessons.program import program_for
from dtcourse.running.process import Launcher
from dtcourse.teach.course import Course


@dataclass(frozen=True)
class Graded:
    marks: list[Mark]
    notes: list[str]
    typed_id: str
    table_owner: str
    answers: dict[str, str]
    shown: dict[int, list[dict[str, Any]]]
    """By a cell's position, what its statements printed and drew."""


def outline_of(course: Course, lesson: str) -> Outline:
    released, source = (read_notebook(course.notebook(s, lesson)) for s in ("release", "source"))
    return Outline.of(lesson, released, source)


def digest_of_answer(match: Match, item: Item) -> str:
    cells = match.written_answer(item.index) if item.written else match.answering.get(item.name, [])
    text = "".join(match.found[position].cell["source"] for position in cells)
    return hashlib.sha256(text.strip().encode()).hexdigest()[:12]


class Grader:
    """All that is worked out once is worked out here, so `grade` can run in many threads."""

    def __init__(self, course: Course, lesson: str, launcher: Launcher) -> None:
        self.outline, self.kit = outline_of(course, lesson), read_kit(course.kit(lesson))
        calls = [each for item in self.outline.items for each in item.checks]
        self.exercises = {name: find(name) for name, _ in calls}
        self.checks: dict[tuple[str, int | None], Check | None] = {
            (name, None): self.kit.check(name) for name in self.exercises
        }
        self.checks |= {
            (name, seed): replace(self.exercises[name].hidden(seed), known=list)
            for name, seed in calls
            if seed is not None and self.kit.check(name)
        }
        folder = course.notebook("source", lesson).parent
        files = {each.as_posix(): folder / each for each in course.handouts(lesson)}
        self.oracle = Oracle(self.outline, launcher, files)
        self.judges = Judges(launcher, self.check, self.oracle, files)

    def check(self, name: str, seed: int | None) -> Check | None:
        return self.checks.get((name, seed))

    def fingerprint(self) -> str:
        """Changes whenever anything on the instructor's side could change a mark."""
        cells = [cell for cell in self.outline.cells if grade_id(cell)]
        facts = [(self.outline.full[grade_id(c)], c["metadata"]["nbgrader"]) for c in cells]
        modules = [source_of(each) for each in sorted({lesson_of(n) or "" for n in self.exercises})]
        digest = hashlib.sha256(json.dumps([facts, modules, self.kit.exercises]).encode())
        for path in self.judges.files.values():
            digest.update(path.read_bytes())
        return digest.hexdigest()

    def grade(self, match: Match, own: list[str], others: Container[int] = ()) -> Graded:
        """`own` are the authors' ids, and `others` the table numbers of all who handed in."""

        def judge_value(name: str, value: Any, typed_id: str) -> Verdict:
            exercise, owner = self.exercises[name], self.kit.table_owner(typed_id, own, others)
            table = self.kit.table(name, owner) if isinstance(exercise, ByHand) else None
            verdict: Verdict = exercise.judge(value, table)
            return replace(verdict, summary="") if verdict.passed else verdict

        program = program_for(match, with_figures=True)
        marking = Marking(match, program, self.judges, judge_value)
        marks = marking.marks()
        shown: dict[int, list[dict[str, Any]]] = {}
        for i, outcome in marking.session.outcomes.items():
            if (line := program.lines[i]) and program.steps[i].shown:
                shown.setdefault(line.position, []).append(outcome)
        notes, typed = [*match.repairs(), *marking.left_out()], marking.typed_id
        owner = self.kit.table_owner(typed, own, others)
        answers = {item.grade_id: digest_of_answer(match, item) for item in self.outline.items}
        return Graded(marks, notes, typed, owner, answers, shown)

    def prove(self) -> None:
        """Raise Problem if the instructor's own answers fail one of the instructor's own tests."""
        if any(item.asserts for item in self.outline.items):
            marks = self.grade(self.oracle.solved, ["the instructor"]).marks
            for item, mark in zip(self.outline.items, marks, strict=True):
                values = [name for name, _ in item.checks if not self.check(name, None)]
                if item.asserts and not values and not mark.score and item.points:
                    raise Problem(
                        f"Your own answer in source/ fails the test {item.grade_id}, so every "
                        "student would. Nothing was graded. Run that notebook, and mend the test."
                    )

    def close(self) -> None:
        self.oracle.session.close()
