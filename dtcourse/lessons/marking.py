"""Marking one notebook: run what its answers need elsewhere, and judge the results here."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from dtcourse.checking.judge import Check, Verdict, after_earlier, judge
from dtcourse.checking.values import Plain, decode
from dtcourse.lessons.matching import Match
from dtcourse.lessons.oracle import Oracle
from dtcourse.lessons.outline import Item
from dtcourse.lessons.program import Program
from dtcourse.running.limits import CASE_SECONDS, STATEMENT_SECONDS, Stopped
from dtcourse.running.process import Launcher
from dtcourse.running.session import END, Session

PASSED = Verdict("passed", "")
STOPPED = "did not finish"
"""The mistake of an answer whose process had to be ended."""
FORGERY = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What judging can raise on a reply that the worker's own code did not write."""


@dataclass(frozen=True)
class Mark:
    name: str
    points: float
    score: float | None
    """None until a person has marked it."""
    state: str
    summary: str = ""
    detail: str = ""
    mistake: str = ""


@dataclass(frozen=True)
class Judges:
    """What is the same for every notebook of a lesson."""

    launcher: Launcher
    check: Callable[[str, int | None], Check | None]
    """By exercise and seed. None if the answer is a value."""
    oracle: Oracle | None = None
    files: dict[str, Path] = field(default_factory=dict)


