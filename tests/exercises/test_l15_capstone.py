"""Lesson 15's textbook answers against scikit-learn and the library."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from dtcourse.exercises.l15_capstone import cases, code
from dtcourse.trees.study import Trial, estimate
from dtcourse.trees.suitability import Prepared

few = settings(derandomize=True, max_examples=25, deadline=None)
generators = st.integers(0, 10**6).map(np.random.default_rng)


@few
@given(generators.map(cases.targets_in_two_parts))
def test_the_baseline_is_scikit_learns_dummy(case):
    train, held_out, numeric = case
    guess = (DummyRegressor() if numeric else DummyClassifier()).fit(train, train).predict(held_out)
    expected = (guess - held_out) ** 2 if numeric else (guess != held_out) * 1.0
    assert code.baseline_losses(*case) == pytest.approx(expected)


@few
@given(generators.map(cases.targets_in_folds))
def test_cross_validation_is_scikit_learns_on_the_working_rows(case):
    y, folds = case
    data = Prepared(pd.DataFrame({"x": y}), y, "y", True, np.arange(len(y)), [])
    trial, kept = Trial(data, lambda rows: DummyRegressor().fit(y[rows], y[rows])), y[folds > 0]
    guesses = cross_val_predict(DummyRegressor(), kept, kept, cv=PredefinedSplit(folds[folds > 0]))
    losses = (guesses - kept) ** 2
    assert code.losses_by_fold(trial, folds) == pytest.approx(losses)
    assert trial.cross_validate(folds) == pytest.approx(losses)
    assert code.mean_and_margin(losses) == pytest.approx(estimate(losses))
