"""Trees in words, and the tables of a split's arithmetic."""

import re

import numpy as np
import pandas as pd
import pytest

from dtcourse.trees import (
    TreeClassifier,
    TreeRegressor,
    as_dict,
    as_rpart,
    as_rules,
    as_text,
    cut_table,
    explain,
    gain_table,
    impurity,
    rules_of,
)
from tests.trees.examples import mixed_table

X = pd.DataFrame({"age": [20, 30, 40, 50, 60, np.nan], "town": list("aabaca")})
Y = ["no", "no", "no", "yes", "yes", "yes"]


@pytest.fixture
def stump():
    return TreeClassifier().fit(X, Y)


def test_text_and_rules_show_where_missing_values_go(stump):
    assert as_text(stump) == "age <= 45: no (3 of 3 rows)\nage > 45 or missing: yes (3 of 3 rows)"
    assert as_rules(stump).splitlines()[1] == "if age > 45 or missing then yes (3 of 3 rows)"


def test_a_rule_joins_the_conditions_on_a_column():
    model = TreeRegressor().fit([[1], [2], [3]], [0, 5, 6])
    assert as_rules(model).splitlines()[1] == "if 1.5 < x0 <= 2.5 then 5 (1 row)"
    assert as_text(model).splitlines()[2] == "|   x0 <= 2.5: 5 (1 row)"


def test_a_single_leaf_prints_as_always():
    model = TreeClassifier().fit([[1], [1], [1]], list("aab"))
    assert (as_text(model), as_rules(model)) == (
        "always: a (2 of 3 rows)",
        "always a (2 of 3 rows)",
    )


def holds(words, row):
    """Read one printed condition as a person would."""
    name = next(word for word in words.split() if word in row)
    value, plain = row[name], words.removesuffix(" or missing")
    if pd.isna(value) or words.endswith((" is missing", " is known")):
        return pd.isna(value) == words.endswith("missing")
    if listed := re.fullmatch(r"\w+ (?:=|in) \{?(.*?)\}?", plain):
        return value in listed[1].split(", ")
    return eval(plain, {}, row)


@pytest.mark.parametrize("multiway", [False, True])
@pytest.mark.parametrize("fresh", [False, True])
def test_following_the_printed_rules_reproduces_predict(multiway, fresh):
    X, y = mixed_table(120, 3)
    model = TreeClassifier(multiway=multiway).fit(X, y)
    if fresh:  # other numbers, and gaps where training had none
        X = mixed_table(120, 3, seed=1)[0].assign(age=lambda t: t["age"].mask(t.index % 4 == 0))
        X, y = X.drop(columns=["town", "shade"]), y
        model.fit(mixed_table(120, 3)[0][X.columns], y)
    lines = as_rules(model, missing=fresh or None).splitlines()
    rules = [re.fullmatch(r"if (.*) then (\d) .*", line).groups() for line in lines]
    for row, predicted in zip(X.to_dict("records"), model.predict(X), strict=True):
        met = [
            int(label)
            for conditions, label in rules
            if all(holds(words.strip("()"), row) for words in conditions.split(" and "))
        ]
        assert met == [predicted]


def test_there_is_a_rule_for_each_leaf(stump):
    assert [(rule.node, rule.prediction) for rule in rules_of(stump)] == [(1, "no"), (2, "yes")]


@pytest.mark.parametrize("row", [{"town": "a", "age": 45}, [45, "a"], X[:1].assign(age=45)])
def test_explain_takes_a_row_in_any_form(stump, row):
    assert explain(stump, row) == "age is 45, so age <= 45\nso predict no (3 of 3 rows)"


def test_explain_says_what_became_of_a_missing_or_unseen_value(stump):
    assert explain(stump, X.iloc[5]).startswith("age is missing, which goes with: age > 45\n")
    two_way, many_way = (TreeClassifier(multiway=m).fit(X[["town"]], Y) for m in (False, True))
    assert "follows the larger side" in explain(two_way, ["z"])
    assert explain(many_way, ["z"]).startswith("town has a value with no branch here\n")


def test_the_rpart_form_puts_the_lower_mean_first():
    model = TreeRegressor(max_depth=1).fit([[1], [2], [3]], [9, 2, 1])
    lines = ["1) root 3 38 4", "  2) x0> 1.5 2 0.5 1.5 *", "  3) x0<=1.5 1 0 9 *"]
    assert as_rpart(model).splitlines()[-3:] == lines


def test_the_rpart_form_gives_losses_shares_and_categories_as_they_are_spelled():
    model = TreeClassifier().fit([["Bath, UK"], ["Oslo"], ["Rome"]], ["no", "no", "yes"])
    assert as_rpart(model).splitlines()[-3:-1] == [
        "1) root 3 1 no (0.66666667 0.33333333)",
        "  2) x0=Bath, UK,Oslo 2 0 no (1.00000000 0.00000000) *",
    ]


def test_a_tree_as_nested_dictionaries(stump):
    leaves = {"left": {"prediction": "no"}, "right": {"prediction": "yes"}}
    assert as_dict(stump, names=True) == {"column": "age", "threshold": 45, **leaves}
    model = TreeRegressor(multiway=True).fit([["a"], [None]], [1, 2])
    assert as_dict(model)["branches"] == {"a": {"prediction": 1}, None: {"prediction": 2}}


def test_the_gain_of_outlook_is_the_textbooks():
    outlook, play = pd.DataFrame({"outlook": list("sssssoooorrrrr")}), list("yynnnyyyyyyynn")
    assert impurity(play, "entropy") == pytest.approx(0.940, abs=5e-4)
    line = gain_table(outlook, play).loc["outlook", ["gain", "split_info", "gain_ratio"]]
    assert line.tolist() == pytest.approx([0.247, 1.577, 0.156], abs=5e-4)


def test_the_table_of_cuts_has_each_midpoint_and_its_weighted_impurity():
    table = cut_table([3, 1, 2, 2], list("baab"))
    assert table["threshold"].tolist() == [1.5, 2.5]
    assert table["weighted"].tolist() == pytest.approx([1 / 3, 1 / 3])
    assert cut_table([1, 2, 3], [0, 2, 9], "squared_error")["left"].tolist() == pytest.approx(
        [0, 1]
    )