class Marking:
    """`judge_value(name, value, typed_id)` gives the verdict on a by-hand or quiz answer."""

    def __init__(
        self, match: Match, program: Program, judges: Judges, judge_value: Callable[..., Verdict]
    ) -> None:
        self.match, self.program, self.judges, self.judge_value = (
            match,
            program,
            judges,
            judge_value,
        )
        self.session = Session(judges.launcher, program.steps, program.imports, judges.files)
        self.looks: dict[tuple[str, str], Any] = {}
        self.verdicts: dict[tuple[Any, ...], Verdict] = {}
        self.failed: dict[str, Verdict] = {}
        self.typed_id, self.hidden_sent = "", False

    def marks(self) -> list[Mark]:
        """Visible cases go first, so that nothing shown to the learner can hold a hidden one."""
        items = self.match.outline.items
        with closing(self.session):
            if any(step.shown for step in self.program.steps) or self.has_id():
                self.read_id()
            for item in items:
                self.verdict_on(item, [each for each in item.checks if each[1] is None])
            self.hidden_sent = True
            return [self.written(item) if item.written else self.mark(item) for item in items]

    def has_id(self) -> bool:
        return any(line and "student_id" in line.statement.binds for line in self.program.lines)

    def read_id(self) -> None:
        with suppress(Stopped, *FORGERY):
            value = self.look(END, "student_id")["value"]
            self.typed_id = str(value).strip()[:100] if isinstance(value, str | int) else ""

    def written(self, item: Item) -> Mark:
        is_task = not self.match.outline.cells[item.index]["metadata"]["nbgrader"]["solution"]
        if is_task or self.match.written_answer(item.index):
            return Mark(item.name, item.points, None, "written")
        if self.match.has_stray_text():
            summary = "The answer cell is blank, but the notebook has other text of the student's."
            return Mark(item.name, item.points, None, "unplaced", summary)
        return Mark(item.name, item.points, 0, "blank", f"{item.name} is not answered yet.")

    def mark(self, item: Item) -> Mark:
        verdict = self.verdict_on(item, [*item.checks])
        score = item.points if verdict.passed else 0.0
        if verdict.passed and item.asserts:
            verdict, score = self.run_asserts(item)
        words = verdict.summary, verdict.detail, verdict.mistake
        return Mark(item.name, item.points, score, verdict.state, *words)

    def run_asserts(self, item: Item) -> tuple[Verdict, float]:
        """The error is not told, since its message could show a hidden test."""
        try:
            outcome = self.session.ask(["test", item.grade_id, item.asserts], STATEMENT_SECONDS)
            if "error" in outcome and self.program.bound_after(item.grade_id):
                outcome = self.session.ask(["test", END, item.asserts], STATEMENT_SECONDS)
            if outcome.get("error") == "NotImplementedError":
                return Verdict("blank", f"{item.name} is not written yet."), 0
            score = 0 if "error" in outcome else partial_credit(outcome["last"], item.points)
        except Stopped as stop:
            return was_stopped(item.name, stop), 0
        except FORGERY:
            score = 0
        failed = Verdict("wrong", f"{item.name} fails one of your instructor's tests.")
        return PASSED if score == item.points else failed, score

    def verdict_on(self, item: Item, checks: list[tuple[str, int | None]]) -> Verdict:
        first = None
        for name, seed in checks:
            self.failed.pop(name, None)
            try:
                verdict = self.judge(item.grade_id, name, seed)
            except Stopped as stop:
                verdict = was_stopped(name, stop)
            except FORGERY:
                verdict = was_stopped(name, Stopped("garbled"))
            if not verdict.passed:
                self.failed[name] = verdict
                return verdict
            first = first or verdict
        return first or PASSED

    def judge(self, place: str, name: str, seed: int | None) -> Verdict:
        """An answer is taken as it stands at its check. Later cells get a say only as told here."""
        if not self.is_answered(name):
            return self.unanswered(name)
        check, later = self.judges.check(name, seed), self.program.bound_after(place)
        places = [each for each in (place, END) if self.look(each, name) is not None]
        if check is None:  # a second guess at a quiz is no second chance
            values = [decode(self.look(each, name)["value"]) for each in places]
            value = next((each for each in values if each is not ...), ...)
            return (
                self.unanswered(name)
                if value is ...
                else self.judge_value(name, value, self.typed_id)
            )
        if not places:
            return self.unanswered(name)
        verdict = self.judge_code(check, seed, places[0])
        if not verdict.passed and later & {name, *self.look(END, name)["uses"]} and END in places:
            return self.judge_code(check, seed, END)
        return verdict

    def judge_code(self, check: Check, seed: int | None, place: str) -> Verdict:
        """One mistake costs marks once: a failed earlier answer is replaced by the right one."""
        uses, order = self.look(place, check.name)["uses"], self.match.outline.answers
        earlier = [n for n in self.failed if order.get(n, -1) < order.get(check.name, 0)]
        wrong = frozenset(n for n in earlier if n in uses and self.judges.check(n, None))
        hopeless = any(self.failed[name].mistake == STOPPED for name in wrong)
        if not hopeless and (verdict := self.try_on(check, seed, place, frozenset())).passed:
            return verdict
        if wrong and self.judges.oracle is None:
            return after_earlier(check.name, min(wrong, key=lambda name: order.get(name, 0)))
        return self.try_on(check, seed, place, wrong)

    def try_on(self, check: Check, seed: int | None, place: str, wrong: frozenset[str]) -> Verdict:
        def outcomes(inputs: list[Plain]) -> Any:
            how = {"inputs": inputs, "call": check.call, "allowed": check.allowed}
            request = ["try_on", place, check.name, how | {"stand_ins": sorted(wrong)}]
            oracle = self.judges.oracle
            on_call = partial(oracle.reply, offered=wrong) if oracle else str
            return self.session.ask(request, CASE_SECONDS, on_call)

        if (key := (check.name, seed, place, wrong)) not in self.verdicts:
            try:
                verdict = judge(check, outcomes)
            except Stopped as stop:
                verdict = was_stopped(check.name, stop)
            if seed is not None and not verdict.passed:
                summary = (
                    f"{check.name} passes the cases in your notebook, but not the hidden ones."
                )
                verdict = verdict if verdict.mistake else Verdict("wrong", summary)
            self.verdicts[key] = replace(verdict, detail="") if self.hidden_sent else verdict
        return self.verdicts[key]

    def look(self, place: str, name: str) -> Any:
        if (place, name) not in self.looks:
            self.looks[place, name] = self.session.ask(["look", place, name], CASE_SECONDS)
        return self.looks[place, name]

    def is_answered(self, name: str) -> bool:
        """Without running anything, so that a blank notebook needs no process."""
        statements = [line.statement for line in self.program.lines if line]
        return any({name, "*"} & each.binds and not each.is_stub for each in statements)

    def unanswered(self, name: str) -> Verdict:
        if fault := self.match.syntax_error(name):
            return Verdict("wrong", f"The cell of {name} is not valid Python: {fault}.")
        for i, outcome in self.session.outcomes.items():
            if (line := self.program.lines[i]) and name in line.statement.binds:
                if "stopped" in outcome:
                    return was_stopped(f"The cell of {name}", outcome["stopped"])
                if "error" in outcome:
                    error = f"{outcome['error']}: {outcome['text']}"[:400]
                    return Verdict("wrong", f"The cell of {name} stops with an error.", error)
        return Verdict("blank", f"{name} is not answered yet.")

    def left_out(self) -> list[str]:
        """The statements that had to be stopped."""
        stopped = {
            i: each["stopped"] for i, each in self.session.outcomes.items() if "stopped" in each
        }
        starts = {i: self.program.steps[i].source.strip().partition("\n")[0][:60] for i in stopped}
        return [f"`{starts[i]}` was left out: it {why}" for i, why in stopped.items()]


def was_stopped(what: str, why: Stopped | str) -> Verdict:
    return Verdict("wrong", f"{what} {why}", mistake=STOPPED)


def partial_credit(last_value: str, points: float) -> float:
    """As in nbgrader, a test that ends on a number scores that number."""
    try:
        score = float(last_value)
    except ValueError:
        return points
    return score if 0 <= score <= points else points
