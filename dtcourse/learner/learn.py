"""Self-study: a working copy of the lessons, opened in JupyterLab."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.errors import Problem
from dtcourse.lessons import bundled
from dtcourse.notebooks import read_notebook, write_whole

NBGRADER_SERVICES = ["assignment_list", "course_list", "formgrader", "validate_assignment"]
LAB_CONFIG = {
    "labconfig/page_config.json": {
        "disabledExtensions": {
            "@jupyter/nbgrader": True,
            "@jupyterlab/apputils-extension:announcements": True,  # news, and checks for updates
        }
    },
    "jupyter_server_config.json": {
        "ServerApp": {
            "jpserver_extensions": {
                f"nbgrader.server_extensions.{name}": False for name in NBGRADER_SERVICES
            }
        }
    },
}


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons that the folder lacks, and return them."""
    missing = [each for each in originals() if not os.path.lexists(folder / each.name)]
    try:
        for lesson in missing:
            write_whole(folder / lesson.name, lesson.read_bytes())
    except OSError as error:
        raise Problem(f"The lessons can't be copied to {folder}: {error.strerror}.") from None
    return missing


def originals() -> list[Path]:
    return sorted(bundled("notebooks").glob("*.ipynb"))


def first_unfinished(folder: Path) -> Path:
    """The first lesson with a blank answer, or a check that last failed. Nothing is run."""
    for original in originals():
        with suppress(Problem):
            outline = Outline.of(original.stem, read_notebook(original))
            if not looks_finished(Match(outline, read_notebook(folder / original.name))):
                return folder / original.name
    return folder / originals()[-1].name


def looks_finished(match: Match) -> bool:
    tests = [match.copies.get(item.index, []) for item in match.outline.items if not item.written]
    outputs = [match.found[copies[-1]].cell.get("outputs") for copies in tests if copies]
    failing = "'output_type': 'error'" in str(outputs)
    return match.answering.keys() == match.outline.answers.keys() and not failing


def open_in_lab(lesson: Path, more_arguments: tuple[str, ...] = ()) -> int:
    """Run JupyterLab until it is shut down, without nbgrader's tools for instructors."""
    with tempfile.TemporaryDirectory() as config:
        for name, settings in LAB_CONFIG.items():
            write_whole(Path(config, name), json.dumps(settings))
        search = os.pathsep.join(filter(None, [config, os.environ.get("JUPYTER_CONFIG_PATH")]))
        command = [
            *(sys.executable, "-m", "jupyterlab", "--allow-root"),
            f"--LabApp.default_url=/lab/tree/{lesson.name}",
            f"--ServerApp.root_dir={lesson.parent.resolve()}",
        ]
        env = os.environ | {"JUPYTER_CONFIG_PATH": search}
        return wait_for(subprocess.Popen([*command, *more_arguments], env=env))


def wait_for(lab: subprocess.Popen[bytes]) -> int:
    """If this process is told to stop, JupyterLab stops too."""
    before = signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    try:
        while True:
            with suppress(KeyboardInterrupt):  # JupyterLab gets it too, and asks what to do
                return lab.wait()
    finally:
        signal.signal(signal.SIGTERM, before)
