"""A class's folder: nbgrader's own layout, and the few files that we keep beside it."""

import hmac
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from dtcourse.checking.kit import SUFFIX
from dtcourse.errors import Problem
from dtcourse.lessons import lesson_named
from dtcourse.notebooks import write_whole
from dtcourse.teach.people import Roster, Student

VERSION = 1


@dataclass
class Settings:
    """`course.json`. Times are in UTC."""

    time_zone: str = ""
    """For times that are given without one. Empty means this computer's."""
    percent_a_day: float = 0
    percent_at_most: float = 100
    grace_minutes: float = 0
    due: dict[str, str] = field(default_factory=dict)
    extensions: dict[str, dict[str, str]] = field(default_factory=dict)
    matches: dict[str, list[str]] = field(default_factory=dict)
    """For a sender in a download, the students whose work it is."""
    seconds: dict[str, float] = field(default_factory=dict)
    """By lesson, the time limit that the instructor has set."""


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def here(cls) -> "Course":
        if not Path("course.json").exists():
            raise Problem(
                "This folder is not a class's: it has no course.json. Change to that folder, "
                "or make one with `dtcourse teach init DIR`."
            )
        return cls(Path.cwd())

    @cached_property
    def settings(self) -> Settings:
        path = self.root / "course.json"
        return read_stored(path, Settings) if path.exists() else Settings()

    def save_settings(self) -> None:
        store(self.root / "course.json", asdict(self.settings))

    @cached_property
    def roster(self) -> Roster:
        def roster(students: list[dict[str, Any]]) -> Roster:
            return Roster([Student(**each) for each in students])

        path = self.root / "roster.json"
        return read_stored(path, roster) if path.exists() else Roster([])

    def from_secret(self, purpose: str) -> int:
        """A number that is fixed for the class, and tells nothing of the secret."""
        try:
            secret = (self.root / "secret.txt").read_bytes().strip()
        except FileNotFoundError:
            raise Problem("The class's secret.txt is gone. Restore it from a backup.") from None
        return int.from_bytes(hmac.digest(secret, purpose.encode(), "sha256")[:12])

    @property
    def database(self) -> str:
        return f"sqlite:///{self.root / 'gradebook.db'}"

    def lessons(self) -> list[str]:
        folders = self.root.glob("source/*")
        return sorted(each.name for each in folders if self.notebook("source", each.name).exists())

    def lesson(self, wanted: str, released: bool = True) -> str:
        lesson = lesson_named(wanted, self.lessons())
        if released and not self.kit(lesson).exists():
            raise Problem(f"{lesson} is not released. Run `dtcourse teach release {wanted}`.")
        return lesson

    def notebook(self, step: str, lesson: str, student: str = "") -> Path:
        """`step` is source, release, submitted or autograded."""
        return self.root / step / student / lesson / f"{lesson}.ipynb"

    def kit(self, lesson: str, step: str = "source") -> Path:
        return self.root / step / lesson / f"{lesson}{SUFFIX}"

    def handouts(self, lesson: str) -> list[Path]:
        """Files that the instructor put beside a lesson, such as data. Never another notebook."""
        folder = self.root / "source" / lesson
        files = [each.relative_to(folder) for each in sorted(folder.rglob("*")) if each.is_file()]
        return [
            each
            for each in files
            if not any(part.startswith((".", "__")) for part in each.parts)
            and ".ipynb" not in each.name
            and not each.name.endswith(SUFFIX)
        ]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with the process, however that ends."""
        with closing(sqlite3.connect(self.root / ".lock", timeout=0)) as lock:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise Problem(
                    "Another `dtcourse teach` command is already running in this folder. Wait for "
                    "it to finish."
                ) from None
            yield


def store(path: Path, fields: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"version": VERSION} | fields, indent=1) + "\n")


def read_stored(path: Path, make: Any) -> Any:
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("version") > VERSION:
            raise Problem(f"{path} was written by a later dtcourse. Upgrade to read it.")
        return make(**fields)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise Problem(f"{path} is damaged: {error}.") from None
