"""From a download to one notebook for each student, with every other file accounted for."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.autograder.recognising import recognise
from dtcourse.checking.kit import SUFFIX
from dtcourse.errors import Problem
from dtcourse.notebooks import Notebook, parse_notebook
from dtcourse.running.limits import SCRATCH_BYTES, SCRATCH_FILES
from dtcourse.running.process import is_learners_file
from dtcourse.teach.course import Course
from dtcourse.teach.downloads import File, files_in, unpacked
from dtcourse.teach.identities import Identity, identify
from dtcourse.teach.senders import Origin, Sender, origins
from dtcourse.teach.times import in_utc

MOST_NOTEBOOKS = 50


class Account(NamedTuple):
    file: str
    student_id: str
    outcome: str
    reason: str = ""


@dataclass
class Work:
    """All that one student, or one group, sent."""

    students: list[str]
    files: list[tuple[File, Origin]] = field(default_factory=list)


@dataclass
class Collected:
    works: list[Work]
    unsettled: dict[Sender, Identity]
    accounts: list[Account]


@dataclass
class Chosen:
    """The notebook to grade, if there is one."""

    origin: Origin
    accounts: list[Account]
    notes: list[str]
    data: bytes = b""
    match: Match | None = None
    doubtful: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    """The student's other files, by their paths from the notebook."""

    @property
    def digest(self) -> str:
        found = hashlib.sha256(self.data)
        for name, content in sorted(self.files.items()):
            found.update(repr((name, content)).encode())
        return found.hexdigest()


def collect(course: Course, lesson: str, source: Path) -> Collected:
    lessons = course.lessons()
    files = files_in(source / "submitted" if (source / "submitted").is_dir() else source)
    sent = zip(files, origins(files, course.roster, lessons), strict=True)
    wanted, accounts = [], []
    for file, origin in sent:
        if origin is None or file.is_litter:
            reason = (
                "an editor's or a system's own file" if file.is_litter else "it names no student"
            )
            accounts.append(Account(file.path, "", "ignored", file.refusal or reason))
        elif not in_other_assignment(file, origin, lesson, lessons):
            wanted.append((file, origin))
    who = identify({origin.sender for _, origin in wanted}, course.roster, course.settings.matches)
    works: dict[tuple[str, ...], Work] = {}
    for file, origin in wanted:
        if students := who[origin.sender].students:
            works.setdefault(tuple(students), Work(students)).files.append((file, origin))
        else:
            reason = f"{origin.sender.label} {who[origin.sender].doubt}"
            accounts.append(Account(file.path, "", "not matched", reason))
    unsettled = {sender: each for sender, each in who.items() if not each.students}
    return Collected([works[key] for key in sorted(works)], unsettled, accounts)


def in_other_assignment(file: File, origin: Origin, lesson: str, lessons: list[str]) -> bool:
    """nbgrader's submitted/ holds the whole term, as `<student>/<assignment>/`."""
    if origin.sender.system != "folders" or origin.sender.key not in file.parts[:-2]:
        return False
    assignment = file.parts[file.parts.index(origin.sender.key) + 1]
    return assignment in lessons and assignment != lesson


class Candidate(NamedTuple):
    file: File
    origin: Origin
    data: bytes
    match: Match


