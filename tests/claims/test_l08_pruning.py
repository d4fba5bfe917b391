"""R's `tree`, `prune.misclass`, `prune.tree` and `cv.tree` on the irises."""

from collections import Counter
from math import log

import numpy as np
import pytest

from dtcourse.datasets import iris_folds, load_xy
from dtcourse.trees import TreeClassifier, cross_validate_path, cut_table, presets, pruning_path
from tests.claims.values import claimed

X, y = load_xy("iris")
MODEL = TreeClassifier(**presets.R_TREE, ccp_cost="errors")
TREE = MODEL.fit(X, y).tree_
DEVIANCE = 2 * log(2)
"""R's deviance for each row and bit of entropy."""


def in_r_form(tree):
    """The nodes in reading order, under R's numbers."""
    numbers = {0: 1}
    for node, _ in tree.walk():
        numbers |= {child: 2 * numbers[node] + i for i, child in enumerate(tree.children(node))}
        found = {
            "id": numbers[node],
            "n": tree.n_rows[node],
            "deviance": pytest.approx(DEVIANCE * tree.weight[node] * tree.impurity[node]),
            "leaf": tree.column[node] < 0,
            "yval": tree.prediction[node],
            "counts": tree.value[node].tolist(),
        }
        if not found["leaf"]:
            name, at = tree.columns[tree.column[node]].name, pytest.approx(tree.threshold[node])
            found["split"] = {"feature": name, "threshold": at, "left_is": "<"}
        yield found


def cv_tree(folds):
    alphas = pruning_path(TREE, "errors").alphas
    return cross_validate_path(MODEL, X, y, folds, alphas=alphas, rescale=False)


def test_the_tree_has_rs_six_leaves():
    assert list(in_r_form(TREE)) == claimed("iris.tree")


def test_the_tree_is_grown_on_deviance():
    claim, deviance = claimed("iris.tree_criterion"), DEVIANCE * TREE.weight * TREE.impurity
    drops = TREE.decrease(deviance)[TREE.column >= 0]
    assert sorted(drops) == pytest.approx(sorted(claim["drops"].values()))
    assert deviance[0] == pytest.approx(claim["root_deviance"])
    assert MODEL.min_relative_decrease * deviance[0] == pytest.approx(claim["required_drop"])
    assert deviance[TREE.column < 0].sum() == pytest.approx(claim["residual_deviance"])
    assert (TREE.predict(X) != y).sum() == claim["train_errors"]
    [[column, threshold]] = claim["ties"]["1"]
    rival = cut_table(X[column], y, "entropy").nsmallest(1, "weighted").iloc[0]
    assert rival["threshold"] == pytest.approx(threshold)
    assert deviance[0] - DEVIANCE * len(y) * rival["weighted"] == pytest.approx(drops[0])


def test_rs_controls_are_our_stopping_rules():
    claim = claimed("iris.tree_criterion")
    ours = {
        "mincut": "min_samples_leaf",
        "minsize": "min_samples_split",
        "mindev": "min_relative_decrease",
    }
    assert [presets.R_TREE[name] for name in ours.values()] == [claim[name] for name in ours]
    for case in claim["leaves_with_other_controls"]:
        changed = {ours[name]: value for name, value in case["control"].items()}
        model = TreeClassifier(**{**presets.R_TREE, **changed})
        assert model.fit(X, y).get_n_leaves() == case["leaves"]


@pytest.mark.parametrize(
    ("claim", "cost", "unit"),
    [
        (claimed("iris.prune_misclass"), "errors", 1),
        (claimed("iris.prune_deviance"), "impurity", DEVIANCE),
    ],
)
def test_the_pruning_sequences_are_rs(claim, cost, unit):
    path = pruning_path(TREE, cost)
    assert path.n_leaves.tolist() == claim["size"]
    assert path.costs * unit == pytest.approx(claim["dev"])
    assert path.k * unit == pytest.approx([float(k) for k in claim["k"]])


def test_asking_for_a_size_gives_the_smallest_tree_with_at_least_that_many_leaves():
    path = pruning_path(TREE, "errors")
    for best, nodes in claimed("iris.pruned_trees").items():
        step = np.flatnonzero(path.n_leaves >= int(best))[-1]
        assert list(in_r_form(path.subtree(step))) == nodes


def test_the_recorded_folds_give_the_printed_errors():
    claim, found = claimed("iris.cv_tree"), cv_tree(iris_folds())
    assert (iris_folds() + 1).tolist() == claim["fold_of_row"]
    assert (found.n_leaves.tolist(), found.errors.tolist()) == (claim["size"], claim["dev"])


def r_sampler(seed, kind):
    """Draws a position below n as R's `sample` does after `set.seed`, under either of its rules."""
    words = [seed := (69069 * seed + 1) % 2**32 for _ in range(51 + 624)]
    bits = np.random.MT19937()
    bits.state = {"bit_generator": "MT19937", "state": {"key": words[51:], "pos": 624}}

    def below(n):
        if kind == "Rounding":
            return n * bits.random_raw() >> 32
        while (drawn := (bits.random_raw() >> 16) % 2 ** (n - 1).bit_length()) >= n:
            pass
        return drawn

    return below


def r_folds(seed, kind="Rejection", rpart_fits_before=0):
    """The folds of successive calls to `cv.tree`. Each rpart fit before them shuffles the rows."""
    below = r_sampler(seed, kind)
    for n in [*range(len(y), 0, -1)] * rpart_fits_before:
        below(n)
    while True:
        yield [below(10) for _ in y]


def test_the_plot_in_the_source_is_of_a_second_draw_of_folds():
    draws = r_folds(1, "Rounding", rpart_fits_before=2)
    assert next(draws) == iris_folds().tolist()
    second = claimed("iris.cv_tree")["second_call_that_the_post_plots"]
    assert cv_tree(next(draws)).errors.tolist() == second


def test_other_folds_give_rs_other_errors():
    claim = claimed("iris.cv_tree_variants")
    assert cv_tree(np.arange(150) % 10).errors.tolist() == claim["folds_1_to_10_repeating"]
    for case in claim["seed_1"]:
        folds = next(r_folds(1, case["kind"], case["rpart_fits_before"]))
        assert cv_tree(folds).errors.tolist() == case["dev"]


def errors_with_ties_sent_right(folds):
    """R asks x < t where we ask x <= t, so a held-out row is nudged off a threshold, upwards."""
    rows, labels, prices = X.to_numpy(), y.to_numpy(), pruning_path(TREE, "errors").k
    errors = np.zeros(len(prices), int)
    for held_out in np.unique(folds)[:, None] == folds:
        model = TreeClassifier(**presets.R_TREE).fit(rows[~held_out], labels[~held_out])
        path, nudged = pruning_path(model, "errors"), rows[held_out] + 1e-9
        predictions = [path.subtree(step).predict(nudged) for step in path.step_at(prices)]
        errors += (predictions != labels[held_out]).sum(axis=1)
    return errors


def test_two_hundred_seeds_choose_the_sizes_that_they_do_in_r():
    claim = claimed("iris.cv_tree_variants")["seeds_1_to_200"]
    errors = np.array([errors_with_ties_sent_right(next(r_folds(seed))) for seed in range(1, 201)])
    assert errors.min(axis=0).tolist() == claim["lowest_dev"]
    assert errors.max(axis=0).tolist() == claim["highest_dev"]
    best = pruning_path(TREE, "errors").n_leaves[::-1][errors[:, ::-1].argmin(axis=1)]
    assert Counter(map(str, best)) == claim["smallest_best_size"]
