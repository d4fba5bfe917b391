"""The Polish article's regression tree, as lesson 07 gives it."""

import numpy as np
import pytest

from dtcourse.exercises.l07_regression_trees.growing import (
    best_regression_cut,
    grow_regression_tree,
)
from dtcourse.exercises.l07_regression_trees.scoring import split_error
from dtcourse.trees import best_cut, cut_table
from tests.claims.values import claimed

SPREAD = claimed("cart.sd_vs_variance")
x, y = np.array(SPREAD["x"]), np.array(SPREAD["y"])


def test_both_measures_of_spread_score_each_cut_as_claimed():
    variances = [split_error(x, y, cut["threshold"]) / len(y) for cut in SPREAD["cuts"]]
    deviations = cut_table(x, y, "standard_deviation")["weighted"].tolist()
    assert variances == pytest.approx([cut["weighted_variance"]["float"] for cut in SPREAD["cuts"]])
    assert deviations == pytest.approx([cut["weighted_sd"] for cut in SPREAD["cuts"]])


def test_they_choose_different_cuts():
    assert best_regression_cut(x[:, None], y) == (0, SPREAD["variance_picks"])
    assert best_cut(x[:, None], y, "standard_deviation") == (0, SPREAD["sd_picks"])


def test_a_leaf_predicts_its_mean():
    stump = grow_regression_tree(x[:, None], y, 1)
    found = [stump[side]["prediction"] for side in ("left", "right")]
    assert found == claimed("cart.leaf_mean")["means"]