def choose(work: Work, outline: Outline) -> Chosen:
    """The last attempt that can be read. Within it, the notebook with most answers."""
    who, files = " ".join(work.students), with_timestamp(work.files)
    opened = ((each, origin) for file, origin in files for each in unpacked(file))
    candidates: list[Candidate] = []
    faults: list[str] = []
    accounts, others = [], []
    for file, origin in opened:
        try:
            if len(candidates) + len(faults) >= MOST_NOTEBOOKS:
                raise Problem(f"it comes after {MOST_NOTEBOOKS} other notebooks")
            if candidate := candidate_in(file, origin, outline):
                candidates.append(candidate)
            else:
                others.append((file, origin))
        except Problem as problem:
            faults.append(f"{file.parts[-1]} was not graded: {problem}.")
            accounts.append(Account(file.path, who, "refused", str(problem)))
    best, rivals = best_of(candidates) if candidates else (None, [])
    beside = companions(best, others) if best else {}
    for file, _ in others:
        used = ("used", "it lies beside the notebook") if file in beside.values() else None
        accounts.append(
            Account(file.path, who, *used or ("ignored", "it is not a notebook to grade"))
        )
    if best is None:
        notes = faults[:5] or [f"No notebook was handed in, only {files[0][0].parts[-1]}."]
        return Chosen(files[-1][1], accounts, notes, doubtful=True)
    for each in candidates:
        outcome = ("graded", "") if each is best else ("superseded", f"by {best.file.path}")
        accounts.append(Account(each.file.path, who, *outcome))
    notes = [*faults[:5], *notes_on_choice(best, rivals, candidates)]
    chosen = Chosen(best.origin, accounts, notes, best.data, best.match, bool(faults or rivals))
    for name, file in beside.items():
        with suppress(Problem):
            chosen.files[name] = file.read()
    return chosen


def companions(notebook: Candidate, others: list[tuple[File, Origin]]) -> dict[str, File]:
    """The files of the same attempt that the notebook's code may use, by their paths from it."""
    *folder, _ = own_path(notebook.file, notebook.origin)
    found: dict[str, File] = {}
    size = 0
    for file, origin in sorted(others, key=lambda pair: pair[0].size):
        path = own_path(file, origin)
        if path[: len(folder)] == folder and origin.when == notebook.origin.when:
            parts = path[len(folder) :]
            fit = parts and all(is_learners_file(x) and len(x.encode()) < 200 for x in parts)
            ours = parts[-1:] == ["timestamp.txt"] or file.path.endswith(SUFFIX)
            room = len(found) < SCRATCH_FILES and size + file.size <= SCRATCH_BYTES
            if fit and room and not (ours or file.is_litter):
                found["/".join(parts)], size = file, size + file.size
    if notebook.origin.sender.system == "Canvas":  # it numbers a file that is sent a second time
        found = {re.sub(r"-\d(\.\w+)$", r"\1", name): file for name, file in found.items()} | found
    return found


def own_path(file: File, origin: Origin) -> list[str]:
    """A file's path as the student named it, without what the LMS put in front."""
    return [part.removeprefix(origin.prefix) for part in file.parts if part != origin.prefix]


def with_timestamp(files: list[tuple[File, Origin]]) -> list[tuple[File, Origin]]:
    """nbgrader's exchange leaves the time in timestamp.txt, in UTC unless it says otherwise."""
    for file, origin in files:
        if file.parts[-1] == "timestamp.txt" and origin.sender.system == "folders":
            with suppress(Problem):
                when = in_utc(file.read().decode(errors="replace"), "UTC").isoformat()
                return [(each, replace(its, when=when)) for each, its in files]
    return files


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


def best_of(candidates: list[Candidate]) -> tuple[Candidate, list[Candidate]]:
    """The one to grade, and those that might as well have been meant."""
    last = max(each.origin.when for each in candidates)
    # A time that can't be read can't be put in order either.
    timed = [
        each for each in candidates if each.origin.when == last or not is_time(each.origin.when)
    ]
    best = max(timed, key=lambda each: (len(each.match.answering), each.file.path))
    rivals = [c for c in timed if c.match.answering and sources(c.match) != sources(best.match)]
    return best, rivals


def is_time(when: str) -> bool:
    return bool(re.match(r"\d{4}-\d\d-\d\dT", when))


def sources(match: Match) -> list[str]:
    return [each.cell["source"] for each in match.found]


def notes_on_choice(
    best: Candidate, rivals: list[Candidate], all: list[Candidate]
) -> Iterator[str]:
    name, lesson = best.file.parts[-1], best.match.outline.name
    if rivals:
        others = ", ".join(each.file.parts[-1] for each in rivals[:5])
        yield f"More than one notebook could be meant. {name} was graded, and not {others}."
    elif len(attempts := {each.origin.when for each in all}) > 1:
        yield f"The last of {len(attempts)} attempts was graded."
    if best.origin.sender.system == "folders" and name != f"{lesson}.ipynb":
        yield f"{name} was recognised by its content."
