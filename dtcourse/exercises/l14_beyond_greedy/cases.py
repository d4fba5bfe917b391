"""Tables that are small enough to search, and on which looking ahead pays."""

import numpy as np

from dtcourse.exercises import draws

LAMP_ROWS = np.array([[0, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1], [1, 0, 1]])
LAMP_COUNTS = [2, 2, 1, 1, 2, 2]
LAMP_X = LAMP_ROWS.repeat(LAMP_COUNTS, axis=0)
LAMP_Y = np.where(LAMP_X[:, 0] == LAMP_X[:, 1], "off", "on")
IDENTICAL = np.array([[1.0], [1.0], [1.0]]), np.array([7, 3, 7])


def puzzle(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, int]:
    """A table and a depth. Labels follow two or three columns jointly, save in a few rows."""
    depth, n = int(rng.choice([1, 2, 2, 2, 3])), rng.integers(11, 17)
    levels = rng.permutation([2, 2, 2] if depth == 3 else [2, 2, 4])
    X = np.column_stack([rng.permutation(n) % each for each in levels])
    odd = (levels / 2 <= X).T[rng.permutation(3)[: max(depth, 2)]].sum(axis=0) % 2
    names = rng.permutation(draws.NAMES[rng.integers(len(draws.NAMES))])
    y = np.where(rng.random(n) < 0.25, rng.choice(names[:3], n), names[odd])
    y[:2] = names[:2]
    return X * rng.choice([1, 0.25, -3]), y, depth
