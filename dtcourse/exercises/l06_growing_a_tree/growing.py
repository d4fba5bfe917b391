"""From one leaf to a whole tree."""

import numpy as np

from dtcourse.checking.code import Code
from dtcourse.exercises import draws
from dtcourse.exercises.depth_limits import depth_limit, one_column
from dtcourse.exercises.l06_growing_a_tree import cases, mistakes
from dtcourse.exercises.l06_growing_a_tree.cases import cut, leaf
from dtcourse.trees import best_cut


def make_leaf(labels: np.ndarray) -> dict:
    """A leaf that predicts the commonest label; of equally common ones, the first when sorted."""
    classes, counts = np.unique(labels, return_counts=True)
    return {"prediction": classes.tolist()[counts.argmax()]}


MAKE_LEAF = Code(
    make_leaf,
    examples=[
        (np.array([0, 1, 1]),),
        (np.array([7]),),
        (np.array(["oak", "elm", "oak"]),),
        (np.array(["oak", "elm", "elm", "oak"]),),
        (np.array([12, 3, 7, 12, 7]),),
        (draws.EQUAL_VOTE,),
    ],
    draw=lambda rng: (draws.labels(rng, rng.integers(4, 12), most_classes=5),),
    mistakes=mistakes.OF_MAKE_LEAF,
    hints=(
        "Count how often each label occurs. Which label has the highest count?",
        "`np.unique(labels, return_counts=True)` gives the classes, sorted, and their counts.",
        "`argmax` gives the place of the first highest count, which settles an equal vote as the "
        "rule asks. Take the class at that place, and put it in a dictionary.",
    ),
    tree=True,
)


def grow_stump(X: np.ndarray, y: np.ndarray) -> dict:
    """A tree with the one best question, or a leaf if the labels are pure or no cut exists."""
    best = best_cut(X, y)
    if best is None or len(np.unique(y)) == 1:
        return make_leaf(y)
    column, threshold = best
    goes_left = X[:, column] <= threshold
    left, right = make_leaf(y[goes_left]), make_leaf(y[~goes_left])
    return {"column": column, "threshold": threshold, "left": left, "right": right}


SMALL_TABLES = [
    (one_column(1, 2, 4), np.array([0, 0, 1])),
    (one_column(1, 2, 4), np.array(["elm", "elm", "elm"])),
    (np.array([[3, 5], [3, 5], [3, 5]]), np.array([0, 1, 1])),
    (np.array([[5, 1], [5, 2], [5, 6]]), np.array(["oak", "ash", "ash"])),
    (np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])),
    (np.array([[2, 9]]), np.array([7])),
    (np.ones((8, 1), int), draws.EQUAL_VOTE),
    (one_column(-1, 1), np.array(["no", "perhaps"])),
]
GROW_STUMP = Code(
    grow_stump,
    examples=SMALL_TABLES,
    draw=cases.labelled_rows,
    mistakes=mistakes.OF_GROW_STUMP,
    hints=(
        "Deal first with the two cases that give a leaf. Then there is a cut to make.",
        "`best_cut(X, y)` gives `(column, threshold)` or None. A mask of the rows at or below the "
        "threshold picks the left labels, and its opposite, with `~`, the right ones.",
        "Return `make_leaf(y)` if `y` has one distinct label or the cut is None. Otherwise compare "
        "`X[:, column]` with the threshold, make a leaf from each side's labels, and return a "
        "dictionary with the four keys.",
    ),
    allowed=["best_cut"],
    tree=True,
)


def depth_of(tree: dict) -> int:
    """The number of questions on the longest path from the root to a leaf."""
    if "prediction" in tree:
        return 0
    return 1 + max(depth_of(tree["left"]), depth_of(tree["right"]))


STUMP = cut(0, 2.5, leaf("a"), leaf("b"))
BUSHY = cut(1, 2.5, STUMP, STUMP)
CHAIN = cut(1, 7.5, leaf("b"), cut(1, 8.5, leaf("c"), STUMP))

DEPTH_OF = Code(
    depth_of,
    examples=[
        (leaf(0),),
        (STUMP,),
        (cut(1, 4.5, leaf("c"), STUMP),),
        (cut(1, 4.5, STUMP, leaf("c")),),
        (cut(1, 4.5, STUMP, STUMP),),
        # The side with more leaves is not always the deeper one.
        (cut(2, 1.5, cut(1, 4.5, BUSHY, BUSHY), cut(1, 6.5, leaf("a"), CHAIN)),),
    ],
    draw=lambda rng: (cases.some_tree(rng, int(rng.integers(3, 14)), [0, 1, 2]),),
    mistakes=mistakes.OF_DEPTH_OF,
    hints=(
        "Suppose that someone told you the depths of the left and the right subtree. What would "
        "the depth of the whole tree be?",
        'The base case is a dictionary with the key "prediction". For any other, call `depth_of` '
        "on each side.",
        "A leaf has depth 0. Any other node is one question deeper than the deeper of its sides.",
    ),
)


def grow_tree(X: np.ndarray, y: np.ndarray, max_depth: int | None = None) -> dict:
    """A tree with at most `max_depth` questions on any path. None means no limit."""
    if max_depth == 0 or len(np.unique(y)) == 1:
        return make_leaf(y)
    best = best_cut(X, y)
    if best is None:
        return make_leaf(y)
    column, threshold = best
    goes_left = X[:, column] <= threshold
    depth_below = None if max_depth is None else max_depth - 1
    return {
        "column": column,
        "threshold": threshold,
        "left": grow_tree(X[goes_left], y[goes_left], depth_below),
        "right": grow_tree(X[~goes_left], y[~goes_left], depth_below),
    }


ZIGZAG = one_column(1, 2, 3, 4), np.array([0, 1, 1, 0])
GROW_TREE = Code(
    grow_tree,
    examples=[
        *[(*table, None) for table in SMALL_TABLES],
        *[(*ZIGZAG, depth) for depth in (0, 1, 2)],
        (one_column(1, 1, 2, 2, 2), np.array([0, 0, 1, 2, 2]), 5),
        (one_column(*range(8)), np.array([0, 1] * 4), None),
    ],
    draw=lambda rng: (*cases.labelled_rows(rng), depth_limit(rng)),
    mistakes=mistakes.OF_GROW_TREE,
    hints=(
        "Start from your `grow_stump`. Where it makes a leaf for each side, what could make a "
        "whole tree for that side?",
        "There are three base cases: no depth left, pure labels, and no cut. Otherwise call "
        "`grow_tree` twice, each time on one side's rows of both `X` and `y`.",
        "Test `max_depth == 0`, which is false for None. After making the mask, work out the limit "
        "for the sides: None if it was None, and otherwise one less. The two calls give the values "
        'for "left" and "right".',
    ),
    allowed=["best_cut"],
    tree=True,
    n_visible=8,
    n_hidden=12,
)
