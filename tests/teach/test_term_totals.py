"""Weights, dropped lessons, excusals and withdrawals, and `status`."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse.notebooks import write_whole
from dtcourse.teach.course.settings import Settings
from dtcourse.teach.grades.term import Part, total_of
from tests.teach.classroom import FULL, LESSON, OUT_OF

SECOND = "03_pima_by_hand"
PARTS = [Part("a", 10, 20), Part("b", 9, 10), Part("c", 30, 30)]


def weighing(drop_lowest=0, **weights):
    found = Settings(drop_lowest=drop_lowest)
    for lesson, weight in weights.items():
        found.of(lesson).weight = weight
    return found


@pytest.mark.parametrize(
    "policy, percent",
    [
        (weighing(), 100 * 49 / 60),
        (weighing(1), 100 * 39 / 40),
        (weighing(9), 100),
        (weighing(a=2), 100 * (1 + 0.9 + 1) / 4),
        (weighing(1, a=0), 100),
    ],
)
def test_the_total_follows_the_weights_and_drops_the_lowest(policy, percent):
    assert total_of(PARTS, policy).percent == pytest.approx(percent)


@settings(derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 10), st.integers(1, 5)), min_size=1), st.integers(0, 3))
def test_dropping_one_more_lesson_never_lowers_a_total(lessons, n):
    parts = [Part(str(i), score, 10) for i, (score, _) in enumerate(lessons)]
    weights = {str(i): weight for i, (_, weight) in enumerate(lessons)}
    fewer, more = (total_of(parts, weighing(each, **weights)).percent for each in (n, n + 1))
    assert 0 <= fewer <= more + 1e-9 <= 100 + 1e-8


def test_the_term_allows_for_excusals_joining_late_and_withdrawing(room):
    room.run("release", "03")
    for student in ("00731", "birch", "twin1"):
        room.hand_in(room.solved(student))
    room.grade()
    room.hand_in(room.solved("cedar", SECOND), f"../second/cedar/{SECOND}.ipynb")
    second = room.grade(room.inbox.parent / "second", SECOND)["cedar"]
    room.run("student", "birch", "--lesson", "03", "--excuse")
    room.run("student", "Cedar Elm", "--joined", "03")
    room.run("student", "twin1", "--withdraw")
    assert "Weights: 02_first_split 3" in room.run("term", "--weight", "02=3")
    rows = "Student,ID,Trees (9)\n    Points Possible,,50\nAsh,00731,\nBirch,birch,\nYew,twin1,\n"
    write_whole(sheet := room.inbox.parent / "s.csv", rows)
    options = ["--missing-as-zero", "--unmarked-as-zero", "--sheet", sheet]
    assert "--column" in room.run("export", *options, fails=True)
    room.run("export", *options, "--column", "Trees")
    found = {id: row["percent"] for id, row in room.table("exports/term.csv").items()}
    cedar = 100 * float(second["score"]) / float(second["max_score"])
    assert found == {
        "00731": "63.16",
        "birch": "84.21",
        "cedar": f"{cedar:.4g}",
        "twin1": "",
        "twin2": "0",
    }
    filled = Path("exports/to-upload/s.csv").read_text(encoding="utf-8")
    assert filled.splitlines()[2:] == ["Ash,00731,31.58", "Birch,birch,42.11", "Yew,twin1,"]


def test_status_gives_the_next_command_at_each_stage(room):
    assert f"Next: dtcourse teach grade {LESSON} DOWNLOAD" in room.run("status")
    room.hand_in(room.solved("twin1"), f"Holly Yew_7_assignsubmission_file/{LESSON}.ipynb")
    room.grade()
    assert "Next: dtcourse teach match 'Holly Yew 7' STUDENT_ID" in room.run("status")
    room.run("match", "Holly Yew", "twin1")
    assert "1 unmarked\n  Next: dtcourse teach mark" in room.run("status")
    room.mark_by_hand("twin1", OUT_OF - FULL)
    assert f"Next: dtcourse teach export {LESSON}" in room.run("status")
    room.export("--missing-as-zero")
    assert "4 missing, exported\n\nNot released: 03" in room.run("status")
