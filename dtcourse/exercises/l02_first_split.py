"""Lesson 02: Gini impurity, candidate thresholds and the best split."""

import numpy as np

from dtcourse.checking.code import Code, Mistake
from dtcourse.exercises import draws


def gini(labels: np.ndarray) -> float:
    """The Gini impurity of some labels: 1 minus the sum of the classes' squared shares."""
    _, counts = np.unique(labels, return_counts=True)
    shares = counts / len(labels)
    return float(1 - np.sum(shares**2))


GINI = Code(
    gini,
    examples=[
        (np.array([0, 0, 0, 1]),),
        (np.array(["pass", "pass", "pass", "pass"]),),
        (np.array([7, 3, 7, 12, 7, 3]),),
    ],
    draw=lambda rng: (draws.labels(rng, rng.integers(5, 30), most_classes=5),),
    mistakes=[
        Mistake(
            "1 minus inside the sum",
            "You took each squared share from 1 and added the results. Add the squares first, and "
            "take their total from 1 once.",
            {"1 - np.sum(shares**2)": "np.sum(1 - shares**2)"},
        ),
        Mistake(
            "chance of agreeing",
            "You found the chance that two draws agree. Impurity is the chance that they differ.",
            {"1 - np.sum": "np.sum"},
        ),
    ],
    hints=(
        "First count the labels of each class. Then turn the counts into shares of the whole.",
        "`np.unique(labels, return_counts=True)` gives the classes and their counts, for text too.",
        "Divide the counts by `len(labels)`, square them, add the squares, and take that from 1.",
    ),
)

EXERCISES = [GINI]
