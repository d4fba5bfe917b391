"""The quick search grows the trees that the general one does, which weights of 1 switch on."""

import numpy as np
import pytest

from dtcourse.trees import TreeClassifier, TreeRegressor


@pytest.mark.parametrize("n_classes", [0, 2, 7, 300])
@pytest.mark.parametrize("n, levels, least", [(60, 4, 1), (3_000, 900, 3), (70_000, 10**6, 40)])
def test_rows_without_weights_give_the_tree_of_rows_that_weigh_1(n, levels, least, n_classes):
    rng = np.random.default_rng(n)
    X = rng.integers(0, levels, (n, 3))
    signal = X[:, 0] / levels + np.sin(9 * X[:, 1] / levels) + rng.random(n)
    y = (signal * n_classes).astype(int) % n_classes if n_classes else signal.round(1)
    model = (TreeClassifier if n_classes else TreeRegressor)(min_samples_leaf=least, max_depth=12)
    quick, general = model.fit(X, y).tree_, model.fit(X, y, np.ones(n)).tree_
    np.testing.assert_array_equal(quick.column, general.column)
    np.testing.assert_array_equal(quick.threshold, general.threshold)
