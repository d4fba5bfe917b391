"""Marking written answers on our page and in Formgrader: python -m benchmarks.marking [STUDENTS]

Both work on one made-up class, in Chromium. A turn is timed from the key or click that leaves one
answer until the next can be read and marked.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
import psutil
from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.commands import LESSON, cost
from dtcourse.notebooks import write_whole
from dtcourse.teach import made_up
from dtcourse.teach.demo import made_up_students, new_class
from dtcourse.teach.releasing import release
from tests.browser.conftest import FLAGS
from tests.browser.lab import FOLDERS, OPTIONS, wait_for_address
from tests.browser.marking import Marker, serving

WRITTEN, TURNS = "why_final_first", 12
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
"""So Formgrader doesn't fetch MathJax, which would only slow it."""
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
FORMGRADER_READY = "window.formgrader?.grades?.loaded && formgrader.comments.loaded"


def a_class(folder: Path, n: int) -> Path:
    """Each written answer is another 70 of the lesson's words."""
    course, rng = new_class(folder, made_up_students(n), "UTC"), np.random.default_rng(5)
    release(course, LESSON)
    for student in course.roster.students:
        attempt = made_up.Attempt(course, LESSON, student).at_random(rng)
        words = [x for cell in attempt.cells for x in cell["source"].split() if x.isalpha()]
        attempt.cell(WRITTEN)["source"] = " ".join(rng.choice(words, 70)) + " $1 - \\sum p_k^2$"
        write_whole(course.notebook("submitted", LESSON, student), attempt.to_bytes())
    print(f"Grading {n}: {cost(course.root, 'dtcourse teach grade 02')}")
    return course.root


def ours(root: Path, context: BrowserContext) -> list[float]:
    start, turns, saves = perf_counter(), [], []
    with serving(root) as (_, address):
        marker = Marker(context, address)
        print(f"From the command to the first answer: {perf_counter() - start:.1f} s")
        for _ in range(TURNS):
            before = marker.text("answer")
            marker.press("1", "3")
            start = perf_counter()
            marker.press("Enter")
            marker.page.evaluate(PAINTED)
            turns.append(perf_counter() - start)
            assert marker.text("answer") != before
            marker.saved()
            saves.append(perf_counter() - start)
    print(f"Until the gradebook has an answer's keys: {1000 * median(saves):.0f} ms")
    return turns


def formgrader(root: Path, context: BrowserContext) -> list[float]:
    home, page, turns = root.parent, context.new_page(), []
    env = os.environ | {name: str(home / name.lower()) for name in FOLDERS}
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", *OPTIONS]
    with (home / "log").open("w", encoding="utf-8") as log:
        quiet = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        lab = psutil.Popen(command, cwd=root, env=env, **quiet)
    try:
        address, _, token = wait_for_address(lab, home).partition("?")
        page.goto(f"{address}formgrader?{token}")
        page.goto(f"{address}formgrader/gradebook/{LESSON}/{LESSON}?{token}")
        page.get_by_text("Submission #1", exact=True).click()
        for _ in range(TURNS):
            page.wait_for_function(FORMGRADER_READY)
            page.fill(f"#{WRITTEN}", "2")
            before, start = page.evaluate("formgrader.submission_id"), perf_counter()
            page.locator(f"#{WRITTEN}").blur()
            page.locator("li.next a").first.click()
            page.wait_for_function(f"{FORMGRADER_READY} && formgrader.submission_id != '{before}'")
            page.evaluate(PAINTED)
            turns.append(perf_counter() - start)
    finally:
        lab.terminate()
        lab.wait(30)
    return turns


def main(n: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = a_class(Path(scratch, "class"), n)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*FLAGS, OFFLINE]
        )
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(60_000)
        mine = ours(root, context)
        context.pages[0].close()
        print(f"Export: {cost(root, 'dtcourse teach export 02')}")
        theirs = formgrader(root, context)
    for name, turns in [("Ours", mine), ("Formgrader", theirs)]:
        print(f"{name}: median {1000 * median(turns):.0f} ms, longest {1000 * max(turns):.0f} ms")
    print(f"Ratio of the medians: {median(theirs) / median(mine):.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
