"""Starting JupyterLab on a learner's copy of the lessons."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

from dtcourse.notebooks import write_whole

NBGRADER_SERVICES = ["assignment_list", "course_list", "formgrader", "validate_assignment"]
# Unless a shell is named, a terminal may run a login shell, which on Debian throws PATH away.
TERMINAL = {} if os.name == "nt" else {"shell_command": [os.environ.get("SHELL") or "sh"]}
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
            },
            "terminado_settings": TERMINAL,
        }
    },
}


def open_in_lab(lesson: Path, more_arguments: tuple[str, ...] = ()) -> int:
    """Run JupyterLab until it is shut down, without nbgrader's tools for instructors."""
    with tempfile.TemporaryDirectory() as config:
        for name, settings in LAB_CONFIG.items():
            write_whole(Path(config, name), json.dumps(settings))
        course = lesson.parent.resolve()
        command = [
            # With -P, a learner's own random.py is not imported in place of Python's.
            *(sys.executable, "-P", "-m", "jupyterlab", "--allow-root"),
            f"--LabApp.default_url=/lab/tree/{lesson.name}",
            f"--ServerApp.root_dir={course}",
        ]
        env = os.environ | {
            "JUPYTER_CONFIG_PATH": put_first(config, "JUPYTER_CONFIG_PATH"),
            "PATH": put_first(folder_of_command(), "PATH"),
        }
        # A terminal starts in JupyterLab's own working folder, and has its PATH.
        return wait_for(subprocess.Popen([*command, *more_arguments], env=env, cwd=course))


def put_first(folder: str, variable: str) -> str:
    """An environment variable's list of folders, with this one at its head."""
    return os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))


def folder_of_command() -> str:
    """Where `dtcourse` is: among this Python's scripts, or those of `pip install --user`."""
    own = sysconfig.get_path("scripts")
    users = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    return next((each for each in (own, users) if shutil.which("dtcourse", path=each)), own)


def wait_for(lab: subprocess.Popen[bytes]) -> int:
    """If this process is told to stop, JupyterLab stops too."""
    before = signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    try:
        while True:
            with suppress(KeyboardInterrupt):  # JupyterLab gets it too, and asks what to do
                return lab.wait()
    finally:
        signal.signal(signal.SIGTERM, before)
