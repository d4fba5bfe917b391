"""Lesson 03's answers agree with the library and scikit-learn, and its explorer with them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from dtcourse import trees
from dtcourse.datasets import load
from dtcourse.exercises.l03_pima_by_hand import by_hand, code
from dtcourse.explorers.count_tables import count_table_explorer

ROWS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 3)), min_size=1, max_size=14)
few = settings(derandomize=True, max_examples=30, deadline=None)


@few
@given(ROWS)
def test_gains_are_the_librarys(rows):
    x, y = np.array(rows).T
    table = trees.cut_table(x, y)
    expected = np.column_stack([table["threshold"], trees.impurity(y) - table["weighted"]])
    assert np.reshape(code.candidate_gains(x, y), (-1, 2)) == pytest.approx(expected)


@few
@given(ROWS)
def test_every_box_is_scikit_learns(rows):
    x, y = np.array(rows).T
    model = DecisionTreeClassifier(random_state=0).fit(x[:, None], y)
    tree, reached = model.tree_, model.decision_path(x[:, None]).toarray().T == 1
    for node, mask in enumerate(reached):
        box, shares = code.node_box(y[mask], model.classes_), tree.value[node, 0]
        assert box["gini"] == pytest.approx(tree.impurity[node])
        assert box["samples"] == tree.n_node_samples[node]
        assert box["value"] == pytest.approx(shares * box["samples"])
        assert box["class"] == model.classes_[shares.argmax()]


def test_the_second_cut_is_asked_of_the_patients_who_go_right():
    right, table = load("pima").query("DBP > 65"), by_hand.SECOND_PIMA_CUT.table
    assert (table["DBP"], table["Age"]) == (right["DBP"].tolist(), right["Age"].tolist())
    assert table["diabetic"] == [by_hand.CLASSES[label] for label in right["Diabetic"]]


@pytest.mark.parametrize(
    ("threshold", "right"), [(32.9, False), (33, True), (41.5, True), (49.9, True), (50, False)]
)
def test_any_threshold_that_makes_the_same_split_is_right(threshold, right):
    assert by_hand.SECOND_PIMA_CUT.judge(("Age", threshold, 0.375)).passed == right


def test_the_explorer_works_out_the_second_cut_while_the_learners_gain_is_broken():
    explorer = count_table_explorer(lambda table: None)
    for name, value in {"node": "DBP > 65", "column": "Age", "threshold": 33.0}.items():
        explorer.controls[name].value = value
    assert "Left, Age ≤ 33: 3 not diabetic, 0 diabetic" in explorer.words
    assert "≈ 0.375" in explorer.words and "33 ≤ t < 50" in explorer.words
    assert "returned nothing" in explorer.words
