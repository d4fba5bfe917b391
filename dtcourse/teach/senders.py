"""Who sent each file of a download, and when, as far as its name says."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from os.path import commonprefix
from pathlib import PurePath

from dtcourse.errors import Problem
from dtcourse.teach.downloads import File
from dtcourse.teach.people import Roster

CANVAS = re.compile(
    r"(?:(?P<late_anon>LATE_)?(?P<anon>anon_[A-Za-z0-9]+)|(?P<name>[^\s.]*?)(?P<late>_LATE)?_(?P<id>\d+))"
    r"_(?:\d+_(?P<own>.+)|text\.html|link\.html)",
    re.IGNORECASE,
)
WRAPPERS = ("submitted", "submissions")
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+(_(?P<own>.*))?")
BLACKBOARD = re.compile(r"(?P<head>.+_.+)_[^\W_]+_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>\.txt|_.+)")
BRIGHTSPACE = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}[^-]*?))(?: - (?P<own>.+))?"
)
BRIGHTSPACE_TIME = re.compile(
    r"(?P<day>.+\d{4}),? (?P<hour>\d\d?):?(?P<minute>\d\d) ?(?P<half>[AP]M)?"
)


@dataclass(frozen=True)
class Sender:
    """A student or a group, as an LMS knows them. A folder has only a `key`, its name."""

    system: str
    key: str
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} {self.key}".strip()

    @property
    def is_anonymous(self) -> bool:
        return self.system == "Canvas" and self.key.startswith("anon_")


@dataclass(frozen=True)
class Origin:
    sender: Sender
    when: str = ""
    """In ISO form, with no zone where the LMS gives none."""
    late: bool = False
    feedback_name: str = field(default="", compare=False)
    """What the LMS wants a file of feedback to be called."""
    prefix: str = field(default="", compare=False)
    """What the LMS put before the student's own name for the file."""


def origins(files: list[File], roster: Roster, lessons: list[str]) -> list[Origin | None]:
    """For each file. The system is the one whose names fit the most files."""
    real = [each for each in files if not each.is_litter]
    readers: list[Callable[[str], Origin | None]] = [moodle, blackboard(real), brightspace, canvas]
    for reader in readers:
        found = [next(filter(None, map(reader, each.parts)), None) for each in files]
        fitting = [f for f, origin in zip(files, found, strict=True) if origin and not f.is_litter]
        flat = reader is not canvas or len({each.parts[:-1] for each in fitting}) == 1
        if flat and 2 * len(fitting) >= len(real) and fitting:
            return found
    depth = wrapping(real, roster, lessons)
    return [folder(each.parts[depth:]) for each in files]


def canvas(name: str) -> Origin | None:
    if not (found := CANVAS.fullmatch(name)):
        return None
    sender = Sender("Canvas", found["anon"] or found["id"], found["name"] or "")
    late = bool(found["late"] or found["late_anon"])
    return Origin(
        sender,
        late=late,
        feedback_name=f"{PurePath(name).stem}.html",
        prefix=name.removesuffix(found["own"] or ""),
    )


def moodle(name: str) -> Origin | None:
    if not (found := MOODLE.fullmatch(name)):
        return None
    back = f"{found['name'].replace('_', ' ')}_{found['id']}_assignsubmission_file_/feedback.html"
    return Origin(
        Sender("Moodle", found["id"], found["name"]),
        feedback_name=back,
        prefix=name.removesuffix(found["own"] or ""),
    )


def brightspace(name: str) -> Origin | None:
    if not (found := BRIGHTSPACE.fullmatch(name)):
        return None
    when = ""
    if time := BRIGHTSPACE_TIME.fullmatch(" ".join(found["time"].split())):
        clock = f"{time['hour']}:{time['minute']}{time['half'] or ''}"
        for day in ("%b %d, %Y", "%B %d, %Y", "%d %B, %Y", "%d %B %Y", "%d %b %Y"):
            with suppress(ValueError):
                form = f"{day} {'%I:%M%p' if time['half'] else '%H:%M'}"
                when = datetime.strptime(f"{time['day']} {clock}", form).isoformat()
    sender = Sender("Brightspace", found["id"], found["name"])
    return Origin(
        sender,
        when or found["time"],
        feedback_name=f"{found['prefix']}/feedback.html",
        prefix=name.removesuffix(found["own"] or ""),
    )


def blackboard(files: list[File]) -> Callable[[str], Origin | None]:
    """A name starts `<title>_<username>`, and both may hold `_`. The receipts tell them apart."""
    named = [(each, BLACKBOARD.fullmatch(each.parts[-1])) for each in files]
    heads = {found["head"] for _, found in named if found}
    people = dict(
        receipts([(f, found["head"]) for f, found in named if found and found["rest"] == ".txt"])
    )
    titles = Counter(head.removesuffix(user) for head, (user, _) in people.items())
    shared = commonprefix([*heads]).rpartition("_")[0] + "_"
    title = titles.most_common(1)[0][0] if titles else shared

    def origin(name: str) -> Origin | None:
        if not (found := BLACKBOARD.fullmatch(name)):
            return None
        user, person = people.get(found["head"], (found["head"].removeprefix(title), ""))
        try:
            when = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            return None
        return Origin(
            Sender("Blackboard", user, person),
            when.isoformat(),
            prefix=name.removesuffix(found["rest"][1:]),
        )

    return origin


def receipts(files: list[tuple[File, str]]) -> Iterator[tuple[str, tuple[str, str]]]:
    for file, head in files:
        with suppress(Problem):
            first = re.match(r".*?: *(.*) \((.+)\)", file.read().decode(errors="replace"))
            if first and head.endswith(f"_{first[2]}"):
                yield head, (first[2], first[1])


def wrapping(files: list[File], roster: Roster, lessons: list[str]) -> int:
    """How many folders lie around the students' own."""
    paths, depth = [f.parts for f in files if not f.refusal and len(f.parts) > 1], 0
    while len(tops := {path[depth] for path in paths}) == 1:
        [top], inside = tops, {PurePath(path[depth + 1]).stem for path in paths}
        paths = [path for path in paths if len(path) > depth + 2]
        below = {path[depth + 1] for path in paths}
        holds_students = any(map(roster.with_id, inside | below)) or (
            len(below) > 1 and below.isdisjoint(lessons)
        )
        if roster.with_id(top) or not (holds_students or top.lower() in WRAPPERS):
            break
        depth += 1
    return depth


def folder(parts: tuple[str, ...]) -> Origin | None:
    """A student's folder, or a lone notebook or zip that is named after them."""
    if len(parts) > 1:
        return Origin(Sender("folders", parts[0])) if parts[0] not in ("", "..") else None
    if parts and (file := PurePath(parts[0])).suffix.lower() in (".ipynb", ".zip"):
        return Origin(Sender("folders", file.stem))
    return None
