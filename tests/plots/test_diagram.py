import numpy as np
import pytest

from dtcourse.datasets import load_xy
from dtcourse.plots import TreeDiagram, compare_trees, draw_tree, panels, text_faults
from dtcourse.plots.comparison import first_difference
from dtcourse.plots.display import render
from dtcourse.trees import TreeClassifier, TreeRegressor, as_dict, presets

STUMP = {"column": 0, "threshold": 2.5, "left": {"prediction": "a"}, "right": {"prediction": "b"}}


def fitted(name, **settings):
    return (TreeRegressor if name == "auto_mpg" else TreeClassifier)(**settings).fit(*load_xy(name))


def words(ax):
    return [text.get_text() for text in ax.texts]


@pytest.mark.parametrize(
    ("name", "settings"),
    [("pima", {}), ("iris", {}), ("weather", presets.ID3), ("blobs5", {}), ("auto_mpg", {})],
)
def test_no_text_overlaps_or_is_clipped(name, settings):
    assert text_faults(draw_tree(fitted(name, **settings))) == []


def test_a_tree_shrinks_to_fit_a_panel():
    assert text_faults(draw_tree(fitted("iris"), panels(2)[0])) == []


def test_nodes_show_branches_counts_and_impurity():
    shown = words(draw_tree(fitted("exam"), class_names=["fail", "pass"], node_numbers=True))
    assert {"final", "≤ 38.5", "> 38.5", "34 | 16", "Gini 0.435", "pass", "node 0"} <= set(shown)


def test_the_branch_for_missing_values_says_so():
    assert "or missing" in words(draw_tree(fitted("penguins", max_depth=1)))


def test_a_tree_of_2000_levels_is_cut_off_and_says_so():
    chain = TreeClassifier().fit(np.arange(2001)[:, None], np.arange(2001) % 2)
    assert chain.get_depth() == 2000
    assert any("leaves" in text for text in words(draw_tree(chain)))
    assert "… more" in words(draw_tree(as_dict(chain)))


def test_a_split_with_too_many_branches_shows_the_first():
    wide = {"column": "id", "branches": {i: {"prediction": 0} for i in range(500)}}
    assert "other branches" in words(draw_tree(wide))


def test_removing_a_highlight_restores_the_picture():
    diagram = TreeDiagram(fitted("pima"))
    before = render(diagram.ax.figure)
    added = diagram.highlight(path=[0, 1], greyed=[3, 4], marked=2)
    assert render(diagram.ax.figure) != before
    for artist in added:
        artist.remove()
    assert render(diagram.ax.figure) == before


@pytest.mark.parametrize(
    ("change", "where"),
    [
        ({"threshold": 2.5 + 1e-10, "n": 7}, None),
        ({"threshold": 2.5 + 1e-8}, ()),
        ({"column": 1, "left": None}, ()),
        ({"left": {"prediction": "b"}, "right": None}, ("left",)),
        ({"right": STUMP}, ("right",)),
    ],
)
def test_the_first_difference_is_found_in_reading_order(change, where):
    assert first_difference(STUMP | change, STUMP) == where


@pytest.mark.parametrize(
    ("yours", "said"),
    [
        (None, "None"),
        ([1, 2], "list, not dict"),
        (STUMP | {"threshold": "2"}, "bad threshold"),
        (STUMP | {"left": {}}, "no prediction"),
        (STUMP | {"left": {"prediction": np.arange(2)}}, "bad prediction"),
    ],
)
def test_a_malformed_node_is_drawn_as_such(yours, said):
    assert said in words(compare_trees(yours, STUMP)[0])


def test_a_dictionary_that_holds_itself_is_cut_off():
    loop = dict(STUMP)
    loop["left"] = loop
    assert "… more" in words(compare_trees(loop, STUMP)[0])
