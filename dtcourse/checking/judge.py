"""The one judge of code. It sees only plain data: cases, and what an answer did with them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from dtcourse.checking.attempt import Outcome, compiled
from dtcourse.checking.compare import Difference, difference, show
from dtcourse.checking.values import Opaque, Plain, decode, encode

AGREEMENT = 0.8
"""A mistake is named if it explains this share of the cases that it or the answer gets wrong."""
NO_RETURN = "Is `return` missing? If not, the value that it returns is never set."
ADVICE = {
    r"bitwise_xor|for \^": "In Python a power is written `**`, and `^` means something else.",
    "truth value of an array": "`if`, `and` and `or` take one value. For arrays, use `&` and `|`.",
    "is not defined": "Check the spelling, and that you have run the cells above.",
}
"""For slips of Python that any exercise can meet, by the words of their exception."""


class Case(NamedTuple):
    args: Plain
    expected: Plain


class Known(NamedTuple):
    """A known mistake, and its outcome on each case."""

    name: str
    message: str
    outcomes: list[Outcome]


@dataclass(frozen=True)
class Verdict:
    state: Literal["passed", "blank", "wrong"]
    summary: str
    """What is wrong, in words that give away neither a case nor the answer."""
    detail: str = ""
    """The case."""
    mistake: str = ""
    trees: tuple[Any, Any] | None = field(default=None, compare=False)
    """The tree that came back and the expected one, for drawing."""

    @property
    def passed(self) -> bool:
        return self.state == "passed"

    def __str__(self) -> str:
        return f"{self.summary}\n\n{self.detail}".strip()


@dataclass(frozen=True)
class Check:
    """Cases in order of size. `call` and `view` are the sources of those functions of `Code`."""

    name: str
    parameters: list[str]
    cases: list[Case]
    known: Callable[[], list[Known]]
    """Worked out only when an answer fails."""
    tolerance: float
    allowed: list[str]
    call: str | None
    view: str | None
    tree: bool

    @cached_property
    def viewer(self) -> Any:
        return compiled(self.view)

    def seen(self, outcome: Outcome, args: Plain) -> Any:
        """What is compared of a value that came back."""
        value = decode(outcome["value"])
        try:
            return decode(encode(self.viewer(value, *decode(args)))) if self.view else value
        except Exception:
            return Opaque("not in the form that the exercise describes")

    def differs(self, outcome: Outcome, case: Case) -> Difference | None:
        if "value" not in outcome:
            return Difference("", "is missing")
        return difference(self.seen(outcome, case.args), decode(case.expected), self.tolerance)

    def agree(self, one: Outcome, other: Outcome, case: Case) -> bool:
        if "value" in one and "value" in other:
            mine, theirs = (self.seen(outcome, case.args) for outcome in (one, other))
            return not difference(mine, theirs, self.tolerance)
        if "error" in one and "error" in other:
            return gist(one) == gist(other)
        return "changed" in one and one["changed"] == other.get("changed")


def gist(error: Outcome) -> list[str]:
    """An exception's type and first words, without the names and numbers that vary."""
    return [error["error"], *re.findall("[a-z]+", re.sub("'.*?'", "", error["text"]))[:2]]


def judge(check: Check, try_on: Callable[[list[Plain]], list[Outcome]]) -> Verdict:
    """Try an answer on every case, and explain the smallest that it gets wrong."""
    outcomes = try_on([case.args for case in check.cases])
    pairs = enumerate(zip(outcomes, check.cases, strict=True))
    failed = [i for i, (outcome, case) in pairs if check.differs(outcome, case)]
    if not failed:
        return Verdict("passed", f"{check.name} passes all {len(outcomes)} cases.")
    if at_once := plainly_wrong(check.name, outcomes):
        return at_once
    mistake, i = diagnose(check, outcomes, failed)
    outcome, case = outcomes[i], check.cases[i]
    summary = mistake.message if mistake else what_happened(check, outcome, case, len(failed))
    trees = None
    if check.tree and isinstance(outcome.get("value"), dict):
        trees = check.seen(outcome, case.args), decode(case.expected)
    detail = describe(check, outcome, case)
    return Verdict("wrong", summary, detail, mistake.name if mistake else "", trees)


