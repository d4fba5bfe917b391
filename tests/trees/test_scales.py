"""The stopping rules hold where a few targets or weights dwarf the rest."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from dtcourse import TreeRegressor

RULES = [{"min_impurity_decrease": 0.1}, {"min_impurity_decrease": 0.01}, {"max_leaf_nodes": 7}]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 1000), st.sampled_from(RULES), st.integers(0, 7), st.integers(0, 3))
def test_an_outlier_does_not_change_how_the_other_rows_are_split(seed, rule, digits, heaviness):
    """The first split cuts the outlier off, so scikit-learn's own rounding does no harm."""
    rng = np.random.default_rng(seed)
    X, y, weights = rng.permutation(200)[:, None], rng.normal(size=200), np.ones(200)
    y += X[:, 0] > 120
    y[X.argmax()], weights[X.argmax()] = 100.0 * 10**digits, 10.0**heaviness
    ours = TreeRegressor(**rule).fit(X, y, sample_weight=weights)
    rest, share = X[:, 0] < 199, weights.sum() / 199
    scaled = {name: x - 1 if name == "max_leaf_nodes" else x * share for name, x in rule.items()}
    theirs = DecisionTreeRegressor(**scaled).fit(X[rest], y[rest])
    np.testing.assert_allclose(ours.predict(X[rest]), theirs.predict(X[rest]), atol=1e-9)
