import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_blobs

from dtcourse.datasets import iris_folds, load, load_xy


@pytest.mark.parametrize(
    ("name", "rows", "features", "target", "missing"),
    [
        ("exam", 50, 2, "passed", 0),
        ("pima", 7, 2, "Diabetic", 0),
        ("iris", 150, 4, "Species", 0),
        ("weather", 14, 4, "play", 0),
        ("weather_numeric", 14, 4, "play", 0),
        ("blobs2", 100, 2, "label", 0),
        ("blobs5", 100, 2, "label", 0),
        ("penguins", 344, 7, "species", 19),
        ("auto_mpg", 398, 7, "mpg", 6),
        ("vote", 435, 16, "party", 392),
    ],
)
def test_each_table_has_its_published_size_and_target(name, rows, features, target, missing):
    X, y = load_xy(name)
    assert (X.shape, y.name, X.isna().sum().sum()) == ((rows, features), target, missing)
    assert target not in X


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="'irises'.*exam, pima, iris"):
        load("irises")


def test_changing_a_table_does_not_change_the_next_one_loaded():
    table = load("exam")
    table.iloc[0, 0] = -1
    iris_folds()[0] = -1
    assert load("exam").iloc[0, 0] == 54
    assert iris_folds()[0] == 6


def test_iris_equals_scikit_learns():
    np.testing.assert_array_equal(load_xy("iris")[0], load_iris().data)


def test_blobs_are_the_generated_points():
    points, labels = make_blobs(100, 2, centers=2, cluster_std=1.5, random_state=0)
    X, y = load_xy("blobs2")
    np.testing.assert_allclose(X, points, rtol=1e-12)
    np.testing.assert_array_equal(y, labels)


def test_floats_keep_every_digit():
    assert load("blobs2")["x0"][1] == 0.33406454281622433


@pytest.mark.parametrize("name", ["weather", "weather_numeric"])
def test_windy_is_text(name):
    assert set(load(name)["windy"]) == {"true", "false"}


def test_a_cars_name_is_in_the_table_but_is_not_a_feature():
    assert "name" in load("auto_mpg")
    assert "name" not in load_xy("auto_mpg")[0]


def test_iris_folds_count_from_zero():
    folds = iris_folds()
    assert folds.shape == (150,)
    assert list(folds[:6]) == [6, 0, 4, 4, 3, 9]
    assert set(folds) == set(range(10))


def test_importing_loads_neither_scikit_learn_nor_matplotlib():
    code = "import sys, dtcourse.datasets; print({'sklearn', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
