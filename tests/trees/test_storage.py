"""Saving and loading trees, and taking over scikit-learn's."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtcourse.trees import as_text, from_json, from_sklearn, load, pruning_path, save, to_json
from tests.trees.examples import estimator, mixed_table
from tests.trees.oracle import assert_same_tree

VERSION_1 = Path(__file__).parent / "references" / "version_1.json"


@pytest.mark.parametrize("multiway", [False, True])
@pytest.mark.parametrize(("criterion", "n_classes"), [("gini", 3), ("squared_error", 0)])
def test_a_saved_tree_loads_as_it_was(criterion, n_classes, multiway, tmp_path):
    X, y = mixed_table(300, n_classes)
    tree = estimator(criterion, multiway=multiway).fit(X[:150], y[:150]).tree_
    for each in (tree, pruning_path(tree).prune(0.01), pruning_path(tree).prune(9)):
        save(each, tmp_path / "tree.json")
        loaded = load(tmp_path / "tree.json")
        assert_same_tree(loaded, each)
        assert as_text(loaded) == as_text(each)
        np.testing.assert_array_equal(loaded.predict(X), each.predict(X))


def test_a_file_in_version_1_keeps_loading():
    rows = pd.DataFrame({"age": [30, 30, 30, 60, None], "town": ["Ås", "Oslo", None, "Ås", "Ås"]})
    assert load(VERSION_1).predict(rows).tolist() == ["no", "yes", "no", "old", "old"]


@pytest.mark.parametrize("text", ["", "[]", "{}", "null", b"\xff\xfe\x00", '{"format": "other"}'])
def test_a_file_of_another_kind_is_refused(text):
    with pytest.raises(ValueError, match="not a saved tree"):
        from_json(text)


def changed(keys, value):
    part = document = json.loads(VERSION_1.read_bytes())
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = value
    return json.dumps(document)


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (["version"], None),
        (["criterion"], 3),
        (["multiway"], "no"),
        (["nodes"], []),
        (["nodes", "weight"], [1]),
        (["nodes", "weight", 2], 0),
        (["nodes", "value", 2, 0], None),
        (["nodes", "parent", 1], 3),
        (["nodes", "parent", 1], -1),
        (["nodes", "column", 0], 2),
        (["nodes", "column", 0], 1),
        (["nodes", "column", 0], 0.5),
        (["nodes", "missing", 0], 2),
        (["nodes", "threshold", 0], None),
        (["nodes", "threshold", 0], {"decimal": "many"}),
        (["routes"], []),
        (["routes"], [[1, 1, 1], [1, 0, 0]]),
        (["routes", 1, 1], 9),
        (["routes", 1, 2], -1),
        (["columns", 0, "kind"], "colour"),
        (["columns", 0, "name"], "town"),
        (["columns", 1, "categories"], []),
        (["classes", "labels"], ["no"]),
        (["classes", "dtype"], "<U1"),
    ],
    ids=str,
)
def test_a_damaged_file_is_refused(keys, value):
    with pytest.raises(ValueError, match="damaged"):
        from_json(changed(keys, value))


def test_a_file_from_a_later_version_asks_for_an_upgrade():
    with pytest.raises(ValueError, match="version 2.*Upgrade"):
        from_json(changed(["version"], 2))


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
@pytest.mark.parametrize("settings", [{}, {"max_leaf_nodes": 12}])
@pytest.mark.filterwarnings("error")
def test_a_tree_from_scikit_learn_predicts_the_same_even_at_its_thresholds(kind, settings):
    X, y = mixed_table(300, 3)
    X = X[["size", "grade", "age"]]
    theirs = kind(random_state=0, **settings).fit(X, y, np.arange(300) % 3 + 0.1)
    ours = from_json(to_json(from_sklearn(theirs)))
    edges = np.concatenate([theirs.tree_.threshold, ours.threshold])
    edges = edges[np.isfinite(edges)]
    values = [*edges, *np.nextafter(edges, np.inf), *[np.nan] * 50]
    probes = pd.DataFrame(np.random.default_rng(0).choice(values, (5000, 3)), columns=X.columns)
    for rows in (X, probes):
        np.testing.assert_array_equal(ours.predict(rows[X.columns[::-1]]), theirs.predict(rows))


def test_only_a_single_tree_with_a_name_for_each_column_is_converted():
    with pytest.raises(TypeError, match="estimators_"):
        from_sklearn(RandomForestClassifier(1).fit([[0], [1]], [0, 1]))
    with pytest.raises(ValueError, match="2 names"):
        from_sklearn(DecisionTreeClassifier().fit([[0], [1]], [0, 1]), ["a", "b"])
