"""Rows that count for more than others."""

from typing import Any

import numpy as np

from dtcourse.checking.code import Args, Code, Mistake
from dtcourse.exercises import draws


def weighted_leaf(labels: np.ndarray, weights: np.ndarray) -> tuple[Any, float]:
    """A node's prediction and its Gini impurity, when each row counts by its weight."""
    classes = np.unique(labels)
    totals = np.array([weights[labels == k].sum() for k in classes])
    shares = totals / weights.sum()
    return classes[np.argmax(totals)], float(1 - np.sum(shares**2))


def draw_weighted(rng: np.random.Generator) -> Args:
    """Weights are quarters, so that equal totals are exactly equal."""
    n = rng.integers(4, 14)
    return draws.labels(rng, n), rng.choice([0.25, 0.5, 1, 2, 7.5], n)


WEIGHTED_LEAF = Code(
    weighted_leaf,
    examples=[
        (np.array([0, 0, 0, 1]), np.array([1, 1, 1, 5])),
        (np.array(["oak", "ash", "oak"]), np.array([1, 2, 1])),
        (np.array([7, 3, 7, 7]), np.array([1.5, 2, 1.5, 0])),
        (draws.EQUAL_VOTE, np.array([1, 2, 2, 3, 1, 2, 3, 2])),
    ],
    draw=draw_weighted,
    mistakes=[
        Mistake(
            "divided by the rows",
            "You divided each class's weight by the number of rows, so the shares don't add up "
            "to 1. Divide by the total weight.",
            {"/ weights.sum()": "/ len(weights)"},
        ),
        Mistake(
            "vote by rows",
            "Your impurity uses the weights, but your prediction is the class with most rows. "
            "It should be the class with most weight.",
            {"np.argmax(totals)": "np.argmax([np.sum(labels == k) for k in classes])"},
        ),
        Mistake(
            "position for label",
            "You returned the position of the heaviest class. Return its label.",
            {"classes[np.argmax(totals)]": "np.argmax(totals)"},
        ),
        Mistake(
            "tie to the first seen",
            "Of classes with equal totals, you take the one that comes first in the rows. Our rule "
            "takes the first in sorted order.",
            {"np.unique(labels)": "list(dict.fromkeys(labels))"},
        ),
        Mistake(
            "heaviest row",
            "You predict the label of the heaviest row. Several light rows can outweigh it: add "
            "up each class's weights.",
            {"classes[np.argmax(totals)]": "labels[np.argmax(weights)]"},
        ),
        Mistake(
            "shares by rows",
            "Your prediction uses the weights, but your impurity counts rows. A class's share is "
            "its part of the total weight.",
            {"totals / weights.sum()": "np.array([np.mean(labels == k) for k in classes])"},
        ),
        Mistake(
            "tie to the last",
            "Of classes with equal totals, you take the last in sorted order. Our rule takes the "
            "first.",
            {"classes[np.argmax(totals)]": "classes[totals == totals.max()][-1]"},
        ),
    ],
    hints=(
        "Wherever lesson 02 counted a class's rows, add up their weights.",
        "`weights[labels == k]` holds the weights of class `k`. `np.unique` gives the classes in "
        "sorted order, and `np.argmax` gives the first of equal totals.",
        "Make an array of each class's total weight. The prediction is the class at its largest "
        "entry. Divide it by its sum to get the shares for Gini.",
    ),
)
