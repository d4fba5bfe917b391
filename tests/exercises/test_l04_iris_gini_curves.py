"""Lesson 04's answers agree with the library, and its explorer with the data."""

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dtcourse import TreeClassifier
from dtcourse.exercises.l04_iris_gini_curves import code, losses
from dtcourse.explorers.iris_curves import gini_curves_explorer
from dtcourse.trees import best_cut, cut_table

ROWS = st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=2, max_size=14).map(np.array)
few = settings(derandomize=True, max_examples=30, deadline=None)


@few
@given(ROWS)
def test_the_curves_are_the_librarys(rows):
    x, _, y = rows.T
    table = cut_table(x, y, thresholds=(grid := np.arange(-1, 5, 0.5)))
    table = table.query("n_left > 0 and n_right > 0").drop(columns=["n_left", "n_right"])
    found = np.reshape(code.gini_curves(x, y, grid), (-1, 4))
    np.testing.assert_allclose(found, table, atol=1e-12)


@few
@given(ROWS)
def test_the_first_tied_cut_is_the_librarys_and_saves_what_its_stump_does(rows):
    X, y = rows[:, :2], rows[:, 2]
    assume(best_cut(X, y))
    column, threshold = code.tied_cuts(X, y)[0]
    assert (column, threshold) == best_cut(X, y)
    assert np.mean(code.plateau(X[:, column], threshold)) == threshold
    before, after = (np.sum(TreeClassifier(max_depth=d).fit(X, y).predict(X) != y) for d in (0, 1))
    assert losses.errors_saved(X[:, column], y, threshold) == before - after


def test_the_explorers_slider_follows_the_node_and_the_column():
    explorer = gini_curves_explorer(code.gini_curves)
    node, column, threshold = explorer.controls.values()
    node.value, column.value = "Petal.Length > 2.45", "Petal.Width"
    assert (threshold.options[0][1], threshold.options[-1][1]) == (1.0, 2.45)
    threshold.value = 1.75
    assert "= 0.1103" in explorer.words and "uses your gini_curves" in explorer.words
