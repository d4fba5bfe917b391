"""Tables for the tests: small ones full of ties from Hypothesis, and larger seeded ones."""

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from dtcourse.trees import TreeClassifier, TreeRegressor

FOR_CLASSES = ["gini", "entropy", "gain_ratio", "misclassification"]
FOR_NUMBERS = ["squared_error", "standard_deviation"]
CRITERIA = FOR_CLASSES + FOR_NUMBERS
NUMBERS, TEXT = [-1.5, 0, 1, 2, 3, 7], list("abcde")

quick = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)


def estimator(criterion, **given):
    kind = TreeRegressor if criterion in FOR_NUMBERS else TreeClassifier
    return kind(criterion=criterion, **given)


@st.composite
def small_tables(draw, pools=(NUMBERS,), missing=False, weights=(1,)):
    """Columns as lists, targets, and weights."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = int(rng.integers(2, 22))

    def some(values):
        return [values[i] for i in rng.integers(len(values), size=n)]

    chosen = draw(st.lists(st.sampled_from(pools), min_size=1, max_size=3))
    columns = [some(pool[: rng.integers(2, 7)] + [None] * missing) for pool in chosen]
    y = some([0, 1, 5, 2][: rng.integers(2, 5)])
    return columns, y, [1, *some(weights)[1:]]


def numeric_table(n, n_classes, n_values=None, seed=0):
    """Four columns that 32-bit floats hold exactly, and a noisy target: numbers for 0 classes."""
    rng = np.random.default_rng(seed)
    X = rng.integers(n_values or 1 << 20, size=(n, 4)).astype(float)
    unit = X / X.max()
    y = np.sin(5 * unit[:, 0]) + 2 * unit[:, 1] * unit[:, 2] + rng.normal(0, 0.3, n)
    return X, y.argsort().argsort() * n_classes // n if n_classes else y


def mixed_table(n, n_classes, seed=0):
    """Continuous, few-valued and text columns, some with missing values."""
    rng = np.random.default_rng(seed)
    X, y = numeric_table(n, n_classes, seed=seed)
    frame = pd.DataFrame(
        {
            "size": X[:, 0] / 1000,
            "grade": X[:, 1] // (1 << 17),
            "town": [f"t{int(v) * 7 % 16}" for v in X[:, 2] // (1 << 16)],
            "age": X[:, 3] // (1 << 13),
            "shade": rng.choice(["red", "green", "blue"], n),
        }
    )
    for name in ("size", "grade", "town"):
        frame[name] = frame[name].mask(rng.random(n) < 0.1)
    return frame, y
