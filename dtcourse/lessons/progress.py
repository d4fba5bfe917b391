"""`dtcourse check`: run a learner's notebooks afresh, and say how far they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dtcourse.checking.judge import Verdict
from dtcourse.lessons.cells import find, visible_check
from dtcourse.lessons.files import Problem, read_notebook
from dtcourse.lessons.kit import SUFFIX, read_kit
from dtcourse.lessons.marking import Judges, Mark, Marking
from dtcourse.lessons.matching import Match
from dtcourse.lessons.outline import Outline
from dtcourse.lessons.program import program_for
from dtcourse.lessons.recognising import recognise
from dtcourse.running.process import Unconfined

SIGNS = {"passed": "✓", "wrong": "✗", "blank": "·", "written": "✓", "unplaced": "·"}


@dataclass(frozen=True)
class Progress:
    path: Path
    marks: list[Mark]
    problem: str = ""

    @property
    def to_do(self) -> list[Mark]:
        """The checks that fail. A written answer has none."""
        return [mark for mark in self.marks if mark.score is not None and mark.state != "passed"]


def notebooks_in(target: Path) -> list[Path]:
    if not target.exists():
        raise Problem(
            f"There is no file or folder {target}. `dtcourse learn` makes a working copy."
        )
    if not (paths := sorted(target.glob("*.ipynb")) if target.is_dir() else [target]):
        raise Problem(f"There are no notebooks in {target}. `dtcourse learn` makes a working copy.")
    return paths


def progress_of(path: Path) -> Progress | None:
    """None for a notebook that is not one of the lessons."""
    try:
        notebook = read_notebook(path)
    except Problem as problem:
        return Progress(path, [], str(problem))
    if (outline := recognise(notebook)) is None:
        return None
    kit = None
    if (beside := path.with_name(outline.name + SUFFIX)).exists():  # the instructor's own edition
        kit, outline = read_kit(beside), Outline.of(outline.name, notebook)
    match = Match(outline, notebook)
    judges = Judges(Unconfined(path.parent), lambda name, seed: visible_check(name, kit))

    def judge_value(name: str, value: Any, typed_id: str) -> Verdict:
        return kit.judge_form(name, value) if kit else find(name).judge(value)

    marks = Marking(match, program_for(match, with_figures=False), judges, judge_value).marks()
    return Progress(
        path,
        [
            for_self_study(mark, item.written)
            for mark, item in zip(marks, outline.items, strict=True)
        ],
    )


def for_self_study(mark: Mark, written: bool) -> Mark:
    return Mark(mark.name, mark.points, None, mark.state) if written else mark


def describe(progress: Progress, in_full: bool) -> Iterator[str]:
    """A line for the lesson and, once it is begun, a line for each exercise."""
    if progress.problem:
        yield f"✗ {progress.problem}"
        return
    checked = [mark for mark in progress.marks if mark.score is not None]
    passed = len(checked) - len(progress.to_do)
    bar = "".join(SIGNS[mark.state] for mark in checked)
    yield f"{progress.path.stem:32} {passed:2} of {len(checked):2} checks pass  {bar}"
    begun = any(mark.state in ("passed", "wrong") for mark in checked)
    for mark in progress.marks if in_full or (begun and progress.to_do) else []:
        note = mark.summary if mark.state == "wrong" else ""
        note = "(in your own words, with no check)" if mark.score is None else note
        yield f"    {SIGNS[mark.state]} {mark.name:28} {note}".rstrip()


def next_step(lessons: list[Progress]) -> str:
    for each in lessons:
        if each.to_do:
            mark = each.to_do[0]
            advice = f'Next: {mark.name} in {each.path.name}. For a hint there: hint("{mark.name}")'
            return (
                f"{advice}\n\n{mark.summary}\n\n{mark.detail}".strip()
                if mark.state == "wrong"
                else advice
            )
    if unread := [each.path.name for each in lessons if each.problem]:
        return (
            f"Next: put back {unread[0]} from a backup, or move it away and run `dtcourse learn`."
        )
    return "Every check passes."
