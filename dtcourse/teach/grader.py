"""Grading one lesson's notebooks against the instructor's copy."""

import hashlib
import json
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from dtcourse.autograder.marking import Mark, Marking
from dtcourse.autograder.matching import Match
from dtcourse.autograder.oracle import Oracle
from dtcourse.autograder.outline import Item, Outline
from dtcourse.autograder.proof import limits_after_proof
from dtcourse.autograder.protection import protection_for
from dtcourse.autograder.trial import Bench, Checks
from dtcourse.checking.judge import Verdict
from dtcourse.checking.kit import judge_value, read_kit
from dtcourse.exercises import lesson_of, source_of
from dtcourse.learner.cells import find
from dtcourse.notebooks import grade_id, read_notebook
from dtcourse.running.process import Files, Launcher
from dtcourse.teach.course import Course

ENGINE = 2
"""Raised when the autograder comes to give other marks, so that `grade` marks all work again."""


@dataclass(frozen=True)
class Graded:
    marks: list[Mark]
    notes: list[str]
    typed_id: str
    table_owner: str
    answers: dict[str, str]
    shown: dict[int, list[dict[str, Any]]]
    """By a cell's position, what it printed and drew."""


def outline_of(course: Course, lesson: str) -> Outline:
    released, source = (read_notebook(course.notebook(s, lesson)) for s in ("release", "source"))
    return Outline.of(lesson, released, source)


def digest_of_answer(match: Match, item: Item) -> str:
    cells = match.written_answer(item.index) if item.written else match.answering.get(item.name, [])
    text = "".join(match.found[position].cell["source"] for position in cells)
    return hashlib.sha256(text.strip().encode()).hexdigest()[:12]


class Grader:
    """All that is worked out once is worked out here, so that many threads can mark notebooks."""

    def __init__(self, course: Course, lesson: str, launcher: Launcher) -> None:
        self.outline, self.kit = outline_of(course, lesson), read_kit(course.kit(lesson))
        self.seconds = course.settings.seconds.get(lesson) or None
        calls = [each for item in self.outline.items for each in item.checks]
        self.exercises = {name: find(name) for name, _ in calls}
        visible = {name: check for name in self.exercises if (check := self.kit.check(name))}
        checks: Checks = {(n, None): c for n, c in visible.items()}
        checks |= {
            (name, seed): replace(self.exercises[name].hidden(seed), known=list)
            for name, seed in calls
            if seed is not None and name in visible
        }
        folder = course.notebook("source", lesson).parent
        self.handouts = {each.as_posix(): folder / each for each in course.handouts(lesson)}
        files: Files = {**self.handouts, course.kit(lesson).name: course.kit(lesson).read_bytes()}
        protection = protection_for(self.outline, [*files]) if self.outline.has_asserts else None
        self.bench = Bench(self.outline, launcher, checks, files, protection=protection)

    def prove(self) -> "Grader":
        """Run the instructor's own answers, which must pass, and set the time limits by them."""
        bench = self.bench
        limits = limits_after_proof(bench, self.seconds)
        oracle = Oracle(self.outline, bench.launcher, bench.files, limits)
        self.bench = replace(bench, limits=limits, oracle=oracle)
        return self

    def fingerprint(self) -> str:
        """Changes whenever anything on the instructor's side could change a mark."""
        cells = [cell for cell in self.outline.cells if grade_id(cell)]
        facts = [(self.outline.full[grade_id(c)], c["metadata"]["nbgrader"]) for c in cells]
        modules = [source_of(each) for each in sorted({lesson_of(n) or "" for n in self.exercises})]
        digest = hashlib.sha256(
            json.dumps([ENGINE, facts, modules, self.kit.exercises, self.seconds]).encode()
        )
        for path in self.handouts.values():
            digest.update(path.read_bytes())
        return digest.hexdigest()

    def mark_notebook(
        self, match: Match, own: list[str], others: Container[int] = (), files: Files | None = None
    ) -> Graded:
        """`own` are the authors' ids, and `others` the table numbers of all who handed in."""

        def verdict_on(name: str, value: Any, typed_id: str) -> Verdict:
            owner = self.kit.table_owner(typed_id, own, others)
            verdict = judge_value(name, value, self.exercises[name], self.kit, owner)
            return replace(verdict, summary="") if verdict.passed else verdict

        marking = Marking(match, self.bench, files)
        notes, typed = [*match.repairs(), *marking.left_out()], marking.typed_id
        owner = self.kit.table_owner(typed, own, others)
        answers = {item.grade_id: digest_of_answer(match, item) for item in self.outline.items}
        return Graded(marking.marks(verdict_on), notes, typed, owner, answers, marking.shown())

    def close(self) -> None:
        if self.bench.oracle:
            self.bench.oracle.close()
