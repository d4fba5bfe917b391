"""How much a learner's code may use, and the watch that ends a process which uses more."""

import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

CASE_SECONDS = 3
STATEMENT_SECONDS = 10
REQUEST_SECONDS = 30
MEMORY_BYTES = 2**30
SCRATCH_BYTES = 50 * 10**6
SCRATCH_FILES = 1000
THREADS = 64
REPLY_BYTES = 20 * 10**6
POLL_SECONDS = 0.1

REASONS = {
    "time": "ran for too long, and was stopped. Is there an endless loop?",
    "memory": "used too much memory, and was stopped.",
    "disk": "wrote too much to files, and was stopped.",
    "threads": "started too many threads, and was stopped.",
    "ended": "ended Python, or crashed it.",
    "garbled": "returned far too much, or interfered with the grader.",
}


class Stopped(Exception):
    """The process is gone. The message completes a sentence about the code that it was running."""

    def __init__(self, reason: str) -> None:
        super().__init__(REASONS[reason])


@dataclass
class Allowance:
    """The time left to a request. Waiting for a busy machine is free; sleeping is not."""

    for_each_step: float
    on_this_step: float = 0
    in_all: float = 0

    def spend(self, seconds: float) -> bool:
        self.on_this_step += seconds
        self.in_all += seconds
        return self.on_this_step <= self.for_each_step and self.in_all <= REQUEST_SECONDS


class Watch:
    """Ends a process that goes past a limit, and remembers which."""

    def __init__(self, pid: int, scratch: Path | None) -> None:
        self.process, self.scratch = psutil.Process(pid), scratch
        self.allowance: Allowance | None = None
        self.reason, self.cpu, self.over = "ended", 0.0, threading.Event()
        threading.Thread(target=self.keep_watch, daemon=True).start()

    def keep_watch(self) -> None:
        with suppress(psutil.Error):
            while not self.over.wait(POLL_SECONDS):
                if reason := self.excess():
                    self.reason = reason
                    self.end()

    def excess(self) -> str | None:
        with self.process.oneshot():
            cpu, idle = sum(self.process.cpu_times()[:2]), self.process.status() == "sleeping"
            memory, threads = self.process.memory_info().rss, self.process.num_threads()
        # Windows calls every process running, so there no progress at all counts as sleep.
        idle = idle or (psutil.WINDOWS and cpu == self.cpu)
        spent, self.cpu = max(cpu - self.cpu, POLL_SECONDS * idle), cpu
        if (allowance := self.allowance) and not allowance.spend(spent):
            return "time"
        if memory > 2 * MEMORY_BYTES:
            return "memory"
        if threads > THREADS:
            return "threads"
        return "disk" if self.scratch and too_full(self.scratch) else None

    def end(self) -> None:
        self.over.set()
        with suppress(psutil.Error):
            children = self.process.children(recursive=True) if self.scratch is None else []
            for process in [self.process, *children]:
                process.kill()


def too_full(folder: Path) -> bool:
    count = size = 0
    for top, folders, files in os.walk(folder):
        count += len(folders) + len(files)
        with suppress(OSError):
            size += sum(Path(top, name).stat().st_size for name in files[:SCRATCH_FILES])
        if count > SCRATCH_FILES or size > SCRATCH_BYTES:
            return True
    return False
