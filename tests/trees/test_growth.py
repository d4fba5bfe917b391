"""The rules of our trees, against brute force on small tables."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dtcourse.trees import TreeClassifier, TreeRegressor, as_dict, to_json
from tests.trees.examples import CRITERIA, NUMBERS, TEXT, estimator, quick, small_tables
from tests.trees.oracle import Book, assert_same_tree

WEIGHTS = (0, 0.25, 1, 2, 3)
anything = small_tables((NUMBERS, TEXT), missing=True, weights=WEIGHTS)
every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


def verify(columns, y, weights, **settings):
    book = Book(columns, y, weights, **settings)
    weights = None if set(weights) == {1} else weights
    book.verify(estimator(**settings).fit(book.frame(), y, weights).tree_)


@every_criterion
@quick
@given(small_tables())
def test_the_best_cut_wins_and_of_equals_the_first_column_and_lowest_threshold(criterion, table):
    verify(*table, criterion=criterion)


@every_criterion
@quick
@given(small_tables(missing=True, weights=WEIGHTS))
def test_weighted_missing_values_go_to_the_side_that_scores_better(criterion, table):
    verify(*table, criterion=criterion)


@every_criterion
@quick
@given(anything)
def test_categories_divide_into_the_best_two_sets(criterion, table):
    verify(*table, criterion=criterion)


@every_criterion
@quick
@given(anything)
def test_a_many_way_split_has_a_branch_for_each_category_present(criterion, table):
    verify(*table, criterion=criterion, multiway=True)


@pytest.mark.parametrize(
    ("rule", "values"),
    [
        ("max_depth", [0, 1, 2]),
        ("min_samples_split", [3, 5, 8]),
        ("min_samples_leaf", [2, 3, 4]),
        ("min_weight_fraction_leaf", [0.125, 0.25, 0.5]),
        ("min_impurity_decrease", [0.01, 0.0625, 0.125]),
        ("min_relative_decrease", [0.0, 0.05, 0.125]),
    ],
)
@quick
@given(table=anything, criterion=st.sampled_from(CRITERIA), which=st.integers(0, 2))
def test_a_stopping_rule_stops_exactly_where_it_says(rule, values, table, criterion, which):
    verify(*table, criterion=criterion, multiway=True, **{rule: values[which]})


EQUALLY_USEFUL = (
    [[*map(int, "00203331013212002132")], [*map(int, "23213024401132424404")]],
    [*map(int, "11011010001111000001")],
    None,
)


@quick
@given(small_tables(), st.sampled_from(CRITERIA), st.integers(1, 7))
@example(EQUALLY_USEFUL, "misclassification", 5)
def test_a_budget_of_leaves_goes_to_the_most_useful_splits_first(table, criterion, budget):
    book = Book(*table, criterion=criterion)
    leaves = [((), book.rows)]
    while len(leaves) < budget:
        options = [
            (-round(float(book.fall(rows, split.groups)), 9), len(way), way, rows, split.groups)
            for way, rows in leaves
            for split in book.best(rows, len(way))
        ]
        if not options:
            break
        *_, way, rows, groups = min(options)
        leaves.remove((way, rows))
        leaves += [((*way, side), group) for side, group in enumerate(groups)]
    found = (
        estimator(criterion, max_leaf_nodes=budget).fit(book.frame(), book.y).apply(book.frame())
    )
    groups = [np.flatnonzero(found == leaf).tolist() for leaf in set(found)]
    assert sorted(groups) == sorted(rows for _, rows in leaves)


@quick
@given(small_tables((NUMBERS, TEXT), True, (1, 2, 3)), st.sampled_from(CRITERIA))
def test_a_whole_weight_equals_repeated_rows(table, criterion):
    X, (_, y, weights) = Book(*table, criterion=criterion).frame(), table
    weighted = estimator(criterion).fit(X, y, weights)
    repeated = estimator(criterion).fit(X.loc[X.index.repeat(weights)], np.repeat(y, weights))
    assert_same_tree(weighted.tree_, repeated.tree_, counts=False)


@quick
@given(anything)
def test_class_weights_multiply_sample_weights(table):
    columns, y, weights = table
    by_class = {0: 3, 1: 0.5, 2: 1, 5: 2}
    product = [weight * by_class[label] for weight, label in zip(weights, y, strict=True)]
    book = Book(columns, y, product, criterion="gini")
    book.verify(TreeClassifier(class_weight=by_class).fit(book.frame(), y, weights).tree_)


def test_balanced_classes_weigh_the_same_at_the_root():
    model = TreeClassifier(class_weight="balanced").fit([[0], [1], [2], [3]], list("aaab"))
    assert model.tree_.value[0] == pytest.approx([2, 2])


@every_criterion
@quick
@given(small_tables((NUMBERS, TEXT), True, (0.1, 1 / 3, 0.7)), st.booleans())
def test_row_order_never_changes_a_tree(criterion, table, multiway):
    X, (_, y, weights) = Book(*table, criterion=criterion).frame(), map(np.array, [[], *table[1:]])
    order, model = np.random.default_rng(0).permutation(len(y)), estimator(criterion)
    saved = to_json(model.set_params(multiway=multiway).fit(X, y, weights))
    assert to_json(model.fit(X.iloc[order], y[order], weights[order])) == saved


@every_criterion
def test_xor_is_learned_although_no_first_split_gains(criterion):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert estimator(criterion).fit(X, y).predict(X).tolist() == y


def test_rows_that_no_cut_separates_make_a_leaf_where_the_first_class_wins_an_equal_vote():
    assert as_dict(TreeClassifier().fit([[1], [1]], ["b", "a"])) == {"prediction": "a"}


@pytest.mark.parametrize(("y", "larger"), [("aab", "a"), ("abb", "b")])
def test_missing_values_and_categories_new_to_the_tree_follow_the_larger_side(y, larger):
    assert TreeClassifier().fit([[1], [2], [3]], list(y)).predict([[np.nan]]) == [larger]
    model = TreeClassifier().fit([["p"], ["q"], ["r"]], list(y))
    assert model.predict([["new"], [None]]).tolist() == [larger, larger]


def test_an_unseen_category_takes_the_prediction_of_a_many_way_split_itself():
    model = TreeRegressor(multiway=True).fit([["p"], ["q"], ["r"]], [0, 3, 9])
    assert model.predict([["new"], ["r"]]).tolist() == [4, 9]


@pytest.mark.parametrize(("scale", "offset"), [(1e-100, 0), (1e100, 0), (1, 1e12)])
def test_the_unit_and_origin_of_a_target_change_no_split(scale, offset):
    rng = np.random.default_rng(0)
    X, y = rng.random((200, 3)), rng.integers(50, size=200)
    plain, moved = (TreeRegressor().fit(X, each).tree_ for each in (y, y * scale + offset))
    np.testing.assert_array_equal(plain.threshold, moved.threshold)


def test_standard_deviation_tries_sets_that_no_order_by_mean_holds():
    X, y = [[c] for c in "aabbcc"], [0, 0, -9, 11, 2, 2]
    model = TreeRegressor(criterion="standard_deviation").fit(X, y)
    assert as_dict(model)["categories"] == ["a", "c"]


def test_shares_of_the_rows_round_up_to_counts():
    X, y = np.arange(25)[:, None], np.arange(25)
    by_share = TreeRegressor(min_samples_leaf=0.1, min_samples_split=0.3).fit(X, y)
    by_count = TreeRegressor(min_samples_leaf=3, min_samples_split=8).fit(X, y)
    assert_same_tree(by_share.tree_, by_count.tree_)
