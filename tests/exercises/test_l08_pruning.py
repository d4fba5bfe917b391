"""Lesson 08's textbook answers against the library."""

import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse.checking.endless import limit_calls
from dtcourse.exercises.l08_pruning import code
from dtcourse.exercises.l08_pruning.cases import STUMP, rows_in_folds, with_a_grower
from dtcourse.exercises.l08_pruning.code import prune, pruning_sequence
from dtcourse.exercises.l08_pruning.validation import cross_validated_errors
from dtcourse.trees import TreeClassifier, cross_validate_path, pruning_path
from dtcourse.trees.annotated import with_errors

few = settings(derandomize=True, max_examples=25, deadline=None)
tables = st.integers(0, 10**6).map(np.random.default_rng).map(rows_in_folds)


@pytest.mark.parametrize("cost", ["errors", "impurity"])
@few
@given(tables)
def test_the_sequence_and_its_trees_are_the_librarys(cost, table):
    model = TreeClassifier().fit(*table[:2])
    path, tree = pruning_path(model, cost), with_errors(model, cost)
    steps = np.reshape(pruning_sequence(tree), (-1, 3))
    assert steps == pytest.approx(np.column_stack([path.k, path.n_leaves, path.costs])[1:])
    for step, (alpha, *_) in enumerate(steps, 1):
        assert prune(tree, alpha) == with_errors(path.subtree(step), cost)


@few
@given(tables)
def test_cross_validated_errors_are_the_librarys(table):
    X, y, folds, alphas = table
    model, alphas = TreeClassifier(max_depth=3, ccp_cost="errors"), np.sort(alphas)
    found = cross_validate_path(model, X, y, folds, alphas=alphas / len(y), rescale=False)
    assert with_a_grower(cross_validated_errors, X, y, folds, alphas) == found.errors.tolist()


def test_a_prune_that_never_prunes_is_stopped(monkeypatch):
    def prune(tree, alpha):
        return tree

    monkeypatch.setattr(code, "prune", prune)
    before = sys.getprofile()
    with pytest.raises(RuntimeError, match="never ends"), limit_calls("prune"):
        pruning_sequence(STUMP)
    assert sys.getprofile() is before
