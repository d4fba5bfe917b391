"""Lesson 02's answers agree with the library, and its ties are safe from rounding."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse import trees
from dtcourse.exercises.l02_first_split import code, tables

ROWS = st.lists(st.tuples(*[st.integers(0, 4)] * 3), min_size=2, max_size=14).map(np.array)
few = settings(derandomize=True, max_examples=40, deadline=None)


@few
@given(ROWS)
def test_candidates_and_their_scores_are_the_librarys(rows):
    x, y = rows[:, 0], rows[:, 2]
    table = trees.cut_table(x, y)
    assert code.gini(y) == pytest.approx(trees.impurity(y))
    assert code.thresholds(x).tolist() == table["threshold"].tolist()
    scores = [code.weighted_gini(y[x <= t], y[x > t]) for t in table["threshold"]]
    assert scores == pytest.approx(table["weighted"].tolist())


@few
@given(ROWS)
def test_the_best_split_of_mixed_labels_is_the_librarys(rows):
    X, y = rows[:, :2], np.r_[rows[:-1, 2], rows[0, 2] + 1]
    assert code.best_split(X, y) == trees.best_cut(X, y)


def test_a_tie_in_thirds_is_not_used_as_a_case():
    assert not tables.safe_from_rounding(np.arange(4)[:, None], np.array([0, 1, 1, 0]))


def test_every_visible_case_is_safe_from_rounding():
    assert all(tables.safe_from_rounding(*rows) for rows in code.BEST_SPLIT.examples)
