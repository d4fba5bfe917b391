"""More rows from the recipes that made the two tables of blobs."""

import numpy as np
from sklearn.datasets import make_blobs

RECIPES = {"blobs2": (2, 1.5, 0), "blobs5": (5, 1.7, 2)}
"""The number of centres, the spread around them, and the seed that placed them."""


def more_blobs(name: str, n: int = 2000, seed: int = 100) -> tuple[np.ndarray, np.ndarray]:
    """X and y for n new rows, scattered around the same centres as the bundled table's."""
    n_centres, spread, placed_by = RECIPES[name]
    *_, centres = make_blobs(centers=n_centres, random_state=placed_by, return_centers=True)
    X, y = make_blobs(n, centers=centres, cluster_std=spread, random_state=seed)
    return X, y
