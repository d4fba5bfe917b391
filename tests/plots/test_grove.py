import numpy as np
import pytest
from matplotlib.colors import to_rgb

from dtcourse.datasets import load_xy
from dtcourse.plots import text_faults
from dtcourse.plots.grove import draw_grove
from dtcourse.plots.style import class_colour
from dtcourse.trees import TreeClassifier, TreeRegressor


def test_a_crown_is_as_wide_as_its_rows_and_has_its_class_colour():
    ax = draw_grove([TreeClassifier().fit(np.arange(20)[:, None], [1] * 15 + [0] * 5)])
    for crown, width, position in zip(ax.collections[-2:], [75, 25], [1, 0], strict=True):
        corners = np.concatenate([path.vertices for path in crown.get_paths()])
        assert np.ptp(corners[:, 0]) == pytest.approx(width, rel=0.1)
        colour = np.median(crown.get_facecolor(), axis=0)[:3]
        assert colour == pytest.approx(to_rgb(class_colour(position)), abs=0.12)


@pytest.mark.parametrize("depths", [[0], [1, 2, 3, 4, 5], [0, None]])
def test_every_crown_and_caption_is_in_the_picture(depths):
    models = [TreeClassifier(max_depth=depth).fit(*load_xy("blobs5")) for depth in depths]
    ax = draw_grove(models, captions=[f"depth {depth}" for depth in depths])
    for crown in (each for each in ax.collections if each.get_zorder() == 4):
        corners = np.concatenate([path.vertices for path in crown.get_paths()])
        assert ax.viewLim.count_contains(corners) == len(corners)
    assert text_faults(ax) == []


def test_a_regression_tree_is_refused():
    with pytest.raises(ValueError, match="classification"):
        draw_grove([TreeRegressor().fit([[1], [2]], [0.5, 1.5])])
