"""What a learner is told of a diagnosis. Each sentence says only what was shown, and no repair."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from dtcourse.checking.diagnosis.slips import MESSAGES
from dtcourse.checking.judge import STOPPED, Check, Verdict

MOST_DETAIL = 8_000
CHANGES = {
    "comparison": "a comparison. Which way should it point, and what should equal values do?",
    "operator": "an operator. Compare each one with the formula.",
    "logic": "the logic of a condition. Say aloud when it should be true.",
    "function": "which function is called. What does each one return?",
    "logarithm": "a logarithm. Which base does the exercise ask for?",
    "order of the rows": "the order of the values. Does the exercise promise that they are sorted?",
    "axis": "an `axis`. Should the work go down the rows, along them, or over everything?",
    "argument": "the arguments of a call. What does that function need to be told?",
    "bound": "a range, a position or a count. Try the first and the last by hand.",
    "brackets": "the brackets. In what order should the operations happen?",
    "order": "the order of two things, which have changed places.",
    "constant": "a constant. Is each starting value, position and fixed result the right one?",
    "key": "a word in quotes. Is it the right one, and spelt as in the exercise?",
    "name": "a name. What does each variable hold at that point?",
    "value": "one of the values that it uses. Is each the quantity that the exercise asks for?",
    "way out of a loop": "the way out of a loop. Should it stop there, or go on to the next turn?",
    "repeated or not": "a step that happens once. Is once always enough?",
    "place in a loop": "where a statement stands. Should it run once, or at each turn of a loop?",
    "place in a branch": "where a statement stands. Should it run always, or only in some cases?",
    "order of statements": "the order of the statements. What must be known before each one runs?",
    "missing update": "what is remembered. When this test succeeds, what else should be updated?",
    "extra step": "a step that should not be there. Is every part of the line needed?",
    "extra statement": "a statement that should not be there. What is it for?",
    "extra condition": "a condition that should not be there. Does the exercise ask for it?",
    "missing step": "a value that needs one more step. Is each value what you take it for?",
    "missing lookup": "which entries are used. Do you need a position or what stands there, all "
    "the rows or only some?",
    "missing term": "a calculation that lacks a part. Compare it with the formula.",
    "special case": "a special case. What if something there is empty, 0, None or all alike?",
}
"""By the kind of an edit, the end of the sentence "It concerns …". See also `slips.MESSAGES`."""


@dataclass(frozen=True)
class Findings:
    """Plain data, since it may come from another process."""

    known: str = ""
    """The name of the known mistake whose results the answer gives, once `slips` are mended."""
    slips: list[tuple[str, int, str]] = field(default_factory=list)
    """For each: its kind, the number of its line in the cell, and that line.

    The kind is "" for the line that changes an input.
    """
    trace: list[str] = field(default_factory=list)
    ran_off_the_end: bool = False
    unused: str = ""
    """A parameter that is never read."""


def explained(verdict: Verdict, check: Check, findings: Findings) -> Verdict:
    """A failed verdict with its diagnosis."""
    slips = sorted(findings.slips[:2], key=lambda each: each[1])
    kinds = [*dict.fromkeys(kind for kind, _, _ in slips if kind)]
    known = {each.name: each.message for each in check.known()}.get(findings.known, "")
    if kinds:
        summary = about_repair(check.name, kinds, findings, known)
    else:
        summary = known or " ".join([verdict.summary, *remarks(check, findings)])
    mistake = findings.known if known else kinds[0] if kinds else verdict.mistake
    if verdict.mistake == STOPPED and kinds:
        summary, mistake = f"{verdict.summary} {summary}", STOPPED
    lines = dict.fromkeys(f"Look at line {int(n)}:\n    {text[:200]}" for _, n, text in slips)
    trace = ["What your lines did on this case:", *findings.trace] if findings.trace else []
    parts = "\n".join(lines), verdict.detail, "\n".join(trace)
    return replace(
        verdict,
        summary=summary,
        detail="\n\n".join(filter(None, parts))[:MOST_DETAIL],
        mistake=mistake,
        line=int(slips[0][1]) if slips else verdict.line,
    )


def remarks(check: Check, findings: Findings) -> Iterator[str]:
    if findings.ran_off_the_end:
        yield "It reaches its end without a `return`."
    if findings.unused in check.parameters:
        yield f"It never uses `{findings.unused}`."


def about_repair(name: str, kinds: list[str], findings: Findings, known: str) -> str:
    def about(kind: str, subject: str = "It") -> str:
        return MESSAGES.get(kind) or f"{subject} concerns {CHANGES[kind]}"

    if known and kinds[0] in MESSAGES:
        return f"{MESSAGES[kinds[0]]} Mend that, and this mistake is left: {known}"
    if known:
        change = about(kinds[0], "The change")
        return f"After one small change, {name} gives the results of this mistake: {known} {change}"
    if len(findings.slips) > 1:
        each = map(about, kinds, ["Each"] if len(kinds) == 1 else ["One", "Another"])
        return " ".join([f"Two small changes would make {name} pass.", *each])
    return MESSAGES.get(kinds[0]) or f"One small change would make {name} pass. {about(kinds[0])}"
