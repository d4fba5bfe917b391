"""Lesson 13's answers against scikit-learn and brute force."""

from itertools import permutations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.calibration import calibration_curve
from sklearn.tree import DecisionTreeRegressor

from dtcourse.exercises.l13_explaining_predictions.calibration import reliability
from dtcourse.exercises.l13_explaining_predictions.importance import (
    column_importance,
    shuffle_importance,
)
from dtcourse.exercises.l13_explaining_predictions.shapley import coalition_worths, shapley_values
from dtcourse.trees import as_dict, from_sklearn

few = settings(derandomize=True, max_examples=10, deadline=None)
generators = st.integers(0, 10**6).map(np.random.default_rng)


def fitted(rng, n=30):
    X = rng.integers(0, 6, (n, 4)).astype(float)
    y = X[:, 0] * X[:, 1] + rng.normal(size=n)
    return DecisionTreeRegressor(max_depth=4, random_state=0).fit(X, y), X, y


@few
@given(generators)
def test_shapley_values_are_the_mean_credit_over_every_order(rng):
    model, X, _ = fitted(rng)
    totals = np.zeros(4)
    for order in permutations(range(4)):
        mixed = X.copy()
        for j in order:
            totals[j] -= model.predict(mixed).mean()
            mixed[:, j] = X[0, j]
            totals[j] += model.predict(mixed).mean()
    worths = coalition_worths(as_dict(from_sklearn(model)), X[0], X)
    assert shapley_values(worths, 4) == approx(totals / 24, abs=1e-9)


@few
@given(generators)
def test_column_importance_is_scikit_learns(rng):
    model, X, y = fitted(rng)
    found = column_importance(as_dict(from_sklearn(model)), X, y)
    assert found == approx(model.feature_importances_, abs=1e-9)


@few
@given(generators)
def test_shuffle_importance_approaches_the_mean_over_every_shuffle(rng):
    X, y = rng.normal(size=(5, 2)), rng.normal(size=5)
    errors = [np.mean((X[list(order), 0] * X[:, 1] - y) ** 2) for order in permutations(range(5))]
    found = shuffle_importance(lambda rows: rows.prod(axis=1), X, y, 0, 900, rng)
    assert found == approx(np.mean(errors) - errors[0], abs=4 * np.std(errors) / 30)


@few
@given(generators)
def test_reliability_is_scikit_learns_calibration_curve(rng):
    p, y = rng.integers(0, 17, 25) / 16, rng.permutation(25) % 2
    observed, stated = calibration_curve(y, p, n_bins=8)
    assert np.array(reliability(p, y, np.arange(1, 8) / 8)) == approx(np.array([stated, observed]))
