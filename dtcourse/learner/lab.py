"""Starting JupyterLab on a learner's copy of the lessons."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from dtcourse.notebooks import write_whole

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
