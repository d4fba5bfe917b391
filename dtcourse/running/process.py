"""Starting a process for a learner's code, confined or not, and talking to it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Self

from dtcourse.running.limits import REPLY_BYTES, Allowance, Stopped, Watch

SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
NO_GROUP = 65534
NEEDED_TO_START = ["PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "USERPROFILE", "HOME"]
PRELOADS = {
    "dtcourse": ["dtcourse.lessons.cells"],
    "pandas": ["pandas"],
    "datasets": ["dtcourse.datasets"],
    "trees": ["dtcourse.trees"],
    "Tree": ["dtcourse.trees"],
    "sklearn": ["sklearn.tree", "sklearn.ensemble"],
    "matplotlib": ["matplotlib.pyplot", "dtcourse.running.figures"],
    "plots": ["dtcourse.plots", "dtcourse.running.figures"],
}
"""If a notebook's imports hold this word, the server loads these, and nothing that they name."""


class NoConfinement(Exception):
    """This machine can't confine a process. The message says why."""


class Process:
    def __init__(self, watch: Watch, reader: IO[bytes], writer: IO[bytes], tidy: Any) -> None:
        self.watch, self.reader, self.writer, self.tidy = watch, reader, writer, tidy

    def ask(self, request: list[Any], seconds: float, on_call: Callable[[str], str] = str) -> Any:
        """The reply. Each step of the work may take `seconds`."""
        self.watch.allowance = allowance = Allowance(seconds)
        try:
            self.send(json.dumps(request))
            while (message := self.receive())[0] != "reply":
                if message[0] == "stopped":
                    raise Stopped("memory")
                self.watch.allowance, allowance.on_this_step = None, 0
                if message[0] == "call":
                    self.send(on_call(str(message[1])))
                self.watch.allowance = allowance
                if not allowance.spend(1e-4):  # so that talk without end is an endless loop too
                    raise Stopped("time")
            return message[1]
        except OSError:
            raise Stopped(self.watch.reason) from None
        finally:
            self.watch.allowance = None

    def send(self, line: str) -> None:
        self.writer.write(line.encode() + b"\n")
        self.writer.flush()

    def receive(self) -> tuple[Any, Any]:
        if not (line := self.reader.readline(REPLY_BYTES)):
            raise Stopped(self.watch.reason)
        try:
            kind, content = json.loads(line)
        except (ValueError, TypeError, RecursionError):
            raise Stopped("garbled") from None
        return kind, content

    def close(self) -> None:
        self.watch.end()
        for stream in (self.reader, self.writer):
            with suppress(OSError):
                stream.close()
        self.tidy()


def python(code: str, more_settings: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
    """Start Python with this package, and without the caller's environment variables."""
    package = {"PYTHONPATH": str(Path(__file__).parents[2])}
    inherited = {name: os.environ[name] for name in NEEDED_TO_START if name in os.environ}
    env = inherited | SETTINGS | package | more_settings
    return subprocess.Popen([sys.executable, "-c", code], env=env, **options)


class Unconfined:
    """Starts ordinary processes, on any system. They work in `folder`, or in an empty one."""

    def __init__(self, folder: Path | None = None, user: str | None = None) -> None:
        self.folder, self.user = folder, user

    def proved(self) -> Self:
        return self

    def start(self, imports: str, files: dict[str, Path]) -> Process:
        scratch = with_files(tempfile.mkdtemp(prefix="dtcourse-"), files)
        code = f"from dtcourse.running.worker import serve_parent; serve_parent({os.getpid()})"
        options: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        if self.user:
            shutil.chown(scratch, self.user)
            options |= {"user": self.user, "group": NO_GROUP, "extra_groups": []}
        child = python(code, {}, cwd=self.folder or scratch, **options)
        assert child.stdin and child.stdout

        def tidy() -> None:
            child.wait()
            shutil.rmtree(scratch, ignore_errors=True)

        return Process(Watch(child.pid, None), child.stdout, child.stdin, tidy)

    def close(self) -> None:
        """Each process has tidied up after itself."""


class Confined:
    """Starts processes that can read only Python's own files, and write only a scratch folder."""

    def __init__(self, private: list[Path]) -> None:
        if sys.platform != "linux" or not hasattr(os, "fork"):
            raise NoConfinement("confinement needs Linux")
        self.home, self.lock = tempfile.mkdtemp(prefix="dtcourse-"), threading.Lock()
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        arguments = theirs.fileno(), self.home, [str(each.resolve()) for each in private]
        code = f"from dtcourse.running.server import main; main{arguments!r}"
        with theirs:
            self.server = python(
                code,
                {"MPLCONFIGDIR": str(font_cache(self.home)), "HOME": self.home},
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def proved(self) -> Self:
        """Raise NoConfinement unless a confined process starts and answers."""
        process = self.start("", {})
        try:
            process.ask(["keep", "start"], seconds=30)
        except Stopped:
            raise NoConfinement("the kernel refused Landlock's rules or seccomp's") from None
        finally:
            process.close()
        return self

    def start(self, imports: str, files: dict[str, Path]) -> Process:
        scratch = with_files(tempfile.mkdtemp(dir=self.home), files)
        modules = [each for word, names in PRELOADS.items() if word in imports for each in names]
        ours, theirs = socket.socketpair()
        with self.lock, theirs, ours:
            with suppress(ConnectionError):  # a server that has failed has left its reason
                request = json.dumps([scratch, modules]).encode()
                socket.send_fds(self.control, [request], [theirs.fileno()])
            if not isinstance(pid := self.hear(), int):
                raise NoConfinement(pid)
            streams = ours.makefile("rb"), ours.makefile("wb")
        return Process(Watch(pid, Path(scratch)), *streams, lambda: shutil.rmtree(scratch, True))

    def hear(self) -> Any:
        try:
            return json.loads(self.control.recv(10_000) or '"its server stopped"')
        except ConnectionResetError:  # reported once, ahead of what the server said last
            return self.hear()

    def close(self) -> None:
        self.control.close()
        self.server.wait()
        shutil.rmtree(self.home, ignore_errors=True)


def font_cache(home: str) -> Path:
    """A copy of matplotlib's list of fonts, which takes seconds to make anew."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "matplotlib")
    (copy := Path(home, "matplotlib")).mkdir()
    return Path(with_files(str(copy), {each.name: each for each in cache.glob("fontlist-*.json")}))


def with_files(folder: str, files: dict[str, Path]) -> str:
    for name, file in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, Path(folder, name))
    return folder


Launcher = Confined | Unconfined
