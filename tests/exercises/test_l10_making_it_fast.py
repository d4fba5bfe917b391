"""Lesson 10's answers against scikit-learn, and its count of work."""

import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from dtcourse.checking.diagnosis.known import known_mistake
from dtcourse.exercises.l10_making_it_fast import code, shortcuts
from tests.exercises.answers import l10_making_it_fast as answers
from tests.exercises.test_code import verdict

few = settings(derandomize=True, max_examples=30, deadline=None)
generators = st.integers(0, 10**6).map(np.random.default_rng)
QUADRATIC = [name for name in vars(answers) if name.startswith("sweep__wrong_quadratic")]


def stump(x, codes):
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], codes).tree_
    return tree.threshold[0], tree.impurity[1:] @ tree.n_node_samples[1:] / len(x)


@few
@given(generators)
def test_a_sweep_finds_scikit_learns_stump(rng):
    x, codes, n_classes, _ = code.draw_column(rng)
    assert code.sweep(x, codes, n_classes) == pytest.approx(stump(x, codes))


@few
@given(generators)
def test_the_best_bin_is_the_last_that_scikit_learn_sends_left(rng):
    bins, codes, n_classes = shortcuts.draw_bins(rng)
    threshold, gini = stump(bins, codes)
    expected = bins[bins <= threshold].max(), gini
    assert shortcuts.best_bin(bins, codes, n_classes) == pytest.approx(expected)


@pytest.mark.parametrize("name", QUADRATIC)
def test_right_values_from_quadratic_work_fail_as_quadratic(name):
    found = verdict(code.SWEEP.visible, getattr(answers, name))
    known = known_mistake(code.SWEEP.visible, found.outcomes, "")
    assert known and known.name == "quadratic", str(found)
    assert "quadratic" in known.message


def test_counting_work_leaves_nothing_behind():
    before = sys.gettrace(), sys.getprofile()
    verdict(code.SWEEP.visible, answers.sweep__wrong_quadratic_with_masks)
    assert (sys.gettrace(), sys.getprofile()) == before
    assert answers.np is np
