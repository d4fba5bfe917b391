"""Lesson 09's answers against the library."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse import TreeClassifier, TreeRegressor
from dtcourse.exercises.l09_messy_data import categories, gaps, weights
from dtcourse.trees import as_dict

few = settings(derandomize=True, max_examples=40, deadline=None)
generators = st.integers(0, 10**6).map(np.random.default_rng)


@few
@given(generators)
def test_the_best_division_is_the_librarys(rng):
    values, y = categories.draw_categories(rng)
    values = values.astype(str)
    stump = as_dict(TreeRegressor(max_depth=1).fit({"name": values}, y))
    low, theirs = set(categories.best_division(values, y) or []), set(stump.get("categories", []))
    assert theirs in (low, set(values) - low)


@few
@given(generators)
def test_the_best_cut_with_gaps_is_the_librarys_even_at_ties(rng):
    x, labels = gaps.draw_column(rng)
    tree = TreeClassifier(max_depth=1).fit(x[:, None], labels).tree_
    if len(set(labels)) > 1:
        side = ["left", "right"][tree.missing[0]]
        assert gaps.best_cut_with_gaps(x, labels) == (tree.threshold[0], side)


@few
@given(generators)
def test_a_weighted_leaf_is_the_librarys(rng):
    labels, w = weights.draw_weighted(rng)
    leaf = TreeClassifier().fit(np.zeros((len(w), 1)), labels, sample_weight=w)
    prediction, gini = weights.weighted_leaf(labels, w)
    assert prediction == leaf.predict([[0]])[0]
    assert gini == pytest.approx(leaf.tree_.impurity[0])
