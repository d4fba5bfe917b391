import numpy as np
import pytest

from dtcourse.datasets import load_xy
from dtcourse.datasets.blobs import RECIPES, more_blobs


@pytest.mark.parametrize("name", RECIPES)
def test_new_rows_lie_around_the_bundled_tables_centres_with_its_spread(name):
    (X, y), (X_new, y_new) = (part.to_numpy() for part in load_xy(name)), more_blobs(name)
    centres = np.array([X_new[y_new == label].mean(axis=0) for label in np.unique(y)])
    assert (X - centres[y]).std() == pytest.approx((X_new - centres[y_new]).std(), rel=0.1)
    assert not np.isin(X_new, X).any()
