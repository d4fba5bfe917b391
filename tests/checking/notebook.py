"""Defining and checking an answer as a notebook's cells would."""

import linecache
import textwrap
from itertools import count

import numpy as np
import pytest

from dtcourse import CheckFailed, check
from dtcourse.checking.code import Code
from dtcourse.exercises import exercises_of, lesson_of

numbers = count()


def run_cell(source, names=None):
    names = {"__name__": "__main__", "np": np} if names is None else names
    source, file = textwrap.dedent(source).lstrip("\n"), f"<cell {next(numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec", dont_inherit=True), names)
    return names


def notebook_before(name):
    """The names that a learner has who has answered the lesson's earlier exercises rightly."""
    names = run_cell("from typing import Any\nfrom collections.abc import Callable")
    run_cell("from dtcourse.trees import best_cut, predict_nested", names)
    for each in exercises_of(lesson_of(name)).values():
        if each.name == name:
            break
        if isinstance(each, Code):
            run_cell(each.source, names)
    return names


def failure_of(name, source, names=None):
    names = run_cell(source, notebook_before(name) if names is None else names)
    with pytest.raises(CheckFailed) as caught:
        check(name, names[name])
    return caught.value


def words_of(failure):
    return " ".join(str(failure).split())
