"""`teach grade`: a download to marks. Threads tend students' processes; one writes marks."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from time import monotonic
from typing import Any

from dtcourse.errors import Problem
from dtcourse.notebooks import write_whole
from dtcourse.running.process import Launcher
from dtcourse.teach.collecting import Account, Chosen, Collected, Work, choose, collect, is_time
from dtcourse.teach.course import Course
from dtcourse.teach.gradebook import Book, Update
from dtcourse.teach.grader import Grader
from dtcourse.teach.marked_copy import marked_copy
from dtcourse.teach.records import Record, read_records, save_record
from dtcourse.teach.release import keep_current
from dtcourse.teach.times import in_utc

SECONDS_BETWEEN_SAVES = 1


@dataclass
class Run:
    """What one run of `grade` did."""

    collected: Collected
    n_unchanged: int = 0
    moved: dict[str, tuple[float, float]] = field(default_factory=dict)
    """Automatic marks before and after, where any of a student's changed."""


def grade(
    course: Course,
    lesson: str,
    source: Path,
    launcher: Launcher,
    progress: Callable[..., Iterable[Any]] = lambda results, total: results,
    again: bool = False,
) -> Run:
    run = Run(collect(course, lesson, source))
    if not run.collected.works and not run.collected.unsettled:
        raise Problem(f"{source} holds no submissions of {lesson}.")
    keep_current(course, lesson)
    with closing(Grader(course, lesson, launcher)) as grader, Book(course) as book:
        grader.prove()
        job = Job(course, grader, book, run, source, again)
        job.withdraw_rematched()
        pool = ThreadPoolExecutor(cores())
        try:
            results = pool.map(job.records_for, run.collected.works)
            for batch in in_batches(progress(results, total=len(run.collected.works))):
                job.save(batch)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return run


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 8)


def in_batches(results: Iterable[Any]) -> Iterator[list[Any]]:
    batch, started = [], monotonic()
    for result in results:
        batch.append(result)
        if monotonic() > started + SECONDS_BETWEEN_SAVES:
            yield batch
            batch, started = [], monotonic()
    yield batch


Result = tuple[list[Record], list[Account]]


