"""Random inputs that many exercises share: lopsided, with repeats, and with labels of all kinds."""

import numpy as np

Count = int | np.integer
NAMES = (
    [0, 1, 2, 3, 4],
    [3, 7, 10, 12, 40],
    [-1, 1, 2, 5, 6],
    ["ash", "birch", "elm", "oak", "yew"],
)
EQUAL_VOTE = np.array([7, 20, 3, 16, 16, 3, 7, 20])
"""Only the first in sorted order is 3: not the last, the first or last met, nor the first in a set
or as text."""


def labels(rng: np.random.Generator, n: Count, most_classes: int = 4) -> np.ndarray:
    """Numbers or text, in classes of unequal size."""
    k = rng.integers(2, most_classes + 1)
    names = rng.permutation(NAMES[rng.integers(len(NAMES))][:k])
    return rng.choice(names, n, p=rng.dirichlet(np.full(k, 3.0)))


def column(rng: np.random.Generator, n: Count) -> np.ndarray:
    """Unsorted whole numbers or quarters, some repeated and perhaps negative."""
    x = rng.integers(0, rng.choice([4, n + 1, 3 * n]), n) - rng.choice([0, 0, 5])
    return x if rng.random() < 0.4 else x / 4


def table(rng: np.random.Generator, n: Count, n_columns: Count) -> np.ndarray:
    return np.column_stack([column(rng, n) for _ in range(n_columns)])
