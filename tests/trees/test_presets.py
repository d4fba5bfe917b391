"""The presets, against trees recorded from R and Weka on made-up tables."""

import json

import pytest

from dtcourse.trees import TreeClassifier, presets, pruning_path
from tests.trees.references.compare import REFERENCES, agreement, as_frame

CASES = json.loads(REFERENCES.read_bytes())["cases"]
FOR_R = {case["seed"]: case for case in CASES if "rpart" in case["leaves"]}
EQUAL_CATEGORIES = ("tree", 421)


@pytest.mark.parametrize(
    ("program", "case"),
    [
        pytest.param(program, case, id=f"{program}-{case['seed']}")
        for case in CASES
        for program in case["leaves"]
        if (program, case["seed"]) != EQUAL_CATEGORIES
    ],
)
def test_a_preset_grows_its_programs_tree_up_to_ties(program, case):
    assert agreement(case, program) in ("same", "tie")


def fitted(seed, **settings):
    X = as_frame(FOR_R[seed]["table"])
    return TreeClassifier(**settings).fit(X.drop(columns="y"), X["y"])


def recorded_leaves(program, seed):
    return len(set(FOR_R[seed]["leaves"][program].split()))


def test_cp_follows_rpart_where_exact_pruning_keeps_more():
    path = pruning_path(fitted(199, **{**presets.RPART, "cp": None}), "errors")
    exact = path.subtree(path.step_at(0.01 * path.costs[-1]))
    assert fitted(199, **presets.RPART).get_n_leaves() == recorded_leaves("rpart", 199)
    assert exact.n_leaves > recorded_leaves("rpart", 199)


def test_unlike_r_tree_we_part_categories_of_equal_mean_to_fill_a_leaf():
    assert fitted(421, **presets.R_TREE).get_n_leaves() == recorded_leaves("tree", 421) + 1
