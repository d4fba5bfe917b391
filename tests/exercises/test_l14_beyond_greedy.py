"""Lesson 14's searches against a list of every tree."""

from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse.exercises.l14_beyond_greedy.oblique import best_oblique_cut, draw_slanted, scored
from dtcourse.exercises.l14_beyond_greedy.optimal import costed, optimal_tree
from dtcourse.exercises.l14_beyond_greedy.search import fewest_errors, remembered_errors
from dtcourse.explorers.lookahead import exact_errors
from dtcourse.trees import TreeClassifier

few = settings(derandomize=True, max_examples=15, deadline=None)
generators = st.integers(0, 10**6).map(np.random.default_rng)


def every_tree(X, depth):
    """The predictions and the number of leaves of each tree, for values and labels 0 to 2."""
    found = [(np.full(len(X), label), 1) for label in range(3)]
    below = every_tree(X, depth - 1) if depth else []
    for x, t, (left, a), (right, b) in product(X.T, [0, 1], below, below):
        found.append((np.where(x <= t, left, right), a + b))
    return found


@few
@given(generators, st.sampled_from([0.25, 0.75, 1.5]))
def test_the_searches_find_the_best_of_all_trees_of_depth_two(rng, alpha):
    X, y = rng.integers(0, 3, (14, 2)), rng.integers(0, 3, 14)
    predictions, leaves = map(np.array, zip(*every_tree(X, 2), strict=True))
    errors = (predictions != y).sum(axis=1)
    assert fewest_errors(X, y, 2) == errors.min()
    assert remembered_errors(X, y, tuple(range(14)), 2, {}) == errors.min()
    assert exact_errors(X, y, 2) == errors.min()
    cost, shallow_enough = costed(optimal_tree(X, y, 2, alpha), X, y, 2, alpha).values()
    assert cost == (errors + alpha * leaves).min() and shallow_enough


@few
@given(generators)
def test_an_oblique_cut_is_the_librarys_best_stump_on_the_sums(rng):
    X, y, directions = draw_slanted(rng)
    Z = X @ directions.T
    stump = TreeClassifier(criterion="misclassification", max_depth=1).fit(Z, y)
    found = scored(best_oblique_cut(X, y, directions), X, y, directions)
    assert found["errors"] == np.sum(stump.predict(Z) != y)
