"""Each of Formgrader's controls does what the matching command does."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from zipfile import ZipFile

import psutil
import pytest

from dtcourse.teach.course.folder import Course
from tests.browser.lab import FOLDERS, OPTIONS, wait_for_address
from tests.teach.classroom import FULL, LESSON, OUT_OF, WRITTEN, Classroom

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def room(template, launcher, tmp_path_factory):
    """Stock nbgrader would miss this student's deleted test, and let them write outside."""
    home = tmp_path_factory.mktemp("formgrader")
    room = Classroom(
        Course(shutil.copytree(template, home / "my%20class")), launcher, home / "inbox"
    )
    attempt = room.solved()
    attempt.add("gini", f"open({str(home / 'escaped')!r}, 'w')")
    attempt.cells.remove(attempt.cell("best_split_test"))
    room.hand_in(attempt)
    room.hand_in(b"2027-01-16 10:00:00 UTC", "birch/timestamp.txt")
    with chdir(room.course.root):
        room.grade()
        yield room


@pytest.fixture(scope="module")
def visit(room, page):
    home = room.inbox.parent
    env = os.environ | {name: str(home / name.lower()) for name in FOLDERS}
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", *OPTIONS]
    with (home / "log").open("w", encoding="utf-8") as log:
        lab = psutil.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        address, _, token = wait_for_address(lab, home).partition("?")
        page.goto(f"{address}formgrader?{token}")  # as the menu does, which sets a cookie
        page.locator(".glyphicon-education").first.wait_for()
        yield lambda path: page.goto(f"{address}formgrader/{path}?{token}")
    finally:
        lab.terminate()
        lab.wait(30)


def press(page, row, icon):
    """Press a button in a table's row, and return the words of the box that answers."""
    page.locator("tr", has_text=row).locator(f".glyphicon-{icon}").click()
    (box := page.locator(".modal.in .modal-content")).wait_for()
    return box.inner_text()


def saved(page, action):
    with page.expect_response(lambda response: response.request.method == "PUT") as response:
        action()
    assert response.value.ok


def test_autograde_is_our_confined_grading(room, visit, page):
    visit(f"manage_submissions/{LESSON}")
    said = press(page, "birch", "flash")
    assert "Success" in said and "1 graded" in said
    assert not (room.inbox.parent / "escaped").exists()
    assert room.export()["birch"]["raw_score"] == str(FULL) and "put back" not in room.said


def test_a_mark_and_a_comment_reach_the_export(room, visit, page):
    visit(f"gradebook/{LESSON}/{LESSON}")
    page.get_by_text("Submission #1").click()
    page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")
    for field, text in [(f"#{WRITTEN}", "3"), (f"#{WRITTEN}-comment", "Well put.")]:
        page.fill(field, text)
        saved(page, page.locator(field).blur)
    assert room.export()["birch"]["score"] == str(OUT_OF) and "Well put." in room.feedback()


@pytest.mark.parametrize(
    "path, row", [("manage_assignments", LESSON), (f"manage_submissions/{LESSON}", "birch")]
)
def test_generate_feedback_writes_our_page(room, visit, page, path, row):
    room.export()
    ours = room.feedback()
    shutil.rmtree(room.course.root / "feedback")
    visit(path)
    assert "Success" in press(page, row, "comment")
    assert room.feedback() == ours and "seed" not in ours
    assert "Error" in (visit(path), press(page, row, "envelope"))[1]  # there is no exchange


def test_a_due_date_counts(room, visit, page):
    room.run("late", "--percent-a-day", "10")
    visit("manage_assignments")
    press(page, LESSON, "pencil")
    page.fill(".modal.in .modal-duedate", "2027-01-15T23:59")
    saved(page, page.locator(".modal.in .save").click)
    assert room.export()["birch"]["penalty"] == "1.9" and "is due 2027-01-15 23:59" in room.said


def test_the_student_list_counts(room, visit, page):
    visit("manage_students")
    press(page, "birch", "pencil")
    page.fill(".modal.in .modal-last-name", "Oak")
    saved(page, page.locator(".modal.in .save").click)
    visit("manage_students")
    page.get_by_text("Add new student").click()
    page.fill(".modal.in .id", "new")
    saved(page, page.locator(".modal.in .save").click)
    rows = room.export()
    assert (rows["birch"]["name"], rows["new"]["status"]) == ("Björk Oak", "missing")


def test_a_new_assignment_is_a_folder_in_source(room, visit, page):
    visit("manage_assignments")
    page.get_by_role("link", name="Add new assignment").click()
    page.fill(".modal.in .name", "essay")
    saved(page, page.locator(".modal.in .save").click)
    assert (room.course.root / "source" / "essay").is_dir() and LESSON in room.run("status")


def test_generate_is_our_release(room, visit, page):
    room.edit_source(lambda _, cells: cells["gini_test"]["metadata"]["nbgrader"].update(points=7))
    visit("manage_assignments")
    said = press(page, LESSON, "education")
    assert "Success" in said and "Marks that moved" in said
    posted = ZipFile(room.course.root / "release" / f"{LESSON}.zip").read(
        f"{LESSON}/{LESSON}.ipynb"
    )
    assert 7 in [
        c["metadata"].get("nbgrader", {}).get("points") for c in json.loads(posted)["cells"]
    ]
    assert room.export()["birch"]["max_score"] == str(OUT_OF + 5) and "moved" not in room.said
