"""The right answers, in a process of their own, to stand in for a learner's wrong ones.

Their arguments come from the learner's code, so they run under the same limits as it does.
"""

import json
import threading
from functools import lru_cache
from pathlib import Path

from dtcourse.lessons.files import grade_id
from dtcourse.lessons.matching import Match
from dtcourse.lessons.outline import Outline
from dtcourse.lessons.program import program_for
from dtcourse.running.limits import CASE_SECONDS, Stopped
from dtcourse.running.process import Launcher
from dtcourse.running.session import Session

LONGEST_REMEMBERED = 2_000


class Oracle:
    def __init__(self, outline: Outline, launcher: Launcher, files: dict[str, Path]) -> None:
        cells = [
            cell | {"source": outline.full[grade_id(cell)]} if role == "answer" else cell
            for cell, role in zip(outline.cells, outline.roles, strict=True)
        ]
        self.solved = Match(outline, {"cells": cells})
        program = program_for(self.solved, with_figures=False)
        self.session = Session(launcher, program.steps, program.imports, files)
        self.lock = threading.Lock()
        self.remembered = lru_cache(20_000)(self.work_out)  # a class makes the same calls

    def reply(self, call: str, offered: frozenset[str]) -> str:
        """The outcome, as JSON, of a call that a learner's process sent as JSON."""
        short = len(call) <= LONGEST_REMEMBERED
        return (self.remembered if short else self.work_out)(call, offered)

    def work_out(self, call: str, offered: frozenset[str]) -> str:
        name, data, functions, results = json.loads(call)
        if name not in offered:
            raise Stopped("garbled")
        with self.lock:
            self.session.stops = 0  # one learner's absurd arguments must not count against another
            request = ["call", name, data, functions, results]
            return json.dumps(self.session.ask(request, CASE_SECONDS))
