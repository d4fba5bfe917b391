"""Our commands beside nbgrader's, on a made-up class: python -m benchmarks.commands [PART ...]

CPU time includes every child process. Memory is the largest of any one process, and is never below
that of this one. Linux only.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from dtcourse.exercises import lessons
from dtcourse.lessons import bundled
from dtcourse.notebooks import write_whole
from dtcourse.teach import made_up
from dtcourse.teach.course import Course
from dtcourse.teach.demo import made_up_students
from dtcourse.teach.gradebook import Book
from dtcourse.teach.release import release
from dtcourse.teach.setup import init

LESSON = "02_first_split"
# Only accidents that stock nbgrader survives: a copied cell stops it for the whole class.
ACCIDENTS = {3: made_up.draws_a_figure, 5: made_up.leaves_clutter, 7: made_up.loops_for_ever}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, {self.cpu:.2f} s of CPU"


def cost(folder: Path, *commands: str) -> Cost:
    start, cpu, peak = perf_counter(), 0.0, 0
    for command in commands:
        quiet = subprocess.DEVNULL
        child = subprocess.Popen(command.split(), cwd=folder, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, f"{command} failed"
        cpu, peak = cpu + usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss)
    return Cost(perf_counter() - start, cpu, peak / 1024)


def compare(work: str, ours: Cost, theirs: Cost) -> None:
    ratios = f"{theirs.wall / ours.wall:.1f} | {theirs.cpu / ours.cpu:.1f}"
    print(f"| {work} | {ours} | {theirs} | {ratios} |", flush=True)


def a_class(folder: Path, n: int, lesson: str = LESSON) -> Course:
    course, rng = init(folder, made_up_students(n), "UTC"), np.random.default_rng(5)
    release(course, lesson)
    for i, student in enumerate(course.roster.students):
        attempt = made_up.Attempt(course, lesson, student).at_random(rng)
        if accident := ACCIDENTS.get(i % 100):
            accident(attempt)
        write_whole(course.notebook("submitted", lesson, student), attempt.to_bytes())
    return course


def scores(course: Course) -> dict[str, list[float | None]]:
    with Book(course) as book:
        entries = book.entries(LESSON)
    return {
        student: [each[name].auto for name in sorted(each)] for student, each in entries.items()
    }


def grading(folder: Path) -> None:
    ours = a_class(folder / "ours", 100)
    stock = Course(shutil.copytree(ours.root, folder / "stock"))
    compare(
        "Grade 100, with feedback",
        cost(ours.root, "dtcourse teach grade 02 submitted"),
        cost(stock.root, f"nbgrader autograde {LESSON}", f"nbgrader generate_feedback {LESSON}"),
    )
    theirs = scores(stock)
    print(f"Equal marks for {sum(theirs[s] == each for s, each in scores(ours).items())} of 100")


def scale(folder: Path) -> None:
    for n in (100, 1000):
        root = a_class(folder / str(n), n).root
        first = cost(root, "dtcourse teach grade 02 submitted")
        print(f"Grade {n}: {first}, {first.megabytes:.0f} MB")
        print(f"Grade {n} again, unchanged: {cost(root, 'dtcourse teach grade 02 submitted')}")
        print(f"Export {n}: {cost(root, 'dtcourse teach export 02')}", flush=True)


def every_lesson(folder: Path) -> None:
    for lesson in lessons():
        root = a_class(folder / lesson, 7, lesson).root
        shutil.copy(bundled("solutions") / f"{lesson}.ipynb", folder)
        print(
            f"{lesson}: check {cost(folder, f'dtcourse check {lesson}.ipynb').wall:.1f} s;", end=" "
        )
        print(
            f"grade 7 {cost(root, f'dtcourse teach grade {lesson} submitted').wall:.1f} s",
            flush=True,
        )


def others(folder: Path) -> None:
    root = a_class(folder / "class", 1).root
    shutil.copy(bundled("solutions") / f"{LESSON}.ipynb", folder)
    for work, place, ours, theirs in [
        ("Help", folder, "dtcourse --help", "nbgrader --help"),
        (
            "Check a lesson",
            folder,
            f"dtcourse check {LESSON}.ipynb",
            f"nbgrader validate {LESSON}.ipynb",
        ),
        ("Start a class", folder, "dtcourse teach init a", "nbgrader quickstart b"),
        (
            "Release",
            root,
            "dtcourse teach release 03",
            "nbgrader generate_assignment 04_iris_gini_curves",
        ),
        ("Export", root, "dtcourse teach export 02", "nbgrader export"),
    ]:
        if work == "Export":
            cost(root, "dtcourse teach grade 02 submitted")
        compare(work, cost(place, ours), cost(place, theirs))
    print(f"Make the demo: {cost(folder, 'dtcourse teach demo demo')}")
    print(f"Copy the lessons: {cost(folder, 'dtcourse learn --no-launch')}")


PARTS = {"grading": grading, "scale": scale, "lessons": every_lesson, "others": others}

if __name__ == "__main__":
    print("| Work | Ours | nbgrader | Ratio, wall | Ratio, CPU |\n|---|---|---|--:|--:|")
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
