"""Cost-complexity pruning, reduced-error pruning, and cross-validation of the path."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtcourse.trees import (
    CrossValidation,
    TreeClassifier,
    TreeRegressor,
    cross_validate_path,
    prune_on_held_out,
    pruning_path,
)
from tests.trees.examples import (
    NUMBERS,
    TEXT,
    estimator,
    mixed_table,
    numeric_table,
    quick,
    small_tables,
)
from tests.trees.oracle import Book, assert_same_tree, ways_through


def subtrees(tree, cost_of, node=0):
    """The (cost, leaves) of every way to prune below a node."""
    below = product(*(subtrees(tree, cost_of, child) for child in tree.children(node)))
    joined = {tuple(map(sum, zip(*parts, strict=True))) for parts in below if parts}
    return joined | {(cost_of[node], 1)}


@pytest.mark.parametrize(
    ("criterion", "cost", "measure"),
    [
        ("gini", "impurity", "gini"),
        ("entropy", "errors", "misclassification"),
        ("squared_error", "impurity", "squared_error"),
        ("standard_deviation", "errors", "squared_error"),
    ],
)
@quick
@given(small_tables((NUMBERS, TEXT), True, (1, 2)), st.booleans())
def test_the_path_holds_the_smallest_best_subtree_at_every_k(criterion, cost, measure, table, many):
    book = Book(*table, criterion=measure)
    tree = estimator(criterion, multiway=many).fit(book.frame(), *table[1:]).tree_
    ways = ways_through(tree, book.frame())
    cost_of = [book.cost([i for i in book.rows if n in ways[i]]) for n in range(tree.n_nodes)]
    options, path = subtrees(tree, cost_of), pruning_path(tree, cost)
    turns = [Fraction(k).limit_denominator(10**6) for k in path.k[1:]]
    for k in [0, *turns, *(t * Fraction(999, 1000) for t in turns), 1000]:
        best_cost, leaves = min(options, key=lambda o, k=k: (o[0] + k * o[1], o[1]))
        assert path.prune(float(k) / tree.weight[0]).n_leaves == leaves
        assert path.n_leaves[path.step_at(float(k))] == leaves
        assert path.costs[path.step_at(float(k))] == pytest.approx(float(best_cost), abs=1e-9)


@pytest.mark.parametrize(
    ("ours", "theirs", "n_classes"),
    [(TreeClassifier, DecisionTreeClassifier, 3), (TreeRegressor, DecisionTreeRegressor, 0)],
)
def test_the_path_and_ccp_alpha_are_those_of_scikit_learn(ours, theirs, n_classes):
    X, y = numeric_table(1000, n_classes)
    w, limits = np.random.default_rng(0).integers(1, 4, 1000), {"min_samples_leaf": 20}
    found, expected = (k(**limits).cost_complexity_pruning_path(X, y, w) for k in (ours, theirs))
    assert found.ccp_alphas == pytest.approx(expected.ccp_alphas)
    assert found.impurities == pytest.approx(expected.impurities)
    one, other = (k(ccp_alpha=0.005, **limits).fit(X, y, w) for k in (ours, theirs))
    assert one.predict(X) == pytest.approx(other.predict(X))


def reduced(tree, node, ways, loss):
    """The held-out loss and the leaves of a branch after textbook reduced-error pruning."""
    as_leaf = sum(loss(i, node) for i, way in enumerate(ways) if node in way)
    staying = sum(loss(i, node) for i, way in enumerate(ways) if way[-1] == node)
    below = [reduced(tree, child, ways, loss) for child in tree.children(node)]
    as_split = staying + sum(error for error, _ in below)
    return (as_split, sum(n for _, n in below)) if as_split < as_leaf - 1e-9 else (as_leaf, 1)


@pytest.mark.parametrize("multiway", [False, True])
@pytest.mark.parametrize(("criterion", "n_classes"), [("gini", 3), ("squared_error", 0)])
def test_reduced_error_pruning_keeps_only_branches_that_save_errors(criterion, n_classes, multiway):
    X, y = mixed_table(300, n_classes)
    tree = estimator(criterion, multiway=multiway).fit(X[:150], y[:150]).tree_
    X, y, w = X[150:], y[150:], np.arange(150) % 3

    def loss(predicted, rows):
        return w[rows] * (predicted != y[rows] if n_classes else (predicted - y[rows]) ** 2)

    error, leaves = reduced(
        tree, 0, ways_through(tree, X), lambda i, n: loss(tree.prediction[n], i)
    )
    pruned = prune_on_held_out(tree, X, y, w)
    assert 1 < pruned.n_leaves == leaves < tree.n_leaves
    assert loss(pruned.predict(X), slice(None)).sum() == pytest.approx(error)


def test_pruning_leaves_the_original_tree_as_it_was():
    X, y = mixed_table(200, 3)
    tree = TreeClassifier().fit(X, y).tree_
    pruning_path(tree).prune(0.02)
    assert_same_tree(tree, TreeClassifier().fit(X, y).tree_)


FOLDS = np.arange(120) % 4


@pytest.mark.parametrize(
    ("model", "n_classes"),
    [
        (TreeClassifier(), 3),
        (TreeClassifier(ccp_cost="errors", multiway=True), 3),
        (TreeClassifier(cp=0.03, min_samples_leaf=3), 2),
        (TreeRegressor(max_depth=3), 0),
    ],
    ids=str,
)
def test_cross_validation_gives_what_refitting_at_each_alpha_gives(model, n_classes):
    X, y = mixed_table(120, n_classes)
    found = cross_validate_path(model, X, y, FOLDS)
    for step in np.linspace(0, len(found.alphas) - 1, 5).astype(int):
        refit = clone(model).set_params(ccp_alpha=np.clip(found.alphas[step], 1e-300 * step, 1e9))
        predicted = cross_val_predict(refit, X, y, cv=PredefinedSplit(FOLDS))
        loss = predicted != y if n_classes else (predicted - y) ** 2
        assert found.errors[step] == pytest.approx(loss.sum())
        assert found.standard_errors[step] == pytest.approx(loss.std() * np.sqrt(120))


def test_cross_validation_takes_a_splitter_and_chooses_what_grid_search_chooses():
    (X, y), folds = numeric_table(200, 0), KFold(4, shuffle=True, random_state=0)
    grid = {"ccp_alpha": [0.3, 0.03, 0.01, 0.003, 0.0]}
    search = GridSearchCV(TreeRegressor(), grid, scoring="neg_mean_squared_error", cv=folds)
    scores = search.fit(X, y).cv_results_["mean_test_score"]
    found = cross_validate_path(TreeRegressor(), X, y, folds, alphas=grid["ccp_alpha"])
    assert found.errors == pytest.approx(-200 * scores[::-1])
    assert_same_tree(found.best_tree(), search.best_estimator_.tree_)


def test_weighted_cross_validation_equals_that_of_repeated_rows():
    (X, y), w = numeric_table(120, 2), np.arange(120) % 3
    weighted = cross_validate_path(TreeClassifier(), X, y, FOLDS, sample_weight=w)
    repeated = cross_validate_path(TreeClassifier(), X.repeat(w, 0), y.repeat(w), FOLDS.repeat(w))
    assert weighted.errors == pytest.approx(repeated.errors)


def test_without_rescaling_each_fold_pays_the_whole_trees_price_for_a_leaf():
    X, y = numeric_table(120, 0)
    found = cross_validate_path(TreeRegressor(), X, y, FOLDS, alphas=[0.03], rescale=False)
    refit = TreeRegressor(ccp_alpha=0.03 * 120 / 90)
    predicted = cross_val_predict(refit, X, y, cv=PredefinedSplit(FOLDS))
    assert found.errors == pytest.approx([((predicted - y) ** 2).sum()])


def test_the_one_standard_error_rule_takes_the_smallest_tree_within_one_of_the_best():
    path = pruning_path(TreeRegressor().fit([[0], [1], [2], [3], [4]], [0, 1, 10, 100, 1000]))
    found = CrossValidation(path, path.alphas, np.array([9, 5, 5, 7, 8]), np.array([9, 9, 2, 9, 9]))
    assert (found.best_tree().n_leaves, found.best_tree(one_se=True).n_leaves) == (3, 2)
    assert found.table()["leaves"].tolist() == [5, 4, 3, 2, 1]


@pytest.mark.parametrize("one_se", [False, True])
@pytest.mark.parametrize("cost", ["impurity", "errors"])
def test_refitting_at_the_best_alpha_gives_the_best_tree(one_se, cost):
    (X, y), model = mixed_table(200, 2), TreeClassifier(ccp_cost=cost)
    found = cross_validate_path(model, X, y)
    model.set_params(ccp_alpha=found.best_alpha(one_se))
    assert_same_tree(model.fit(X, y).tree_, found.best_tree(one_se))


def test_a_tree_of_one_leaf_can_be_cross_validated():
    found = cross_validate_path(TreeClassifier(), [[1], [1], [1], [1]], list("aaab"), 4)
    assert (found.errors.tolist(), found.best_alpha()) == ([1], 0)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"folds": 1}, "from 2 to 4"),
        ({"folds": [0, 0, 0, 0]}, "same fold"),
        ({"folds": [0, 1]}, "folds has 2"),
        ({"folds": [0, 0, 1, 1], "sample_weight": [1, 1, 0, 0]}, "same fold"),
        ({"folds": 2, "alphas": []}, "alphas"),
    ],
)
def test_unusable_folds_and_alphas_are_refused(given, words):
    with pytest.raises(ValueError, match=words):
        cross_validate_path(TreeClassifier(), [[1], [2], [3], [4]], list("abab"), **given)


def test_cross_validation_names_the_estimators_that_it_takes():
    with pytest.raises(TypeError, match="TreeClassifier or"):
        cross_validate_path(DecisionTreeClassifier(), [[1], [2]], [0, 1], 2)
