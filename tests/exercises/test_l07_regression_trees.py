"""Lesson 07's textbook answers against scikit-learn, and what its questions say of the cars."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from dtcourse.datasets import load
from dtcourse.exercises import draws
from dtcourse.exercises.l07_regression_trees.growing import grow_regression_tree
from dtcourse.exercises.l07_regression_trees.scoring import rmse
from dtcourse.trees import predict_nested


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 30), st.none() | st.integers(1, 4))
def test_the_textbook_tree_predicts_as_scikit_learns_does(seed, n, max_depth):
    rng = np.random.default_rng(seed)
    X, y = draws.table(rng, n, 2), rng.normal(20, 5, n)
    theirs = DecisionTreeRegressor(max_depth=max_depth, random_state=0).fit(X, y).predict(X)
    ours = predict_nested(grow_regression_tree(X, y, max_depth), X)
    assert ours == pytest.approx(theirs)
    assert rmse(y, ours) ** 2 == pytest.approx(mean_squared_error(y, theirs))


@pytest.fixture
def cars():
    table = load("auto_mpg")
    X, y = table[["weight", "model_year"]].to_numpy(), table["mpg"].to_numpy(copy=True)
    return X, y, np.arange(len(y)) % 3 != 0


def test_any_mistyped_car_is_fenced_in(cars):
    X, y, training = cars
    X, y = X[training], y[training]
    assert (y == 30).any()
    for car in np.flatnonzero(y == 30):
        mistyped = np.where(np.arange(len(y)) == car, 3000, y)
        predictions = predict_nested(grow_regression_tree(X, mistyped, 3), X)
        assert np.sum(predictions == predictions[car]) <= 3
        assert predictions[car] > 1000


def test_forecasts_for_later_years_are_too_low_and_worse_than_held_out_error_suggests(cars):
    X, y, training = cars
    early = X[:, 1] < 80
    forecast = predict_nested(grow_regression_tree(X[early], y[early], 3), X[~early])
    filled_in = predict_nested(grow_regression_tree(X[training], y[training], 3), X[~training])
    assert forecast.mean() < y[~early].mean() - 2
    assert rmse(y[~early], forecast) > rmse(y[~training], filled_in) + 1
