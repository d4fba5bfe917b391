"""Work that came through no system: a folder for each student, or files one by one, as by email."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePath

from dtcourse.running.process import is_learners_file
from dtcourse.teach.course.people import Roster
from dtcourse.teach.lms.downloads import File
from dtcourse.teach.lms.system import Identity, Origin, Sender, System, as_group, one_of

WRAPPERS = ("submitted", "submissions")


class Folders(System):
    """The instructor, or nbgrader's exchange, named each folder, so its name is evidence."""

    name, dates_files_by_download = "folders", False

    def identify(self, sender: Sender, roster: Roster, everyone: Collection[Sender]) -> Identity:
        fitting = roster.with_id(sender.key) or roster.named(sender.key)
        return (not fitting and as_group(sender.key, roster)) or one_of(fitting, roster, sender.key)


class LoneFiles(System):
    """A file's name is no identity: everyone's may be the same.

    So each file is a sender. Its key becomes a digest of its content, followed by the id that is
    typed in it, once it has been read.
    """

    name, dates_files_by_download = "file", False

    @staticmethod
    def after_reading(origin: Origin, content: str, typed_id: str) -> Origin:
        key = f"{content[:6]} {' '.join(typed_id.split())}".strip()
        return replace(origin, sender=replace(origin.sender, key=key))

    def identify(self, sender: Sender, roster: Roster, everyone: Collection[Sender]) -> Identity:
        typed = sender.key.partition(" ")[2]
        by_name = roster.with_id(sender.name) or roster.named(sender.name)
        by_typed = roster.with_id(typed) if typed else []
        if by_name or by_typed:
            both = [each for each in by_name if each in by_typed]
            found = one_of(both or [*dict.fromkeys(by_name + by_typed)], roster, "")
            return found._replace(is_typed=not by_name)
        if not typed:
            return as_group(sender.name, roster) or Identity([], "has no id typed in it")
        return one_of([], roster, typed)._replace(is_typed=True)


def plain_origins(files: list[File], roster: Roster, lessons: list[str]) -> list[Origin | None]:
    depth = wrapping([each for each in files if not each.is_litter], roster, lessons)
    return [origin_of(each.parts[depth:], lessons) for each in files]


def wrapping(files: list[File], roster: Roster, lessons: list[str]) -> int:
    """How many folders lie around the students' own."""
    paths, depth = [f.parts for f in files if not f.refusal and len(f.parts) > 1], 0
    while len(tops := {path[depth] for path in paths}) == 1:
        [top], inside = tops, {PurePath(path[depth + 1]).stem for path in paths}
        lone = sum(len(path) == depth + 2 and path[-1].endswith(".ipynb") for path in paths)
        paths = [path for path in paths if len(path) > depth + 2]
        below = {path[depth + 1] for path in paths}
        holds_students = (
            any(map(roster.with_id, inside | below))
            or (len(below) > 1 and below.isdisjoint([*lessons, "dtcourse"]))
            or (
                roster.is_complete
                and lone > 1
                and not roster.named(top)
                and not roster.in_group(top)
            )
        )
        if roster.with_id(top) or not (holds_students or top.lower() in WRAPPERS):
            break
        depth += 1
    return depth


def origin_of(parts: tuple[str, ...], lessons: list[str]) -> Origin | None:
    """A student's folder; or a notebook, a zip or an unzipped kit, which names nobody."""
    if not parts or parts[0] in ("", "..") or not is_learners_file(parts[0]):
        return None
    top = PurePath(parts[0])
    if len(parts) > 1 and parts[0] not in lessons:
        return Origin(Sender(Folders.name, parts[0]))
    if len(parts) > 1 or top.suffix.lower() in (".ipynb", ".zip"):
        return Origin(Sender(LoneFiles.name, parts[0], top.stem))
    return None
