"""Marking one lesson's notebooks against its key."""

import json
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from dtcourse.autograder.marking import Mark, Marking
from dtcourse.autograder.matching import Match
from dtcourse.autograder.oracle import Oracle
from dtcourse.autograder.outline import Item
from dtcourse.autograder.proof import limits_after_proof
from dtcourse.autograder.protection import protection_for
from dtcourse.autograder.trial import Bench, Checks
from dtcourse.checking.judge import Verdict
from dtcourse.checking.kit import judge_value
from dtcourse.notebooks import digest
from dtcourse.running.process import Files, Launcher
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.keys import Key


@dataclass(frozen=True)
class Graded:
    marks: list[Mark]
    notes: list[str]
    typed_id: str
    table_owner: str
    shown: dict[int, list[dict[str, Any]]]
    """By a cell's position, what it printed and drew."""


class Grader:
    """Raises Problem if the instructor's own answers fail. Many threads can then share it."""

    def __init__(self, course: Course, key: Key, launcher: Launcher) -> None:
        self.outline, self.kit = key.outline, key.kit
        checks: Checks = {}
        self.questions = {}
        for name, seed in {call for item in self.outline.items for call in item.checks}:
            if check := self.kit.check(name) if seed is None else key.hidden(name, seed):
                checks[name, seed] = check
            else:
                self.questions[name] = key.question(name)
        files: dict[str, Any] = {name: course.stored(each) for name, each in key.handouts.items()}
        files[course.kit(key.lesson).name] = json.dumps(vars(self.kit)).encode()
        protection = protection_for(self.outline, [*files]) if self.outline.has_asserts else None
        bench = Bench(self.outline, launcher, checks, files, protection=protection)
        limits = limits_after_proof(bench, course.settings.of(key.lesson).seconds or None)
        self.oracle = Oracle(self.outline, launcher, files, limits)
        self.bench = replace(bench, limits=limits, oracle=self.oracle)

    def mark_notebook(
        self, match: Match, own: list[str], others: Container[int] = (), files: Files | None = None
    ) -> Graded:
        """`own` are the authors' ids, and `others` the table numbers of all who handed in."""

        def verdict_on(name: str, value: Any, typed_id: str) -> Verdict:
            owner = self.kit.table_owner(typed_id, own, others)
            verdict = judge_value(name, value, self.questions[name], self.kit, owner)
            return replace(verdict, summary="") if verdict.passed else verdict

        marking = Marking(match, self.bench, files)
        notes, typed = [*match.repairs(), *marking.left_out()], marking.typed_id
        owner = self.kit.table_owner(typed, own, others)
        return Graded(marking.marks(verdict_on), notes, typed, owner, marking.shown())

    def close(self) -> None:
        self.oracle.close()


def answer_cells(match: Match, item: Item) -> list[int]:
    """The positions of the cells that hold a student's answer."""
    if item.written:
        return match.written_answer(item.index)
    if item.name in match.outline.answers:
        return match.answering.get(item.name, [])
    above = [i for i, role in enumerate(match.outline.roles[: item.index]) if role == "answer"]
    return match.copies.get(above[-1], []) if above else []


def answer_sources(match: Match) -> dict[str, list[str]]:
    """By grade_id."""
    return {
        item.grade_id: [match.found[i].cell["source"].strip() for i in answer_cells(match, item)]
        for item in match.outline.items
    }


def answer_digests(match: Match) -> dict[str, str]:
    """By grade_id. A hand mark holds for as long as its answer keeps its digest."""
    return {cell: digest(sources) for cell, sources in answer_sources(match).items()}
