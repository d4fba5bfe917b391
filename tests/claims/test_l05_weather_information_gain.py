"""The Thai slides' entropies, gains, tree and rules, recomputed with the library."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from dtcourse import TreeClassifier, presets
from dtcourse.datasets import load_xy
from dtcourse.trees import as_dict, as_rules, gain_table, impurity
from tests.claims.values import claimed

X, Y = load_xy("weather")
ALL, SUNNY, RAINY = Y.notna(), X["outlook"] == "sunny", X["outlook"] == "rainy"


def yes_and_no(rows, column):
    return pd.crosstab(X[column][rows], Y[rows])[["yes", "no"]].T.to_dict("list")


def in_wekas_words(node):
    if "prediction" in node:
        return {"predict": node["prediction"]}
    children = {value: in_wekas_words(child) for value, child in node["branches"].items()}
    return {"feature": X.columns[node["column"]], "children": children}


@pytest.mark.parametrize(
    ("counts", "claim"),
    [
        ([2, 3, 4], claimed("weather.info_2_3_4")),
        ([9, 5], claimed("weather.info_9_5")),
        ([2, 3], claimed("weather.info_2_3")),
        ([4, 0], claimed("weather.info_4_0")),
        ([3, 2], claimed("weather.info_3_2")),
    ],
)
def test_the_entropy_of_counts(counts, claim):
    assert impurity(np.repeat(range(len(counts)), counts), "entropy") == approx(claim)


def test_the_split_on_outlook():
    outlook = gain_table(X, Y).loc["outlook"]
    assert outlook["weighted"] == approx(claimed("weather.info_outlook"))
    assert outlook["gain"] == approx(claimed("weather.gain_outlook"))


@pytest.mark.parametrize(
    ("rows", "claim"),
    [
        (ALL, claimed("weather.root_gains")),
        (SUNNY, claimed("weather.sunny_gains")),
        (RAINY, claimed("weather.rainy_gains")),
    ],
)
def test_every_columns_gain_at_a_node(rows, claim):
    table = gain_table(X[rows], Y[rows]).query("branches > 1").rename(columns={"weighted": "info"})
    assert set(table.index) == set(claim)
    for column, figures in claim.items():
        assert yes_and_no(rows, column) == figures["counts_yes_no"]
        for name in ("info", "gain", "split_info", "gain_ratio"):
            assert table.loc[column, name] == approx(figures[name])


@pytest.mark.parametrize(
    ("rows", "claim"),
    [(ALL, claimed("weather.slide_root_counts")), (SUNNY, claimed("weather.slide_sunny_counts"))],
)
def test_the_counts_on_the_last_two_slides(rows, claim):
    assert {column: yes_and_no(rows, column) for column in claim} == claim


def test_id3s_tree():
    tree = as_dict(TreeClassifier(**presets.ID3).fit(X, Y))
    assert in_wekas_words(tree) == claimed("weather.id3_tree")


def test_the_five_rules():
    expected = [
        f"if {' and '.join(f'{name} = {value}' for name, value in rule['if'].items())} "
        f"then {rule['then']} ({rule['correct']} of {rule['covers']} rows)"
        for rule in claimed("weather.rules")
    ]
    assert as_rules(TreeClassifier(**presets.ID3).fit(X, Y)).splitlines() == expected


def test_the_numeric_table_gives_j48s_tree_but_for_the_place_on_a_plateau():
    numeric, play = load_xy("weather_numeric")
    tree = TreeClassifier(**presets.ID3).fit(numeric, play).tree_
    nodes = [claimed("weather.numeric_j48")]
    for node in nodes:
        nodes += node.get("children", {}).values()
    assert tree.value.tolist() == [node["counts"] for node in nodes]
    asked = [numeric.columns[j] if j >= 0 else None for j in tree.column]
    assert asked == [node.get("feature") for node in nodes]
    [ours] = tree.threshold[~np.isnan(tree.threshold)]
    [theirs] = [node["threshold"] for node in nodes if "threshold" in node]
    # J48 lowers the midpoint to a value that occurs somewhere in the table.
    assert numeric["humidity"][numeric["humidity"] <= ours].max() == theirs
