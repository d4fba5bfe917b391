"""A learner's notebook, running. If its process dies, another takes over without the culprit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from dtcourse.checking.attempt import Outcome
from dtcourse.running.limits import REQUEST_SECONDS, STATEMENT_SECONDS, Stopped
from dtcourse.running.process import Launcher, Process

MOST_STOPS = 20
END = "the end"


class Step(NamedTuple):
    """Source to run, and then names for this point in the notebook, to come back to."""

    source: str = ""
    places: tuple[str, ...] = ()
    shown: bool = False
    ends_cell: bool = False


@dataclass
class Session:
    launcher: Launcher
    steps: list[Step]
    imports: str
    files: dict[str, Path]
    """Copied to where the process works."""
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    """For each step, when it first ran. The key `stopped` means that it is now left out."""
    stops: int = 0
    process: Process | None = None

    def ask(self, request: list[Any], seconds: float, on_call: Callable[[str], str] = str) -> Any:
        try:
            return self.running().ask(request, seconds, on_call)
        except Stopped:
            self.stops += 1
            self.close()
            raise

    def running(self) -> Process:
        while self.process is None:
            if self.stops > MOST_STOPS:
                raise Stopped("time")
            self.process = self.launcher.start(self.imports, self.files)
            if not all(self.take(i, self.process) for i in range(len(self.steps))):
                self.stops += 1
                self.close()
        return self.process

    def take(self, i: int, process: Process) -> bool:
        """Run a step, and say whether the process is fit to go on."""
        source, places, *showing = self.steps[i]
        try:
            if source and "stopped" not in self.outcomes.get(i, {}):
                is_import = source.lstrip().startswith(("import ", "from "))  # slow on a cold disk
                seconds = REQUEST_SECONDS if is_import else STATEMENT_SECONDS
                outcome = process.ask(["run", source, *showing], seconds)
                if not isinstance(outcome, dict):
                    raise Stopped("garbled")
                if outcome.get("error") == "MemoryError":
                    raise Stopped("memory")
                self.outcomes.setdefault(i, outcome)
            for place in places:
                process.ask(["keep", place], STATEMENT_SECONDS)
        except Stopped as stop:
            self.outcomes[i] = {"stopped": str(stop)}
            return False
        return True

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None
