"""Tables for `best_split`. Where best cuts tie, rounding cannot part them."""

from collections import Counter
from fractions import Fraction

import numpy as np

from dtcourse.exercises import draws
from dtcourse.exercises.exact_cuts import Cut, cuts_of

Rows = tuple[np.ndarray, np.ndarray]

# Both cuts of this column leave two rows of one class, and three of each: they score 3/8.
TWO_EQUAL_CUTS = np.array([0, 0, 1, 1, 1, 1, 2, 2]), np.array([0, 0, 0, 1, 1, 1, 0, 0])


def draw_rows(rng: np.random.Generator) -> Rows:
    """A small table. About one in three is made to hold a tie."""
    make = tied_rows if rng.random() < 0.35 else plain_rows
    while not safe_from_rounding(*(rows := make(rng))):
        pass
    return rows


def plain_rows(rng: np.random.Generator) -> Rows:
    n = rng.integers(6, 12)
    return draws.table(rng, n, rng.integers(2, 4)), draws.labels(rng, n)


def tied_rows(rng: np.random.Generator) -> Rows:
    """Two columns with two equal cuts each, and one column of noise, all in random order."""
    steps, classes = TWO_EQUAL_CUTS
    tied = [np.sort(rng.choice(40, 3, replace=False))[steps] / 2 for _ in range(2)]
    X = np.column_stack([*tied, rng.integers(0, 3, len(steps))])
    names = rng.permutation(draws.NAMES[rng.integers(len(draws.NAMES))])
    order = rng.permutation(len(steps))
    return X[order][:, rng.permutation(3)], names[classes][order]


def safe_from_rounding(X: np.ndarray, y: np.ndarray) -> bool:
    """Whether one cut is best, or all the best ones get the very same score in floating point."""
    scored = [(cut.weighted, cut) for x in X.T.tolist() for cut in cuts_of(x, y.tolist())]
    lowest = min((score for score, _ in scored), default=0)
    best = [cut for score, cut in scored if score == lowest]
    return len(best) == 1 or all(map(exact_in_binary, best))


def exact_in_binary(cut: Cut) -> bool:
    """Whether every weight and share is made of halves, quarters and so on."""
    sides = cut.left, cut.right
    shares = [Fraction(count, len(side)) for side in sides for count in Counter(side).values()]
    weight = Fraction(len(cut.left), cut.n)
    return all(part.denominator.bit_count() == 1 for part in [weight, *shares])
