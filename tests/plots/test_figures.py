from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from matplotlib.colors import to_hex
from PIL import Image

from dtcourse import plots
from dtcourse.datasets import load_xy
from dtcourse.plots.style import class_colour, class_marker, class_tint
from dtcourse.trees import TreeClassifier, TreeRegressor, cut_table

X, y = load_xy("exam")
TABLE = cut_table(X["final"], y)
FIGURES = {
    "scatter": lambda: plots.scatter(X, y, column_names=[r"$\no$", "b"]),
    "regions": lambda: plots.draw_regions(TreeRegressor().fit(X, y), X, y),
    "impurity": lambda: plots.draw_impurity_curve(TABLE),
    "line": lambda: plots.draw_number_line(X["final"], y, TABLE["threshold"], best=38.5),
    "curves": lambda: plots.draw_curves([1, 2], {"a": [1, 2], "b": [2, 1]}, xlabel="x", ylabel="y"),
    "bars": lambda: plots.draw_bars({r"$\no$": 0.2, "b": -0.1}, xlabel="gain", marked="b"),
}


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr("dtcourse.plots.display.display", lambda d, **k: outputs.append((d, k)))
    return outputs


@pytest.mark.parametrize("name", FIGURES)
def test_figures_are_labelled_and_legible(name):
    ax = FIGURES[name]()
    assert ax.get_xlabel()
    assert plots.text_faults(ax) == []


def test_overlapping_and_clipped_text_is_found():
    ax = plots.new_axes()
    ax.text(0.5, 0.5, "one")
    ax.text(0.5, 0.5, "two")
    ax.figure.text(0.99, 0.5, "edge")
    assert plots.text_faults(ax) == ["'edge' is clipped", "'one' overlaps 'two'"]


def test_a_hundred_classes_all_look_different():
    assert len({(class_colour(i), class_marker(i)) for i in range(100)}) == 100


@pytest.mark.parametrize("columns", [["midterm", "final"], ["final", "midterm"]])
def test_each_rectangle_has_the_tint_of_the_trees_prediction(columns):
    model = TreeClassifier().fit(X[columns], y)
    leaves = plots.draw_regions(model, X, y).collections[0]
    centres = np.array([path.vertices[:4].mean(axis=0) for path in leaves.get_paths()])
    predictions = model.tree_.predict({"midterm": centres[:, 0], "final": centres[:, 1]})
    assert len(centres) == model.get_n_leaves()
    assert [to_hex(c) for c in leaves.get_facecolor()] == [class_tint(p) for p in predictions]


def test_a_function_is_drawn_on_a_grid():
    image = plots.draw_regions(lambda rows: (rows[:, 0] > 50) * 1, X, y).images[0].get_array()
    assert [to_hex(image[0, i].tolist()) for i in (0, -1)] == [class_tint(0), class_tint(1)]


def test_steps_jump_at_the_threshold():
    model = TreeRegressor().fit([[1], [3]], [10, 20])
    [line] = plots.draw_steps(model, [1, 3], [10, 20], limits=(0, 4)).lines
    assert line.get_xydata().tolist() == [[0, 10], [2, 10], [2, 20], [4, 20]]


def test_the_best_cut_is_marked():
    assert plots.draw_impurity_curve(TABLE).lines[-1].get_xdata() == [38.5]


def test_show_gives_the_same_sharp_described_picture_each_time(shown):
    for _ in range(2):
        plots.show(plots.scatter(X, y), "Students.")
    data, options = shown[0]
    assert shown[0] == shown[1]
    assert data["text/plain"] == "Students."
    assert options["metadata"] == {"image/png": {"width": 480, "alt": "Students."}}
    assert Image.open(BytesIO(b64decode(data["image/png"]))).width == 960


def test_a_fitted_tree_is_a_picture_and_an_unfitted_one_is_text(shown):
    plots.show_tree(TreeClassifier().fit(X, y))
    plots.show_tree(TreeClassifier())
    assert "4 leaves" in shown[0][0]["text/plain"]
    assert shown[1][0] == {"text/plain": "TreeClassifier()"}
