"""Sleep is told from waiting, also where the system calls every process running."""

from contextlib import closing

import psutil
import pytest

from dtcourse.errors import Problem
from dtcourse.running import process
from dtcourse.running.limits import TimeLimits
from dtcourse.running.requests import RunCell
from dtcourse.running.session import Session, Usage


def test_sleeping_code_is_stopped_where_every_process_is_called_running(monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    usage = Usage(TimeLimits(0.5, 0.5))
    with closing(Session(process.Unconfined(), "", {}, usage)) as session:
        session.run_cell(RunCell("import time\ntime.sleep(999)"))
    assert ["too long" in why for each in usage.stopped.values() for why in each.values()] == [True]


def test_a_worker_that_cannot_start_says_so(monkeypatch):
    monkeypatch.setitem(process.SETTINGS, "PYTHONHOME", "nowhere")
    with pytest.raises(Problem, match="could not start: .*"):
        process.Unconfined().start("", {})
