"""The Korean post's Gini curves and rpart trees, recomputed with the library."""

import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from dtcourse import TreeClassifier, presets
from dtcourse.datasets import load_xy
from dtcourse.exercises.l04_iris_gini_curves.code import tied_cuts
from dtcourse.exercises.l04_iris_gini_curves.losses import errors_saved
from dtcourse.trees import as_rpart, best_cut, cut_table, impurity, pruning_path
from tests.claims.values import claimed

X, Y = load_xy("iris")
SPECIES = ["setosa", "versicolor", "virginica"]
WIDTH, LENGTH = X["Sepal.Width"], X["Petal.Length"]
R_GRID, EXACT_GRID = np.arange(81) * 0.05, np.arange(81) / 20
SEARCHES = {
    "sepal width, all": (WIDTH > 0, "Sepal.Width"),
    "sepal width, narrow": (WIDTH < 3.35, "Sepal.Width"),
    "sepal width, wide": (WIDTH >= 3.35, "Sepal.Width"),
    "petal length, all": (WIDTH > 0, "Petal.Length"),
    "petal width, from 2.45": (LENGTH >= 2.45, "Petal.Width"),
    "petal width, from 1.9": (LENGTH >= 1.9, "Petal.Width"),
}
MINIMA = [
    claimed("iris.min_gini_sw_root"),
    claimed("iris.min_gini_sw_lt"),
    claimed("iris.min_gini_sw_ge"),
    claimed("iris.min_gini_pl_root"),
    claimed("iris.min_gini_pw_245"),
    claimed("iris.min_gini_pw_19"),
]
CURVES = [
    claimed("iris.curve_sw_root"),
    claimed("iris.curve_sw_lt"),
    claimed("iris.curve_sw_ge"),
    claimed("iris.curve_pl_root"),
    claimed("iris.curve_pw_245"),
    claimed("iris.curve_pw_19"),
]
TABLES = [
    claimed("iris.gini_table_sw_root"),
    claimed("iris.gini_table_sw_lt"),
    claimed("iris.gini_table_sw_ge"),
    claimed("iris.gini_table_pl_root"),
    claimed("iris.gini_table_pw_245"),
    claimed("iris.gini_table_pw_19"),
]
RPART_LINE = re.compile(r"(\d+)\) (.+?) (\d+) (\d+) (\w+) \((.+)\)( \*)?")


def for_each_search(claims):
    cases = [
        pytest.param(X[column][rows].to_numpy(), Y[rows].to_numpy(), claim, id=name)
        for (name, (rows, column)), claim in zip(SEARCHES.items(), claims, strict=True)
    ]
    return pytest.mark.parametrize(("x", "y", "claim"), cases)


def counts(labels):
    return [int(np.sum(labels == name)) for name in SPECIES]


def posts_curve(x, y, grid):
    """The post sends x < t left, which is x <= the float just below t."""
    table = cut_table(x, y, thresholds=np.nextafter(grid, -np.inf)).assign(threshold=grid)
    return table.query("n_left > 0 and n_right > 0")


def lowest_points(curve):
    return curve["threshold"][curve["weighted"] < curve["weighted"].min() + 1e-12].tolist()


def rpart(features, **changes):
    return TreeClassifier(**{**presets.RPART, **changes}).fit(features, Y)


@for_each_search(CURVES)
def test_the_curves_over_the_posts_grid(x, y, claim):
    ours = posts_curve(x, y, R_GRID)[["threshold", "left", "right", "weighted", "n_left"]]
    theirs = [[point[key] for key in ("i", "cost_L", "cost_R", "gini", "n_L")] for point in claim]
    np.testing.assert_allclose(ours, theirs, atol=1e-12)


@for_each_search(TABLES)
def test_the_gini_of_every_midpoint(x, y, claim):
    for ours, theirs in zip(cut_table(x, y).itertuples(), claim, strict=True):
        exact = [float(Fraction(theirs[key])) for key in ("gini_left", "gini_right", "exact")]
        assert [ours.left, ours.right, ours.weighted] == approx(exact)
        assert ours.threshold == approx(theirs["threshold"])
        assert counts(y[x <= ours.threshold]) == theirs["left"]


@for_each_search(MINIMA)
def test_the_lowest_gini_and_its_plateau(x, y, claim):
    assert len(y) == claim["n"]
    assert impurity(y) == approx(claim["gini_before"]["float"])
    assert cut_table(x, y)["weighted"].min() == approx(claim["float"])
    assert best_cut(x[:, None], y)[1] == approx(claim["midpoint_threshold"])
    assert lowest_points(posts_curve(x, y, R_GRID)) == claim["r_grid_points_at_minimum"]
    assert lowest_points(posts_curve(x, y, EXACT_GRID)) == claim["exact_grid_points_at_minimum"]


