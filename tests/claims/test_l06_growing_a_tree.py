"""The Thai post's trees, and the Polish article's recipe, as lesson 06 gives them."""

from itertools import permutations

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from dtcourse.datasets import load_xy
from dtcourse.exercises.l06_growing_a_tree.growing import depth_of, grow_tree
from dtcourse.exercises.l06_growing_a_tree.using import PREDICT_ROWS, MyTree, predict_rows
from dtcourse.trees import TreeClassifier, as_dict, cut_table
from tests.claims.values import claimed

XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
IDENTICAL = np.array([[3], [3], [3]]), np.array([0, 1, 1])


def arrays(name):
    return [part.to_numpy() for part in load_xy(name)]


def nested(node, columns):
    """A claimed tree in the lessons' form."""
    if "left" not in node:
        return {"prediction": node["predict"]}
    cut = {"column": columns.index(node["feature"]), "threshold": pytest.approx(node["threshold"])}
    return cut | {side: nested(node[side], columns) for side in ("left", "right")}


def summary(name, max_depth):
    X, y = arrays(name)
    model = TreeClassifier(max_depth=max_depth).fit(X, y)
    correct = int(np.sum(model.predict(X) == y))
    return {"depth": model.get_depth(), "leaves": model.get_n_leaves(), "correct": correct}


@pytest.mark.parametrize(
    ("name", "max_depth", "claim"),
    [
        ("exam", None, claimed("exam.tree")),
        ("blobs2", 5, claimed("exam.blobs2_depth5")),
        ("blobs2", 100, claimed("exam.blobs2_full")),
        ("blobs5", 5, claimed("exam.blobs5_depth5")),
        ("blobs5", 100, claimed("exam.blobs5_full")),
    ],
)
def test_the_answer_and_the_library_grow_the_posts_trees(name, max_depth, claim):
    X, y = arrays(name)
    expected = nested(claim["tree"], list(load_xy(name)[0]))
    assert grow_tree(X, y, max_depth) == expected
    assert as_dict(TreeClassifier(max_depth=max_depth).fit(X, y)) == expected
    assert summary(name, max_depth).items() <= claim.items()


def test_each_level_gets_more_students_right():
    found = [summary("exam", depth)["correct"] for depth in (1, 2, 3)]
    assert found == claimed("exam.correct_by_depth")


@pytest.mark.parametrize(
    ("name", "rounds"),
    [("blobs2", claimed("exam.blobs2_by_depth")), ("blobs5", claimed("exam.blobs5_by_depth"))],
)
def test_the_groves_have_the_claimed_leaves_and_scores(name, rounds):
    for depth in range(1, 6):
        assert summary(name, depth).items() <= rounds[depth - 1].items()


@pytest.mark.parametrize(
    ("name", "unchanged"),
    [
        ("blobs2", claimed("exam.blobs2_scale_invariance")),
        ("blobs5", claimed("exam.blobs5_scale_invariance")),
    ],
)
def test_standardising_leaves_each_row_in_its_leaf(name, unchanged):
    X, y = arrays(name)
    before, after = (TreeClassifier().fit(t, y).apply(t) for t in (X, (X - X.mean(0)) / X.std(0)))
    assert np.array_equal(before, after) == unchanged


def test_a_stacked_grid_is_no_table_but_gives_the_same_picture():
    claim, (X, y) = claimed("exam.stack_trick"), arrays("exam")
    grids = np.meshgrid(np.linspace(0, 100, 200), np.linspace(0, 100, 200))
    stacked, table = np.stack(grids, 1), np.column_stack([grid.ravel() for grid in grids])
    [slip] = [each for each in PREDICT_ROWS.mistakes if each.name == "one value for a leaf"]
    like_the_post, tree = PREDICT_ROWS.defined_by(PREDICT_ROWS.wrong_source(slip)), grow_tree(X, y)
    same = np.array_equal(like_the_post(tree, stacked).ravel(), predict_rows(tree, table))
    assert (list(stacked.shape), same) == (claim["shape"], claim["same_as_flattened"])
    from_a_leaf = like_the_post({"prediction": 0}, stacked)
    assert np.ndim(from_a_leaf) == claim["single_leaf_tree_output_ndim"]
    with pytest.raises(ValueError, match="dim"):
        DecisionTreeClassifier().fit(X, y).predict(stacked)


def posts_cut_leaves_a_side_empty(X, y):
    """It tries midpoints of any neighbours with different labels, and sends x < t left."""
    cuts = []
    for x in X.T:
        order = x.argsort(kind="stable")
        midpoints = ((x[order][1:] + x[order][:-1]) / 2)[np.diff(y[order]) != 0]
        cuts += cut_table(x, y, thresholds=np.nextafter(midpoints, -1)).itertuples()
    return min(cuts, key=lambda cut: cut.weighted).n_left == 0


def test_we_learn_the_tables_that_crash_the_posts_code():
    claim = claimed("exam.crashes")
    tables = [(XOR[0][[*order]], XOR[1][[*order]]) for order in permutations(range(4))]
    emptied = sum(posts_cut_leaves_a_side_empty(*table) for table in tables)
    assert emptied == claim["xor_row_orders_that_crash"]
    scores = {np.mean(MyTree().fit(X, y).predict(X) == y) for X, y in tables}
    assert scores == {claim["sklearn_xor_accuracy"]}
    assert posts_cut_leaves_a_side_empty(*IDENTICAL)
    assert grow_tree(*IDENTICAL, 1) == grow_tree(*IDENTICAL, 100) == {"prediction": 1}
    flowers, species = load_iris(return_X_y=True)
    sepal_width = flowers[:, [1]]
    assert grow_tree(sepal_width, species) == as_dict(TreeClassifier().fit(sepal_width, species))


def test_pure_labels_and_identical_rows_are_not_split():
    claim, pure = claimed("cart.algorithm"), (XOR[0], np.ones(4, int))
    assert TreeClassifier().fit(*pure).get_n_leaves() == claim["sklearn_leaves_on_pure_data"]
    found = TreeClassifier().fit(*IDENTICAL).get_n_leaves()
    assert found == claim["sklearn_leaves_on_identical_rows"]
    assert depth_of(grow_tree(*pure)) == depth_of(grow_tree(*IDENTICAL)) == 0
