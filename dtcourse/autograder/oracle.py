"""The right answers, in a process of their own, to stand in for a learner's wrong ones.

Their arguments come from the learner's code, so they run under the same limits as it does.
"""

import json
import threading
from functools import lru_cache

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.autograder.script import Step, script_for, without_demonstrations
from dtcourse.running.limits import Stopped, TimeLimits
from dtcourse.running.process import Files, Launcher
from dtcourse.running.requests import CallAnswer
from dtcourse.running.session import Session, Usage

LONGEST_REMEMBERED = 2_000


class Oracle:
    def __init__(
        self, outline: Outline, launcher: Launcher, files: Files, limits: TimeLimits
    ) -> None:
        script = without_demonstrations(script_for(Match.solved(outline)), outline.name, [])
        cells = [each.cell for each in script if isinstance(each, Step)]
        code = "\n".join(cell.source for cell in cells)
        self.session = Session(launcher, code, files, Usage(limits), history=[*cells])
        self.lock = threading.Lock()
        self.remembered = lru_cache(20_000)(self.work_out)  # a class makes the same calls

    def reply(self, call: str, offered: frozenset[str]) -> str:
        """The outcome, as JSON, of a call that a learner's process sent as JSON."""
        short = len(call) <= LONGEST_REMEMBERED
        return (self.remembered if short else self.work_out)(call, offered)

    def work_out(self, call: str, offered: frozenset[str]) -> str:
        request = CallAnswer(*json.loads(call))
        if request.name not in offered:
            raise Stopped("garbled")
        with self.lock:
            # One learner's absurd arguments must not count against another.
            self.session.usage = Usage(self.session.usage.limits)
            return json.dumps(self.session.ask(request))

    def close(self) -> None:
        self.session.close()
