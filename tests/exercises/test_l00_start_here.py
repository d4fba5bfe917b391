"""Lesson 00's answers against other programs, and the message that the lesson quotes."""

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse import CheckFailed, TreeClassifier, check
from dtcourse.exercises.l00_start_here.code import commonest
from dtcourse.lessons import bundled


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(["ash", "elm", "oak"]), min_size=1, max_size=9))
def test_the_commonest_label_is_what_a_single_leaf_predicts(labels):
    X = np.zeros((len(labels), 1))
    assert commonest(np.array(labels)) == TreeClassifier().fit(X, labels).predict(X)[0]


def test_the_lesson_quotes_what_the_check_says_of_its_deliberate_slip():
    lesson = nbformat.read(bundled("notebooks") / "00_start_here.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in lesson.cells)
    with pytest.raises(CheckFailed) as failure:
        check("halfway", lambda low, high: low + high / 2)
    assert "`return low + high / 2`" in text
    assert str(failure.value).partition("\n\nFor a hint")[0] in text
