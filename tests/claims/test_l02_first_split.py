"""The exam post's first split, recomputed with the library and with lesson 02's answers."""

from fractions import Fraction

import nbformat
import numpy as np
import pytest

from dtcourse import trees
from dtcourse.datasets import load_xy
from dtcourse.exercises.l02_first_split.code import best_split, thresholds, weighted_gini
from dtcourse.lessons import bundled
from tests.claims.values import claimed

STUDENTS, PASSED = load_xy("exam")
X, Y = STUDENTS.to_numpy(), PASSED.to_numpy()


@pytest.fixture(scope="module")
def shortcut():
    """The label-change shortcut, as the lesson defines it."""
    cells = nbformat.read(bundled("solutions") / "02_first_split.ipynb", as_version=4).cells
    [source] = [cell.source for cell in cells if cell.source.startswith("def shortcut")]
    namespace = {"np": np}
    exec(source.partition("\n\n\n")[0], namespace)
    return namespace["shortcut"]


def assert_cut_is(claim, x, y):
    """The counts and impurities at the claim's threshold."""
    t = claim["threshold"]
    left, right = y[x <= t], y[x > t]
    counts = [np.bincount(side, minlength=2).tolist() for side in (left, right)]
    assert counts == [claim["left"], claim["right"]]
    exact = [float(Fraction(claim[key])) for key in ("gini_left", "gini_right", "exact")]
    line = trees.cut_table(x, y, thresholds=[t]).iloc[0]
    assert line[["left", "right", "weighted"]].tolist() == pytest.approx(exact)
    assert weighted_gini(left, right) == pytest.approx(claim["gini"])


@pytest.mark.parametrize(
    ("column", "claim"),
    [(0, claimed("exam.candidates_midterm")), (1, claimed("exam.candidates_final"))],
)
def test_candidates_with_and_without_the_shortcut(column, claim, shortcut):
    x = X[:, column]
    kept = shortcut(x, Y)
    assert claim == {
        "adjacent_means": len(shortcut(x, np.arange(len(x)))),
        "distinct_midpoints": len(trees.cut_table(x, Y)),
        "after_label_change_filter": kept.tolist(),
        "equal_to_a_tied_data_value": kept[np.isin(kept, x)].tolist(),
    }


@pytest.mark.parametrize(
    ("column", "lines"),
    [(0, claimed("exam.gini_table_midterm")), (1, claimed("exam.gini_table_final"))],
)
def test_the_weighted_gini_of_every_candidate(column, lines):
    assert thresholds(X[:, column]).tolist() == [line["threshold"] for line in lines]
    for line in lines:
        assert_cut_is(line, X[:, column], Y)


def test_the_best_cut_on_the_midterm_alone():
    claim = claimed("exam.best_x_cut")
    assert best_split(X[:, :1], Y) == trees.best_cut(X[:, :1], Y) == (0, claim["threshold"])
    assert_cut_is(claim, X[:, 0], Y)


def test_the_best_cut_of_all_is_on_the_final_and_has_no_rival():
    claim = claimed("exam.best_cut")
    column = STUDENTS.columns.get_loc(claim["feature"])
    assert best_split(X, Y) == trees.best_cut(X, Y) == (column, claim["threshold"])
    assert_cut_is(claim, X[:, column], Y)
    scores = np.concatenate([trees.cut_table(x, Y)["weighted"] for x in X.T])
    assert np.isclose(scores, scores.min()).sum() - 1 == claim["ties"]


def strictly(cuts):
    """Thresholds for our x <= t that divide the rows as the post's x < t does."""
    return np.nextafter(cuts, -np.inf)


def test_the_shortcut_can_lose_the_best_cut(shortcut):
    claim = claimed("exam.filter_drops_best")
    x, y = np.array(claim["x"]), np.array(claim["z"])
    kept = shortcut(x, y)
    scores = trees.cut_table(x, y, thresholds=strictly(kept))["weighted"]
    assert kept.tolist() == claim["blog_candidates"]
    assert kept[scores.idxmin()] == claim["blog_threshold"]
    assert scores.min() == pytest.approx(claim["blog_gini"]["float"])
    assert best_split(x[:, None], y) == (0, claim["best_threshold"])
    assert trees.cut_table(x, y)["weighted"].min() == pytest.approx(claim["best_gini"]["float"])


def test_the_shortcut_keeps_the_best_cut_of_each_iris_column_in_any_order(shortcut):
    flowers, species = load_xy("iris")
    y, rng, misses = np.unique(species, return_inverse=True)[1], np.random.default_rng(0), {}
    for name in flowers:
        x = flowers[name].to_numpy()
        table = trees.cut_table(x, y)
        best = table["n_left"][np.isclose(table["weighted"], table["weighted"].min())].to_numpy()
        orders = (rng.permutation(len(x)) for _ in range(1000))
        n_left = (np.sort(x).searchsorted(shortcut(x[order], y[order])) for order in orders)
        misses[name] = sum(not np.isin(best, sizes).any() for sizes in n_left)
    assert misses == claimed("exam.filter_on_iris")


def test_the_two_conventions_differ_on_marks_that_lie_on_a_threshold():
    pairs = np.indices((101, 101)).reshape(2, -1).T
    midterm, final = pairs.T
    model = trees.TreeClassifier().fit(X, Y)
    # Raising every mark a little turns our x <= t into the post's x < t.
    ours, posts = model.predict(pairs), model.predict(pairs + 0.01)
    teacher = np.where(midterm > 60, final > 40, final > 70)
    assert claimed("exam.boundary_convention") == {
        "integer_pairs_blog_vs_sklearn": np.sum(posts != ours),
        "sklearn_vs_coded_rule": np.sum(ours != teacher),
        "blog_vs_coded_rule": np.sum(posts != teacher),
        "integer_pairs": len(pairs),
    }


@pytest.mark.parametrize(("final", "threshold"), [(20, 58), (55, 59.5)])
def test_only_students_for_whom_the_midterm_matters_move_its_threshold(final, threshold):
    model = trees.TreeClassifier().fit(np.r_[X, [[59, final]] * 2], np.r_[Y, 0, 0])
    assert trees.as_dict(model)["right"]["threshold"] == threshold
