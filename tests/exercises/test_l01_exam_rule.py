"""Lesson 01's answers against the library and scikit-learn, and its explorer's caption."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score

from dtcourse.exercises.l01_exam_rule import cases
from dtcourse.exercises.l01_exam_rule.code import predict_one, region_bounds, tree_accuracy
from dtcourse.explorers import exam_rule_explorer
from dtcourse.plots.exam_rule import EXAM_RULE
from dtcourse.trees import predict_nested


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 10**6))
def test_predictions_and_accuracy_are_those_of_the_libraries(seed):
    tree, X, y = cases.tree_and_table(np.random.default_rng(seed))
    predictions = predict_nested(tree, X)
    assert [predict_one(tree, row) for row in X] == predictions.tolist()
    assert tree_accuracy(tree, X, y) == pytest.approx(accuracy_score(y, predictions))


def test_a_mark_at_a_threshold_is_at_the_top_of_its_region():
    bounds = [region_bounds(EXAM_RULE, np.array([60, 71]), column) for column in (0, 1)]
    assert bounds == [(-np.inf, 60), (70, np.inf)]


def blank(tree, row):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("predict", "last_line"),
    [
        (None, "The leaf says 0: failed."),
        (predict_one, "Your predict_one agrees."),
        (lambda tree, row: 1, "Your predict_one says 1."),
        (blank, "Your predict_one is still blank, so this uses the library's."),
    ],
)
def test_the_explorer_tells_the_path_and_what_the_learners_function_says(predict, last_line):
    explorer = exam_rule_explorer(predict)
    explorer.controls["midterm"].value, explorer.controls["final"].value = 61, 40
    lines = explorer.words.splitlines()
    assert lines[:2] == [
        "Is the midterm mark, 61, at most 60? No, so go right.",
        "Is the final mark, 40, at most 40? Yes, so go left.",
    ]
    assert lines[-1] == last_line
