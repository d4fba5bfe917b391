"""Lesson 11's answers against scikit-learn, and the chance that a check fails fair draws."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom
from sklearn.ensemble import RandomForestClassifier

from dtcourse.checking.values import decode
from dtcourse.exercises import draws
from dtcourse.exercises.l11_forests import bagging, growing
from dtcourse.trees import TreeClassifier, as_dict

seeded = settings(derandomize=True, max_examples=10, deadline=None)
TAIL = 1e-11


@seeded
@given(st.integers(0, 10_000))
def test_the_vote_and_its_out_of_bag_error_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(30, 4)), draws.labels(rng, 30)
    forest = RandomForestClassifier(40, oob_score=True, random_state=seed).fit(X, y)
    votes = forest.classes_[np.array([tree.predict(X) for tree in forest.estimators_], int)]
    assert bagging.majority_vote(votes).tolist() == forest.predict(X).tolist()
    error = bagging.out_of_bag_error(votes, np.array(forest.estimators_samples_), y)
    assert error == pytest.approx(1 - forest.oob_score_)


@seeded
@given(st.integers(0, 10_000))
def test_a_random_tree_that_draws_every_column_is_the_librarys_tree(seed):
    rng = np.random.default_rng(seed)
    X, y = draws.table(rng, 20, 3), draws.labels(rng, 20)
    assert growing.grow_random_tree(X, y, 3, rng) == as_dict(TreeClassifier().fit(X, y))


@pytest.mark.parametrize("n", range(3, 13))
def test_a_row_may_be_drawn_as_seldom_or_as_often_as_luck_allows(n):
    times = binom(200 * n, 1 / n)
    for count in (int(times.ppf(TAIL)), int(times.isf(TAIL))):
        drawn = np.r_[np.zeros(count, int), np.resize(np.arange(1, n), 200 * n - count)]
        assert bagging.facts_of_samples([*drawn.reshape(200, n)], n, None)["rows equally likely"]


def chances_of_distinct_rows(n, n_samples):
    """For each total over the samples, its exact chance."""
    one, k = np.eye(n + 1)[0], np.arange(n + 1)
    for _ in range(n):
        one = one * k / n + np.roll(one * (n - k) / n, 1)
    total = np.ones(1)
    for _ in range(n_samples):
        total = np.convolve(total, one)
    return total


@pytest.mark.parametrize("n", range(3, 13))
def test_samples_may_leave_out_as_few_or_as_many_rows_as_luck_allows(n):
    chances = chances_of_distinct_rows(n, 200)
    likely = (chances.cumsum() > TAIL) & (chances[::-1].cumsum()[::-1] > TAIL)
    for total in np.flatnonzero(likely)[[0, -1]]:
        samples = [np.arange(n) % ((total + i) // 200) for i in range(200)]
        assert bagging.facts_of_samples(samples, n, None)["the right share left out"]


@pytest.mark.parametrize("exercise", [growing.RANDOM_CUT, growing.RANDOM_TREE])
def test_each_visible_case_has_enough_repeats_to_show_its_rarest_result(exercise):
    for case in exercise.visible.cases:
        X, y, max_features, _, repeats = decode(case.args)
        rarest = min(growing.chances(X, y, max_features).values(), default=1)
        if exercise is growing.RANDOM_TREE:
            rarest = growing.rarest_tree(X, y, max_features)
        assert len(decode(case.expected)) * (1 - rarest) ** repeats <= 1e-9
