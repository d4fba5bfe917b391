"""Signs that a lost mark may not be the student's fault, for the instructor to look at."""

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Item
from dtcourse.checking.attempt import Outcome
from dtcourse.checking.judge import Verdict
from dtcourse.notebooks import saved_outputs

OBSTACLES = {
    "FileNotFoundError": "a missing file",
    "ModuleNotFoundError": "a missing module",
    "PermissionError": "the confinement",
    "OSError": "this machine",
    "URLError": "the confinement",
    "ConnectionError": "the confinement",
    "gaierror": "the confinement",
}


def shows_pass(match: Match, item: Item) -> bool:
    """Whether the test cell, as the learner saved it, shows that it passed."""
    if not (copies := match.copies.get(item.index)):
        return False
    found = match.found[copies[-1]]
    outputs = saved_outputs(found.cell)
    if any(each.get("output_type") == "error" for each in outputs):
        return False
    if item.checks:
        return any("✓" in str(each.get("text")) for each in outputs)
    has_score = any(each.get("output_type") == "execute_result" for each in outputs)
    return found.untouched and bool(found.cell.get("execution_count")) and not has_score


def disagreement(name: str, verdict: Verdict) -> str:
    return (
        f"The saved notebook shows that {name} passed, but from top to bottom, with nothing "
        f"skipped, it does not: {verdict.summary} It may have been edited since, or rely on a cell "
        "that was deleted or run out of order."
    )


def obstacle(outcomes: list[Outcome]) -> str:
    """The first thing that the code needed and did not have here, as the end of a sentence."""
    for outcome in outcomes:
        if cause := OBSTACLES.get(str(outcome.get("error"))):
            return f"{cause}: {str(outcome.get('text'))[:150]}."
        if "refused" in outcome:
            return f"a shell command, which is never run: {str(outcome['refused'])[:100]}"
    return ""
