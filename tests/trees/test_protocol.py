"""The estimators behave as scikit-learn expects."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from dtcourse import trees
from dtcourse.trees import TreeClassifier
from tests.trees.examples import mixed_table

every_estimator = pytest.mark.parametrize(
    "model",
    [
        trees.TreeClassifier(),
        trees.TreeRegressor(),
        trees.ForestClassifier(n_estimators=3),
        trees.ForestRegressor(n_estimators=3),
        trees.AdaBoostClassifier(n_estimators=4),
        trees.GradientBoostingClassifier(n_estimators=2, learning_rate=0.5),
        trees.GradientBoostingRegressor(n_estimators=4, learning_rate=0.5),
    ],
    ids=lambda model: type(model).__name__,
)


@every_estimator
def test_an_estimator_passes_scikit_learns_checks(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert len(results) > 40
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@every_estimator
def test_a_pickled_model_predicts_the_same_and_a_clone_is_unfitted(model):
    X, y = mixed_table(80, 3 if is_classifier(model) else 0)
    fitted = clone(model).fit(X, y)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(fitted)).predict(X), fitted.predict(X))
    assert clone(fitted).get_params() == model.get_params()
    for use in (lambda m: m.predict(X), lambda m: m.feature_importances_):
        with pytest.raises(NotFittedError):
            use(clone(fitted))


def test_a_grid_search_over_a_pipeline_finds_the_depth_that_the_labels_need():
    X = np.random.default_rng(0).random((200, 2))
    y = np.where((X > 0.4).all(axis=1), "in", "out")
    pipeline = make_pipeline(StandardScaler(), TreeClassifier())
    search = GridSearchCV(pipeline, {"treeclassifier__max_depth": [1, 2]}, cv=3).fit(X, y)
    assert search.best_estimator_[-1].get_depth() == 2
    assert search.best_estimator_[-1].get_n_leaves() == 3


def test_a_refit_keeps_nothing_of_the_fit_before():
    X, y = mixed_table(60, 2)
    forest = trees.ForestClassifier(n_estimators=5, oob_score=True).fit(X, y)
    forest.set_params(oob_score=False).fit([[0], [1]], [0, 1])
    assert not hasattr(forest, "feature_names_in_")
    assert not hasattr(forest, "oob_score_")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("criterion", "squared_error"),
        ("max_depth", -1),
        ("max_depth", 2.5),
        ("min_samples_split", 1),
        ("min_samples_leaf", 0),
        ("max_features", "auto"),
        ("ccp_alpha", np.nan),
        ("class_weight", {"c": 2}),
        ("class_weight", {"a": -2}),
        ("class_weight", {"a": 0, "b": 0}),
        ("class_weight", {"a": "heavy"}),
        ("random_state", "seven"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        TreeClassifier(**{name: value}).fit([[0], [1]], ["a", "b"])