@pytest.mark.parametrize(
    ("columns", "claim"),
    [(["Sepal.Width"], claimed("iris.rpart_sepal_width")), (list(X), claimed("iris.rpart_all"))],
)
def test_rparts_printed_trees(columns, claim):
    lines = RPART_LINE.findall(as_rpart(rpart(X[columns])))
    for (number, rule, n, loss, label, shares, star), node in zip(lines, claim, strict=True):
        assert rule.replace("<=", "< ").replace("> ", ">=") == node["rule"]
        ours = int(number), int(n), int(loss), label, bool(star)
        assert ours == tuple(node[key] for key in ("id", "n", "loss", "yval", "leaf"))
        assert [float(share) for share in shares.split()] == approx(node["yprob"], abs=1e-8)


@pytest.mark.parametrize(
    ("columns", "claim"),
    [
        (["Sepal.Width"], claimed("iris.cptable_sepal_width")),
        (list(X), claimed("iris.cptable_all")),
    ],
)
def test_the_cp_tables_but_for_their_random_columns(columns, claim):
    table = pruning_path(rpart(X[columns]), "errors").table()[::-1]
    assert (table["leaves"] - 1).tolist() == [line["nsplit"] for line in claim]
    assert (table["cost"] / table["cost"].max()).tolist() == approx([r["rel_error"] for r in claim])
    # rpart's last line repeats the cp that it was given.
    assert table["cp"].clip(lower=presets.RPART["cp"]).tolist() == approx([r["CP"] for r in claim])


def test_the_species_with_wide_sepals():
    assert counts(Y[WIDTH > 3.35]) == claimed("iris.counts_ge_335")


def test_how_many_grid_points_miss_their_decimal():
    claim = claimed("iris.grid_float")
    assert (np.sum(R_GRID != EXACT_GRID), len(R_GRID)) == (claim["count"], claim["of"])


def test_no_cut_of_the_37_rows_saves_an_error_although_gini_falls():
    claim, wide = claimed("iris.why_not_split"), WIDTH > 3.35
    x, y = WIDTH[wide].to_numpy(), Y[wide].to_numpy()
    table = cut_table(x, y)
    assert table["weighted"].max() < impurity(y) == approx(claim["gini_before"]["float"])
    after = {claim["errors_before"] - errors_saved(x, y, t) for t in table["threshold"]}
    assert sorted(after) == claim["errors_after_any_cut"]
    allowed = table.query("n_left >= 7 and n_right >= 7")["weighted"].min()
    assert allowed == approx(claim["best_cut_with_minbucket_7"]["gini"])


@pytest.mark.parametrize("run", claimed("iris.why_not_split")["rpart_runs"])
def test_only_turning_cp_off_splits_the_37_rows(run):
    control = run["control"]
    tree = rpart(
        X[["Sepal.Width"]],
        cp=None if control["cp"] < 0 else control["cp"],
        min_samples_split=control.get("minsplit", 20),
        min_samples_leaf=control.get("minbucket", 7),
    ).tree_
    node = tree.children(0)[1]
    assert tree.n_rows[node] == 37
    assert (tree.threshold[node] if tree.column[node] >= 0 else None) == approx(run["threshold"])


def test_two_cuts_tie_at_the_root_and_the_first_column_wins():
    claim = claimed("iris.root_tie")
    tied = tied_cuts(X.to_numpy(), Y.to_numpy())
    assert [[X.columns[j], round(t, 9)] for j, t in tied] == claim["tied"]
    tree = rpart(X[X.columns[::-1]]).tree_
    root = [tree.columns[tree.column[0]].name, round(tree.threshold[0], 9)]
    assert root == claim["rpart_with_columns_reversed"]


def test_the_uci_copy_gives_other_figures():
    claim, uci = claimed("iris.r_vs_uci"), X.copy()
    for cell in claim["cells"]:
        assert X.loc[cell["row"] - 1, cell["column"]] == cell["r"]
        uci.loc[cell["row"] - 1, cell["column"]] = cell["uci"]
    lowest = cut_table(uci["Sepal.Width"], Y)["weighted"].min()
    assert lowest == approx(claim["uci_min_gini_sepal_width"])
    lines = RPART_LINE.findall(as_rpart(rpart(uci[["Sepal.Width"]])))
    assert [int(line[2]) for line in lines] == claim["uci_rpart_node_sizes"]
