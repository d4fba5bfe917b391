"""A term of corrections ends in the grades of a new class that is given the same facts."""

import re
import shutil
import threading
from contextlib import chdir, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from dtcourse.notebooks import write_whole
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.storage import zipped
from dtcourse.teach.made_up import Attempt
from tests.teach.classroom import LESSON, WRITTEN, Classroom

PEOPLE = {"00731": "Alder Ash", "birch": "Björk Birch", "twin1": "Holly Yew", "twin2": "Holly Yew"}
PEOPLE |= {"cedar": "Cedar Elm", "late": "Rowan Oak"}
SENDERS = {"4101": "00731", "4102": "birch", "4103": "twin1", "4104": "twin2", "4105": "late"}
CUT_OFF = 3
UPLOADS = st.lists(
    st.tuples(st.sampled_from([*SENDERS]), st.integers(1, 4)), min_size=1, max_size=4
)
POINTS = st.fixed_dictionaries(
    {
        "gini_test": st.sampled_from([0, 2, 5]),
        WRITTEN: st.sampled_from([0, 3, 6]),
        "most_mixed_node_test": st.sampled_from([None, 1]),
    }
)


class Killed(BaseException):
    """Nothing catches it, and from then on nothing more is written."""


class Term(RuleBasedStateMachine):
    def __init__(self, template, launcher, folder):
        super().__init__()
        self.template, self.launcher, self.folder = template, launcher, folder
        self.room = self.new_class("class")
        self.uploads, self.listed, self.ever_listed = set(), None, {*PEOPLE} - {"late"}
        self.edited = self.released = None
        self.matches, self.extensions, self.hand_marks = {}, {}, {}

    def new_class(self, name):
        shutil.rmtree(self.folder / name, ignore_errors=True)
        room = Classroom(
            Course(shutil.copytree(self.template, self.folder / name)), self.launcher, None
        )
        self.run(room, "due", "02", "2027-01-15 23:59")
        self.run(room, "late", "--percent-a-day", "10")
        return room

    def run(self, room, *arguments):
        with chdir(room.course.root):
            return room.run(*arguments)

    def label(self, sender):
        return f"{self.name(sender)} {sender}"

    def name(self, sender):
        name = PEOPLE[SENDERS[sender]]
        return name if self.system == "brightspace" else "".join(name.lower().split()[::-1])

    def download(self, uploads):
        files = {}
        for sender, version in dict(uploads).items():
            attempt = Attempt(Course(self.template), LESSON, SENDERS[sender]).solved()
            attempt.answer("gini", 0 if version == 1 else None)
            attempt.cell(WRITTEN)["source"] = f"Answer {sender}-{version // 2}."
            start = f"{self.name(sender)}_{sender}_{880 + version}_"
            if self.system == "brightspace":
                start = f"{sender}-7 - {self.name(sender)} - Jan {14 + version}, 2027 905 PM/"
            files[f"{start}work.ipynb"] = attempt.to_bytes()[: 999 if version == CUT_OFF else None]
        write_whole(path := self.folder / "download.zip", zipped(files))
        return path

    def edit(self, room, points):
        def change(cells, by_id):
            for name, worth in points.items():
                by_id[name]["metadata"]["nbgrader"]["points"] = worth
                if worth is None:
                    cells.remove(by_id[name])
                    cells.remove(by_id[name.removesuffix("_test")])

        source = Course(self.template).notebook("source", LESSON)
        shutil.copy(source, room.course.notebook("source", LESSON))
        room.edit_source(change)

    def list_class(self, room, ids):
        rows = "".join(f"{id},{PEOPLE[id]}\n" for id in sorted(ids))
        write_whole(path := self.folder / "roster.csv", f"id,name\n{rows}")
        self.run(room, "init", ".", "--roster", path)

    def answers(self, room):
        """For each student, the written answer that Formgrader shows."""
        copies = room.course.root.glob(f"autograded/*/{LESSON}/*.ipynb")
        return {p.parts[-3]: re.search(r"Answer [\d-]+", p.read_text("utf-8"))[0] for p in copies}

    def points_for_writing(self):
        return self.released[WRITTEN] if self.released else 3

    @initialize(system=st.sampled_from(["canvas", "brightspace"]))
    def begin(self, system):
        self.system = system
        self.grade([("4101", 1), ("4102", 2), ("4103", 1)], None)

    @rule(uploads=UPLOADS, writes=st.none() | st.integers(0, 12))
    def grade(self, uploads, writes):
        self.surviving(writes, "grade", "02", self.download(uploads))
        self.uploads |= {*dict(uploads).items()}
        self.released = self.edited

    @rule(points=POINTS, is_released=st.booleans(), writes=st.none() | st.integers(0, 12))
    def edit_the_lesson(self, points, is_released, writes):
        self.edit(self.room, points)
        self.edited = points
        if is_released:
            self.surviving(writes, "release", "02")
            self.released = points

    def surviving(self, writes, *command):
        """Run a command that is killed after so many files are written, and then again."""
        left, replace, threads = iter(range(writes or 0)), Path.replace, {*threading.enumerate()}

        def dying(path, target):
            if next(left, None) is None:
                raise Killed
            return replace(path, target)

        if writes is not None:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(Path, "replace", dying)
                with suppress(Killed):
                    self.run(self.room, *command)
                for thread in {*threading.enumerate()} - threads:
                    thread.join(5)
        self.run(self.room, *command)

    @rule(ids=st.sets(st.sampled_from([*PEOPLE]), min_size=4))
    def replace_the_roster(self, ids):
        self.list_class(self.room, ids)
        self.listed, self.ever_listed = ids, self.ever_listed | ids

    @rule(sender=st.sampled_from(["4103", "4104"]), student=st.sampled_from(["twin1", "twin2"]))
    def match(self, sender, student):
        if self.matches.get(sender) == student:
            self.run(self.room, "match", self.label(sender), "--undo")
            del self.matches[sender]
        elif student not in self.matches.values():
            self.run(self.room, "match", self.label(sender), student)
            self.matches[sender] = student

    @rule(student=st.sampled_from(["00731", "birch"]), day=st.sampled_from(["2027-01-17", "none"]))
    def extend(self, student, day):
        self.run(self.room, "due", "02", day, "--student", student)
        self.extensions[student] = day

    @precondition(lambda self: self.points_for_writing())
    @rule(data=st.data(), thirds=st.integers(0, 3))
    def mark_by_hand(self, data, thirds):
        student, answer = data.draw(st.sampled_from(sorted(self.answers(self.room).items())))
        self.room.mark_by_hand(student, self.points_for_writing() * thirds / 3)
        self.hand_marks[answer] = thirds / 3

    def exported(self, room):
        self.run(room, "export", "02", "--missing-as-zero")
        rows = room.table(f"exports/{LESSON}.csv")
        return {id: [row[c] for c in row if c != "notes"] for id, row in rows.items()}

    @invariant()
    def agrees_with_a_new_class(self):
        new = self.new_class("new")
        for ids in [self.ever_listed, self.listed] if self.listed else []:
            self.list_class(new, ids)
        if self.released:
            self.edit(new, self.released)
        for sender, student in self.matches.items():
            self.run(new, "match", self.label(sender), student)
        for student, day in self.extensions.items():
            self.run(new, "due", "02", day, "--student", student)
        for version in sorted({version for _, version in self.uploads}):
            self.run(
                new, "grade", "02", self.download([u for u in self.uploads if u[1] == version])
            )
        for student, answer in self.answers(new).items():
            if answer in self.hand_marks:
                new.mark_by_hand(student, self.hand_marks[answer] * self.points_for_writing())
        assert self.exported(self.room) == self.exported(new)
        self.keeps_hand_marks_within_the_maximum()

    def keeps_hand_marks_within_the_maximum(self):
        rows = self.room.table(f"grades/{LESSON}.csv")
        for student, answer in self.answers(self.room).items():
            if rows[student]["status"] == "graded":
                assert 0 <= float(rows[student]["score"]) <= float(rows[student]["max_score"])
                if answer in self.hand_marks:
                    expected = self.hand_marks[answer] * self.points_for_writing()
                    assert float(rows[student][WRITTEN]) == pytest.approx(expected)


@pytest.mark.parametrize("terms, steps", [(1, 5), pytest.param(5, 14, marks=pytest.mark.slow)])
def test_the_export_is_that_of_a_new_class_with_the_same_facts(
    room, template, tmp_path, terms, steps
):
    how = settings(
        max_examples=terms,
        stateful_step_count=steps,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=[*HealthCheck],
    )
    run_state_machine_as_test(
        lambda: Term(template, room.launcher, tmp_path / "term"), settings=how
    )
