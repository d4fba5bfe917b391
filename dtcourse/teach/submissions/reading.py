"""Among the files of one attempt: the notebook to mark, and what becomes of each of the others."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.autograder.recognising import recognise
from dtcourse.checking.kit import SUFFIX
from dtcourse.errors import Problem
from dtcourse.notebooks import Notebook, parse_notebook
from dtcourse.running.limits import SCRATCH_BYTES, SCRATCH_FILES
from dtcourse.running.process import is_learners_file
from dtcourse.teach.lms import system_of
from dtcourse.teach.lms.downloads import File, unpacked
from dtcourse.teach.lms.system import Origin
from dtcourse.teach.submissions.attempts import Account

MOST_NOTEBOOKS = 50
Sent = list[tuple[File, Origin]]


class Candidate(NamedTuple):
    file: File
    origin: Origin
    data: bytes
    match: Match


@dataclass
class Reading:
    accounts: list[Account]
    notes: list[str]
    doubtful: bool
    notebook: Candidate | None = None
    beside: dict[str, bytes] = field(default_factory=dict)


def read_attempt(sent: Sent, outline: Outline) -> Reading:
    """Of several notebooks, the one with most answers is chosen."""
    candidates: list[Candidate] = []
    refused: list[tuple[File, str]] = []
    others: Sent = []
    opened = ((each, origin) for file, origin in sent for each in unpacked(file))
    for file, origin in opened:
        try:
            if len(candidates) + len(refused) >= MOST_NOTEBOOKS:
                raise Problem(f"it comes after {MOST_NOTEBOOKS} other notebooks")
            if candidate := candidate_in(file, origin, outline):
                candidates.append(candidate)
            else:
                others.append((file, origin))
        except Problem as problem:
            refused.append((file, str(problem)))
    best = max(
        candidates, key=lambda each: (len(each.match.answering), each.file.path), default=None
    )
    beside = dict(companions(best, others)) if best else {}
    used = {file.path for file, _ in beside.values()}
    accounts = [Account(file.path, "refused", why) for file, why in refused] + [
        Account(file.path, "used", "it lies beside the notebook")
        if file.path in used
        else Account(file.path, "ignored", "it is not a notebook to grade")
        for file, _ in others
    ]
    faults = [f"{file.parts[-1]} was not graded: {why}." for file, why in refused[:5]]
    if best is None:
        only = f"No notebook was handed in, only {sent[0][0].parts[-1]}."
        return Reading(accounts, faults or [only], doubtful=True)
    losers = [each for each in candidates if each is not best]
    accounts.append(Account(best.file.path, "graded"))
    accounts += [Account(each.file.path, "superseded", f"by {best.file.path}") for each in losers]
    rivals = [c for c in losers if c.match.answering and sources(c.match) != sources(best.match)]
    files = {name: data for name, (_, data) in beside.items()}
    notes = [*faults, *notes_on_choice(best, rivals)]
    return Reading(accounts, notes, bool(faults or rivals), best, files)


def candidate_in(file: File, origin: Origin, outline: Outline) -> Candidate | None:
    """None if the file makes no claim to be a notebook."""
    name = file.parts[-1].lower()
    claims = ".ipynb" in name or bool(file.refusal)
    if file.is_litter or not (claims or re.fullmatch(r"[^.]*|.*\.(json|txt)", name)):
        return None
    try:
        notebook: Notebook = parse_notebook(data := file.read())
    except Problem:
        if claims:
            raise
        return None
    if (lesson := recognise(notebook, outline)) is not outline:
        raise Problem(f"it is lesson {lesson.name}" if lesson else "it is none of the lessons")
    return Candidate(file, origin, data, Match(outline, notebook))


def companions(notebook: Candidate, others: Sent) -> Iterator[tuple[str, tuple[File, bytes]]]:
    """The files that the notebook's code may use, by their paths from it, the smallest first."""
    *folder, _ = own_path(notebook.file, notebook.origin)
    paths = {file: own_path(file, origin) for file, origin in others if not file.is_litter}
    near = {
        file: path[len(folder) :] for file, path in paths.items() if path[: len(folder)] == folder
    }
    names = {file: "/".join(parts) for file, parts in near.items() if is_usable(parts)}
    system, taken, size = system_of(notebook.origin.sender), {*names.values()}, 0
    for file in sorted(names, key=lambda each: each.size)[:SCRATCH_FILES]:
        if (size := size + file.size) <= SCRATCH_BYTES:
            with suppress(Problem):
                yield names[file], (file, data := file.read())
                if (other := system.other_name(names[file])) not in taken:
                    yield other, (file, data)


def is_usable(parts: list[str]) -> bool:
    is_ours = not parts or parts[-1] == "timestamp.txt" or parts[-1].endswith(SUFFIX)
    return not is_ours and all(is_learners_file(x) and 0 < len(x.encode()) < 200 for x in parts)


def own_path(file: File, origin: Origin) -> list[str]:
    """A file's path as the student named it, without what the LMS put in front."""
    return [part.removeprefix(origin.prefix) for part in file.parts if part != origin.prefix]


def sources(match: Match) -> list[str]:
    return [each.cell["source"] for each in match.found]


def notes_on_choice(best: Candidate, rivals: list[Candidate]) -> Iterator[str]:
    name, lesson = best.file.parts[-1], best.match.outline.name
    if rivals:
        others = ", ".join(each.file.parts[-1] for each in rivals[:5])
        yield f"More than one notebook could be meant. {name} was graded, and not {others}."
    if not best.origin.prefix and name != f"{lesson}.ipynb":
        yield f"{name} was recognised by its content."
