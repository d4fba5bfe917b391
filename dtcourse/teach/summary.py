"""The end of `teach grade`: its files, and who needs a look."""

import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dtcourse.notebooks import write_whole
from dtcourse.teach.collecting import Account
from dtcourse.teach.course import Course
from dtcourse.teach.grader import outline_of
from dtcourse.teach.grading import Run
from dtcourse.teach.pages import as_csv, number
from dtcourse.teach.reports import write_reports
from dtcourse.teach.standings import Standing, standings


def conclude(course: Course, lesson: str, run: Run) -> Iterator[str]:
    outline, accounts = outline_of(course, lesson), sorted(run.collected.accounts)
    found = [with_doubts(each, run) for each in standings(course, outline)]
    write_reports(course, outline, found)
    write_whole(
        course.root / "reports" / f"{lesson}-files.csv", as_csv([*Account._fields], accounts)
    )
    counts, files = Counter(each.status for each in found), Counter(a.outcome for a in accounts)
    unchanged = f" ({run.n_unchanged} unchanged since the last run)" * bool(run.n_unchanged)
    yield (
        f"{lesson}: {counts['graded']} graded{unchanged}, {counts['unreadable']} unreadable, "
        f"{counts['missing']} missing."
    )
    yield f"Files: {', '.join(f'{count} {outcome}' for outcome, count in files.most_common())}."
    moved = [f"{s}: {number(old)} → {number(new)}" for s, (old, new) in run.moved.items()]
    yield from section("Automatic marks that moved", moved)
    yield from section("Not graded until you say whose work it is", [*unsettled(run)])
    yield from section("Needs a look", [*worries(found)])
    yield ""
    if waiting := sum(len(each.unmarked) for each in found):
        yield f"{waiting} written answers to mark: run `jupyter lab`, then Nbgrader > Formgrader."
    yield f"Marks: grades/{lesson}.csv  Class report: reports/{lesson}.html  Feedback: feedback/"


def with_doubts(standing: Standing, run: Run) -> Standing:
    senders = [
        s.label for s, who in run.collected.unsettled.items() if standing.student in who.candidates
    ]
    doubts = [f"The work of {label} may be theirs." for label in sorted(senders)]
    return replace(standing, concerns=[*standing.concerns, *doubts])


def unsettled(run: Run) -> Iterator[str]:
    for sender, identity in sorted(run.collected.unsettled.items(), key=lambda pair: pair[0].label):
        command = f"dtcourse teach match {shlex.quote(sender.label)} STUDENT_ID"
        yield f"{sender.label} {identity.doubt}. Run: {command}"


def worries(found: list[Standing]) -> Iterator[str]:
    for each in found:
        if each.concerns:
            yield f"{each.student} {each.name}".strip() + f": {' '.join(each.concerns)}"
    if missing := [each.student for each in found if each.status == "missing"]:
        yield f"Handed in nothing: {', '.join(missing)}"


def section(title: str, lines: list[str]) -> list[str]:
    return ["", f"{title}:", *(f"  {line}" for line in lines)] if lines else []