class Job:
    def __init__(
        self, course: Course, grader: Grader, book: Book, run: Run, source: Path, again: bool
    ) -> None:
        self.course, self.grader, self.book, self.run, self.again = course, grader, book, run, again
        self.lesson, self.fingerprint = grader.outline.name, grader.fingerprint()
        self.before, self.in_book = read_records(course, self.lesson), {*book.entries(self.lesson)}
        students = [*self.before, *(each for work in run.collected.works for each in work.students)]
        self.table_numbers = {*map(grader.kit.table_number, students)}
        self.source = source.resolve()

    def records_for(self, work: Work) -> Result:
        chosen, first = choose(work, self.grader.outline), work.students[0]
        old = self.before.get(first)
        if old and self.is_older(chosen, old):
            later = "by a later attempt that was graded before"
            return [], [
                each._replace(outcome="superseded", reason=later) for each in chosen.accounts
            ]
        record = Record(first, chosen.origin, work.students, chosen.notes, chosen.doubtful)
        if chosen.match:
            record = replace(record, notebook=chosen.digest)
            if old and self.is_unchanged(record, old):
                record = self.refreshed(old, record)
            else:
                record = self.with_marks(record, chosen)
        elif old:  # so that a later file can still be compared with what was marked by hand
            record = replace(record, answers=old.answers, revised=old.revised)
        return [replace(record, student=each) for each in work.students], chosen.accounts

    def is_older(self, chosen: Chosen, old: Record) -> bool:
        new, before = self.time_of(chosen.origin.when), self.time_of(old.origin.when)
        return bool(new and before and new < before and chosen.origin.sender == old.origin.sender)

    def is_unchanged(self, new: Record, old: Record) -> bool:
        owner = self.grader.kit.table_owner(old.typed_id, new.authors, self.table_numbers)
        same = (old.notebook, old.authors, old.graded_with, old.table_owner)
        kept = all(self.course.notebook("autograded", self.lesson, s).exists() for s in new.authors)
        current = same == (new.notebook, new.authors, self.fingerprint, owner)
        return current and kept and self.in_book.issuperset(new.authors) and not self.again

    def refreshed(self, old: Record, new: Record) -> Record:
        if self.is_our_copy(new):
            return old
        origin = replace(new.origin, when=new.origin.when or old.origin.when)
        return replace(old, origin=origin, file_notes=new.file_notes, doubtful=new.doubtful)

    def is_our_copy(self, new: Record) -> bool:
        """Regrading from submitted/ must not forget how the LMS knows the student."""
        old = self.before.get(new.student)
        return bool(old and old.notebook == new.notebook and self.reads_submitted())

    def reads_submitted(self) -> bool:
        return self.source == self.course.root or self.source.is_relative_to(
            self.course.root / "submitted"
        )

    def with_marks(self, record: Record, chosen: Chosen) -> Record:
        assert chosen.match
        if self.is_our_copy(record):
            record = replace(self.before[record.student], student=record.student)
        found = self.grader.mark_notebook(
            chosen.match, record.authors, self.table_numbers, chosen.files
        )
        copy = json.dumps(marked_copy(chosen.match, found))
        for student in record.authors:
            write_whole(self.course.notebook("autograded", self.lesson, student), copy)
            if not self.reads_submitted():
                self.keep(student, chosen)
        old = self.before.get(record.student)
        revised = {n for n, was in old.answers.items() if was != found.answers[n]} if old else set()
        return replace(
            record,
            graded_with=self.fingerprint,
            marks=found.marks,
            notes=found.notes,
            typed_id=found.typed_id,
            table_owner=found.table_owner,
            answers=found.answers,
            revised=sorted(revised.union(old.revised if old else [])),
        )

    def keep(self, student: str, chosen: Chosen) -> None:
        """Copy a submission to nbgrader's submitted/. One that is already there is put aside."""
        path = self.course.notebook("submitted", self.lesson, student)
        if path.exists() and (earlier := path.read_bytes()) != chosen.data:
            name = f"{student}-{hashlib.sha256(earlier).hexdigest()[:8]}.ipynb"
            write_whole(self.course.root / "superseded" / self.lesson / name, earlier)
        write_whole(path, chosen.data)
        for name, content in chosen.files.items():
            write_whole(path.parent / name, content)
        if when := self.time_of(chosen.origin.when):
            write_whole(path.with_name("timestamp.txt"), f"{when:%Y-%m-%d %H:%M:%S.%f} UTC")

    def time_of(self, when: str) -> datetime | None:
        return in_utc(when, self.course.settings.time_zone) if is_time(when) else None

    def save(self, batch: list[Result]) -> None:
        records = [each for found, _ in batch for each in found]
        changed = [each for each in records if self.again or self.differs(each)]
        if updates := [self.update_for(each) for each in changed if each.notebook]:
            self.book.write(self.lesson, updates)
        for record in changed:
            save_record(self.course, self.lesson, record)
            old = self.before.get(record.student)
            if old and old.marks and record.marks and scores(old) != scores(record):
                self.run.moved[record.student] = old.auto_score, record.auto_score
        self.run.n_unchanged += len(records) - len(changed)
        self.run.collected.accounts += [each for _, accounts in batch for each in accounts]

    def differs(self, record: Record) -> bool:
        old = self.before.get(record.student)
        return old is None or repr(old) != repr(record) or record.student not in self.in_book

    def withdraw_rematched(self) -> None:
        """After `teach match` gives a sender's work to another student, the first has none."""
        works = self.run.collected.works
        senders = {origin.sender for work in works for _, origin in work.files}
        authors = {student for work in works for student in work.students}
        for old in self.before.values():
            if old.origin.sender in senders and old.student not in authors:
                emptied = replace(old, notebook="", marks=[], notes=[], authors=[])
                save_record(self.course, self.lesson, emptied)

    def update_for(self, record: Record) -> Update:
        pairs = [*zip(self.grader.outline.items, record.marks, strict=True)]
        before = self.before.get(record.student, record).answers
        return Update(
            record.student,
            {item.grade_id: mark.score for item, mark in pairs},
            {mark.name for mark in record.marks if mark.state == "blank"},
            self.time_of(record.origin.when),
            {name for name, digest in before.items() if digest != record.answers[name]},
        )


def scores(record: Record) -> list[float | None]:
    return [mark.score for mark in record.marks]
