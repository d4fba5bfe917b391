"""The seven patients' worked example, recomputed with the library and with lesson 03's answers."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from dtcourse import trees
from dtcourse.datasets import load
from dtcourse.exercises.l03_pima_by_hand.code import (
    candidate_gains,
    count_table,
    gini_gain,
    node_box,
)
from tests.claims.values import claimed

ROOT, COLUMNS = load("pima"), ["DBP", "Age"]
RIGHT = ROOT[ROOT["DBP"] > 65]


def column_of(rows, name):
    return rows[name].to_numpy(), rows["Diabetic"].to_numpy()


def adjacent_means(x):
    return np.convolve(np.sort(x), [0.5, 0.5], "valid").tolist()


def assert_line_is(claim, x, y):
    table = count_table(x, y, claim["threshold"])
    assert table.tolist() == [claim["left"], claim["right"]]
    exact = [float(Fraction(claim[key])) for key in ("gini_left", "gini_right", "exact")]
    line = trees.cut_table(x, y, thresholds=[claim["threshold"]]).iloc[0]
    assert line[["left", "right", "weighted"]].tolist() == pytest.approx(exact)
    assert trees.impurity(y) - gini_gain(table) == pytest.approx(claim["gini"])


def test_sorted_dbp_and_its_candidates():
    x, y = column_of(ROOT, "DBP")
    assert sorted(x) == claimed("pima.sorted_dbp")
    assert claimed("pima.candidates_dbp") == {
        "adjacent_means": adjacent_means(x),
        "distinct_midpoints": trees.cut_table(x, y)["threshold"].tolist(),
    }


def test_the_cut_that_is_worked_in_full():
    assert_line_is(claimed("pima.gini_dbp_45"), *column_of(ROOT, "DBP"))


@pytest.mark.parametrize(
    ("rows", "name", "lines"),
    [
        (ROOT, "DBP", claimed("pima.gini_table_root_dbp")),
        (ROOT, "Age", claimed("pima.gini_table_root_age")),
        (RIGHT, "DBP", claimed("pima.gini_table_right_dbp")),
        (RIGHT, "Age", claimed("pima.gini_table_right_age")),
    ],
)
def test_every_worksheet(rows, name, lines):
    x, y = column_of(rows, name)
    assert adjacent_means(x) == [line["threshold"] for line in lines]
    real = [line["threshold"] for line in lines if not line["from_repeated_value"]]
    assert [t for t, _ in candidate_gains(x, y)] == real
    for line in lines:
        assert_line_is(line, x, y)


@pytest.mark.parametrize(
    ("rows", "claim"), [(ROOT, claimed("pima.best_root")), (RIGHT, claimed("pima.best_right"))]
)
def test_the_best_cut_of_each_node_has_no_rival(rows, claim):
    column, threshold = trees.best_cut(rows[COLUMNS], rows["Diabetic"])
    assert (COLUMNS[column], threshold) == (claim["feature"], claim["threshold"])
    scores = np.concatenate([trees.cut_table(*column_of(rows, c))["weighted"] for c in COLUMNS])
    assert scores.min() == pytest.approx(claim["gini"]["float"])
    assert np.isclose(scores, scores.min()).sum() - 1 == claim["ties"]


def assert_tree_is(claim, node, rows):
    """A nested tree has the claim's cuts, and the rows that reach each node give its box."""
    box = node_box(rows["Diabetic"].to_numpy(), np.array([0, 1]))
    assert [box["samples"], box["value"]] == [claim["n"], claim["counts"]]
    assert box["class"] == claim["predict"]
    assert box["gini"] == pytest.approx(float(Fraction(claim.get("gini") or claim["impurity"])))
    if "feature" not in claim:
        assert "left" not in node and node["prediction"] == claim["predict"]
        return
    assert COLUMNS[node["column"]] == claim["feature"]
    assert node["threshold"] == pytest.approx(claim["threshold"])
    goes_left = rows[claim["feature"]] <= node["threshold"]
    assert_tree_is(claim["left"], node["left"], rows[goes_left])
    assert_tree_is(claim["right"], node["right"], rows[~goes_left])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_library_grows_the_tree_that_was_worked_by_hand(criterion):
    claim, X, y = claimed("pima.tree"), ROOT[COLUMNS].to_numpy(), ROOT["Diabetic"].to_numpy()
    model = trees.TreeClassifier(criterion=criterion).fit(X, y)
    assert (model.get_depth(), model.get_n_leaves()) == (claim["depth"], claim["leaves"])
    assert np.sum(model.predict(X) == y) == claim["correct"]
    assert_tree_is(claim["tree"], trees.as_dict(model), ROOT)


def test_scikit_learn_grows_it_too_and_we_can_fill_in_its_boxes():
    model = DecisionTreeClassifier(max_depth=2).fit(ROOT[COLUMNS].to_numpy(), ROOT["Diabetic"])
    assert_tree_is(claimed("pima.sklearn_tree"), trees.as_dict(trees.from_sklearn(model)), ROOT)
