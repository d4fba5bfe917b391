"""The class, the exam rule in its two versions, and trees as graphs."""

from itertools import product

import numpy as np
import pytest

from dtcourse import TreeClassifier, presets
from dtcourse.datasets import load_xy
from dtcourse.exercises.l01_exam_rule.code import class_results
from dtcourse.plots.exam_rule import EXAM_RULE
from dtcourse.trees import impurity, predict_nested
from tests.claims.values import claimed


def test_the_class_has_50_students_of_whom_16_passed():
    _, y = load_xy("exam")
    claim = claimed("exam.n")
    assert [len(y), *np.bincount(y)] == [claim["n"], claim["failed"], claim["passed"]]
    assert impurity(y) == pytest.approx(claim["gini"]["float"])


def in_words(rows):
    midterm, final = rows.T
    return np.where(midterm >= 60, final >= 40, final > 70)


def test_words_and_code_differ_on_71_pairs_and_on_no_student():
    X, y = (each.to_numpy() for each in load_xy("exam"))
    pairs = np.array([*product(range(101), repeat=2)])
    in_code = predict_nested(EXAM_RULE, pairs)
    on_a_boundary = (X[:, 0] == 60) | (X[:, 1] == np.where(X[:, 0] > 60, 40, 70))
    assert in_code.tolist() == class_results(*pairs.T).tolist()
    assert claimed("exam.rule") == {
        "students_wrong_under_code": np.sum(predict_nested(EXAM_RULE, X) != y),
        "students_wrong_under_prose": np.sum(in_words(X) != y),
        "students_on_a_boundary": X[on_a_boundary].tolist(),
        "integer_score_pairs_that_differ": np.sum(in_code != in_words(pairs)),
        "integer_score_pairs": len(pairs),
    }


@pytest.mark.parametrize(
    ("name", "settings"), [("exam", {}), ("pima", {}), ("weather", presets.ID3)]
)
def test_a_tree_has_one_edge_fewer_than_vertices_and_a_leaf_has_one_neighbour(name, settings):
    tree = TreeClassifier(**settings).fit(*load_xy(name)).tree_
    edges = [(node, child) for node in range(tree.n_nodes) for child in tree.children(node)]
    neighbours = np.bincount(np.ravel(edges))
    assert claimed("cart.graph")[name] == {
        "vertices": tree.n_nodes,
        "edges": len(edges),
        "vertices_with_one_neighbour": np.sum(neighbours == 1),
    }
    assert np.array_equal(neighbours == 1, tree.column < 0)
