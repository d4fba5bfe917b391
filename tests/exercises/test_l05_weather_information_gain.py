"""Lesson 05's answers agree with scikit-learn and the library, and its explorer grows trees."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import mutual_info_score

from dtcourse import TreeClassifier, presets
from dtcourse.exercises.l05_weather_information_gain import code
from dtcourse.explorers.weather_tree import weather_tree_explorer
from dtcourse.plots import text_faults
from dtcourse.trees import as_dict, gain_table, impurity

ROWS = st.lists(st.tuples(*[st.sampled_from("abc")] * 3), min_size=1, max_size=14).map(np.array)
few = settings(derandomize=True, max_examples=40, deadline=None)


@few
@given(ROWS)
def test_entropy_gain_and_ratio_are_those_of_other_programs(rows):
    x, _, y = rows.T
    assert code.entropy(y) == approx(impurity(y, "entropy"))
    assert code.information_gain(x, y) == approx(mutual_info_score(x, y) / np.log(2))
    assert code.gain_ratio(x, y) == approx(gain_table(pd.DataFrame({"x": x}), y).gain_ratio["x"])


@few
@given(ROWS)
def test_a_step_is_the_first_level_of_the_librarys_id3(rows):
    columns, y = {"p": rows[:, 0], "q": rows[:, 1]}, rows[:, 2]
    expected = as_dict(TreeClassifier(**presets.ID3, max_depth=1).fit(pd.DataFrame(columns), y))
    if "column" in expected:
        expected["column"] = "pq"[expected["column"]]
    assert code.id3_step(columns, y) == expected


def ask(explorer, *steps):
    for node, column in steps:
        explorer.controls["node"].label = node
        explorer.controls["choices"].label = column


def test_the_explorer_grows_id3s_tree_and_a_new_root_clears_it():
    explorer = weather_tree_explorer(code.information_gain)
    ask(explorer, ("root", "outlook"), ("sunny", "humidity"), ("rainy", "windy"))
    assert "Questions: 3. Leaves: 5, all pure." in explorer.words
    ask(explorer, ("root", "outlook"))
    assert "all pure" in explorer.words and "outlook 0.247" in explorer.words
    ask(explorer, ("root", "windy"))
    assert "Questions: 1. Leaves: 2, with 2 still mixed." in explorer.words


def test_the_explorer_stays_legible_down_to_the_last_column():
    explorer = weather_tree_explorer()
    ask(explorer, ("mild", "humidity"), ("mild → high", "windy"), ("hot", "outlook"))
    ask(explorer, ("mild → high → true", "outlook"), ("mild → high → false", "outlook"))
    assert "Questions: 6." in explorer.words
    with explorer.posed() as figure:
        assert text_faults(figure) == []
