"""The whole course at a glance, for `learn` and `progress()`. It agrees with `dtcourse check`.

A notebook is run only if it has changed since it last was.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from dtcourse.autograder.marking import Mark
from dtcourse.errors import Problem
from dtcourse.learner.progress import SIGNS, Progress, files_beside, progress_of
from dtcourse.lessons import originals
from dtcourse.notebooks import digest, read_notebook, write_whole

RUNS_AT_ONCE = 2


def remembered_progress(path: Path) -> Progress | None:
    try:
        cells = [(cell["cell_type"], cell["source"]) for cell in read_notebook(path)["cells"]]
    except Problem as problem:
        return Progress(path, [], str(problem))
    files = [Path(str(each)) for each in files_beside(path).values()]
    own = [stamp(each) for each in files if each.suffix != ".ipynb"]
    basis = digest([cells, own, package_stamp()])
    store = user_cache_path("dtcourse") / "progress" / f"{digest(str(path.resolve()))}.json"
    with suppress(OSError, ValueError, TypeError, KeyError):
        return Progress(path, [Mark(**each) for each in json.loads(store.read_bytes())[basis]])
    if found := progress_of(path, diagnosing=False):
        with suppress(OSError):
            write_whole(store, json.dumps({basis: [*map(vars, found.marks)]}))
    return found


def stamp(path: Path) -> tuple[str, int, int]:
    return str(path), path.stat().st_size, path.stat().st_mtime_ns


@cache
def package_stamp() -> str:
    """Changes when the course does, also in a clone, where its version may not."""
    return digest([*map(stamp, sorted(Path(__file__).parents[1].rglob("*.py")))])


def first_unfinished(folder: Path) -> Path:
    for original in originals():
        if (found := remembered_progress(folder / original.name)) and found.to_do:
            return found.path
    return folder / originals()[-1].name


def overview(folder: Path) -> str:
    """A table in Markdown, and what to do next."""
    paths = [folder / each.name for each in originals() if (folder / each.name).exists()]
    with ThreadPoolExecutor(RUNS_AT_ONCE) as pool:
        lessons = [each for each in pool.map(remembered_progress, paths) if each]
    lines = ["| Lesson | Checks that pass | |", "|:--|--:|:--|", *map(line_of, lessons), ""]
    passed, checks = (sum(len(getattr(x, kind)) for x in lessons) for kind in ("passed", "checked"))
    lines.append(f"**{passed} of {checks} checks pass** in your notebooks as they were last saved.")
    if unfinished := next((each for each in lessons if each.to_do), None):
        lines.append(f"Next: `{unfinished.to_do[0].name}` in {link_to(unfinished.path)}.")
    return "\n".join([*lines, "", "✓ passes, ✗ is wrong, and · is not answered yet."])


def line_of(lesson: Progress) -> str:
    signs = " ".join(SIGNS[mark.state] for mark in lesson.checked)
    count = "can't be read" if lesson.problem else f"{len(lesson.passed)} of {len(lesson.checked)}"
    return f"| {link_to(lesson.path)} | {count} | {signs} |"


def link_to(path: Path) -> str:
    return f"[{path.stem.replace('_', ' ')}](<{path.as_posix()}>)"