def plainly_wrong(name: str, outcomes: list[Outcome]) -> Verdict | None:
    """Faults that need no case to explain them."""
    if all("blank" in outcome for outcome in outcomes):
        return Verdict(
            "blank",
            f"{name} is not written yet. Put your code in place of `raise NotImplementedError()`, "
            "run that cell, and then run this one again.",
        )
    for outcome in outcomes:
        if "delegated" in outcome:
            summary = f"{name} hands its work to a library. This exercise asks you to write it."
            return Verdict("wrong", summary, f"It calls {str(outcome['delegated'])[:80]}.")
    if all(outcome.get("value", 0) is None for outcome in outcomes):
        printing = any("printed" in outcome for outcome in outcomes)
        advice = "It prints, but printing is not returning." if printing else NO_RETURN
        return Verdict("wrong", f"{name} returns nothing. {advice}")
    return None


def diagnose(check: Check, outcomes: list[Outcome], failed: list[int]) -> tuple[Known | None, int]:
    """The known mistake that best explains the outcomes, if any, and the case to show."""
    best: tuple[Known | None, int] = None, failed[0]
    to_beat = AGREEMENT - 1e-9
    for known in check.known():
        alike = [i for i in failed if check.agree(outcomes[i], known.outcomes[i], check.cases[i])]
        if len(alike) <= to_beat * len(failed):
            continue
        pairs = enumerate(zip(known.outcomes, check.cases, strict=True))
        either = {*failed, *(i for i, (outcome, case) in pairs if check.differs(outcome, case))}
        if len(alike) / len(either) > to_beat:
            best, to_beat = (known, alike[0]), len(alike) / len(either)
    return best


def what_happened(check: Check, outcome: Outcome, case: Case, n_failed: int) -> str:
    """The fault in general terms, for when no known mistake fits."""
    name = check.name
    if "blank" in outcome:
        return f"{name} reaches a `raise NotImplementedError()` that is still there."
    if outcome.get("error") == "RecursionError":
        return f"{name} calls itself without end. Does every path reach a case that stops?"
    if "error" in outcome:
        advice = [text for words, text in ADVICE.items() if re.search(words, outcome["text"])]
        return " ".join([f"{name} stops with an error.", *advice])
    if "changed" in outcome:
        changed = check.parameters[outcome["changed"]]
        return (
            f"{name} changes its input `{changed}`, which its caller still needs. Work on a copy."
        )
    got, found = check.seen(outcome, case.args), check.differs(outcome, case)
    if got is None:
        return f"{name} returns None for some inputs. Does every path end in a `return`?"
    if found and found.of_form:
        return f"{name} returns something of the wrong type or shape."
    if not difference(got, decode(case.expected), 0.006) and check.tolerance < 0.001:
        return f"{name} is very nearly right. Do you round, or add a small number, anywhere?"
    return f"{name} is wrong on {n_failed} of {len(check.cases)} cases."


def describe(check: Check, outcome: Outcome, case: Case) -> str:
    """The input, what came back and what was expected."""
    inputs = zip(check.parameters, decode(case.args), strict=True)
    lines = ["The smallest case that shows it:", *(f"    {p} = {show(v)}" for p, v in inputs)]
    if check.call and (how := compiled(check.call).__doc__):
        lines.append(" ".join(how.split()))
    if "error" in outcome:
        lines.append(f"{outcome['error']}: {outcome['text']}"[:400])
        lines += [f"at {outcome['line']}"[:400]] if outcome["line"] else []
    elif "changed" in outcome:
        lines.append(f"Afterwards it is {show(decode(outcome['now']))}")
    elif "value" in outcome:
        got, found = check.seen(outcome, case.args), check.differs(outcome, case)
        if check.view:
            lines.append(f"Returned: {show(decode(outcome['value']), 200)}")
        lines.append(f"Yours:    {show(got)}")
        lines.append(f"Expected: {show(decode(case.expected))}")
        if found and (found.place or found.of_form):
            lines.append(f"Your result{found.place} {found.how}.")
    if "printed" in outcome:
        lines += ["It printed:", *(f"    {x}" for x in str(outcome["printed"]).splitlines()[:10])]
    return "\n".join(lines)


def judge_counting_once(
    name: str,
    verdict_with: Callable[[list[str]], Verdict],
    failing_earlier: Callable[[], list[str]],
    has_answers: bool,
) -> Verdict:
    """The rule that one mistake costs marks once.

    `verdict_with(names)` judges the answer with the right functions standing in for those names.
    `failing_earlier()` lists the earlier answers that it calls and that fail their own checks.
    Where the right functions are not at hand, the learner is sent back to the first of those.
    """
    verdict = verdict_with([])
    if verdict.passed or not (failing := failing_earlier()):
        return verdict
    if has_answers:
        return verdict_with(failing)
    first = failing[0]
    summary = f"{name} calls your {first}, which doesn't pass its check yet. Fix {first} first."
    return Verdict("wrong", summary)
