"""From one leaf to a whole tree."""

import numpy as np

from dtcourse.checking.code import Code, Mistake
from dtcourse.exercises import draws
from dtcourse.exercises.depth_limits import DEPTH_MISTAKES, depth_limit, one_column
from dtcourse.exercises.l06_growing_a_tree import cases
from dtcourse.exercises.l06_growing_a_tree.cases import cut, leaf
from dtcourse.trees import best_cut


def make_leaf(labels: np.ndarray) -> dict:
    """A leaf that predicts the commonest label; of equally common ones, the first when sorted."""
    classes, counts = np.unique(labels, return_counts=True)
    return {"prediction": classes.tolist()[counts.argmax()]}


WINNER = "classes.tolist()[counts.argmax()]"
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
    mistakes=[
        Mistake(
            "first label",
            "Your leaf predicts the label of its first row. That works only if the leaf is pure, "
            "and a tree that stops early has mixed leaves. Count the labels.",
            {WINNER: "labels[0]"},
        ),
        Mistake(
            "position for label",
            "You return the place of the commonest class among the classes. That is its label only "
            "when the labels are 0, 1, 2 and so on. Look up the class at that place.",
            {WINNER: "counts.argmax()"},
        ),
        Mistake(
            "count for label",
            "You return how often the commonest label occurs. The leaf needs the label itself.",
            {WINNER: "counts.max()"},
        ),
        Mistake(
            "equal vote by row order",
            "In an equal vote you choose the label that comes first in the rows, so shuffling them "
            "would change your tree. Choose the first in sorted order.",
            {WINNER: "max(labels.tolist(), key=labels.tolist().count)"},
        ),
        Mistake(
            "bare label",
            'You return the right label, but a leaf is a dictionary with the key "prediction".',
            {'{"prediction": ' + WINNER + "}": WINNER},
        ),
        Mistake(
            "equal vote to the last",
            "In an equal vote you choose the last label in sorted order. Our rule chooses the "
            "first.",
            {WINNER: "classes[counts == counts.max()].tolist()[-1]"},
        ),
    ],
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


NO_CUT = (
    "When the rows are identical, `best_cut` returns None, and you use that as if it were a cut. "
    "No question can separate such rows, so they make a leaf."
)
SPLITS_PURE = (
    "You split rows that all have the same label. `best_cut` finds a cut whenever the rows differ, "
    "needed or not, so test for purity yourself."
)
SWAPPED = "Your two sides have changed places. Rows at or below the threshold go left."
SMALL_TABLES = [
    (one_column(1, 2, 4), np.array([0, 0, 1])),
    (one_column(1, 2, 4), np.array(["elm", "elm", "elm"])),
    (np.array([[3, 5], [3, 5], [3, 5]]), np.array([0, 1, 1])),
    (np.array([[5, 1], [5, 2], [5, 6]]), np.array(["oak", "ash", "ash"])),
    (np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])),
    (np.array([[2, 9]]), np.array([7])),
    (np.ones((8, 1), int), draws.EQUAL_VOTE),
]
GROW_STUMP = Code(
    grow_stump,
    examples=SMALL_TABLES,
    draw=cases.labelled_rows,
    mistakes=[
        Mistake("no cut to unpack", NO_CUT, {"best is None or ": ""}),
        Mistake("splits a pure node", SPLITS_PURE, {" or len(np.unique(y)) == 1": ""}),
        Mistake("sides swapped", SWAPPED, {"<= threshold": "> threshold"}),
        Mistake(
            "leaves from all rows",
            "Both of your leaves hold the vote of all the rows. Each leaf should count only the "
            "labels on its own side of the cut.",
            {"y[goes_left]": "y", "y[~goes_left]": "y"},
        ),
        Mistake(
            "always the first column",
            "You divide the rows by the first column, whichever column the cut names.",
            {"X[:, column]": "X[:, 0]"},
            sign=r"\[:, 0\]|\w\[0\] [<>]",
        ),
        Mistake(
            "a leaf inside a leaf",
            "Your sides hold a leaf inside a leaf. `make_leaf` already returns the whole "
            "dictionary.",
            {": left,": ': {"prediction": left},', ": right}": ': {"prediction": right}}'},
        ),
    ],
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
BOTH_SIDES = 'max(depth_of(tree["left"]), depth_of(tree["right"]))'
DEPTH_OF = Code(
    depth_of,
    examples=[
        (leaf(0),),
        (STUMP,),
        (cut(1, 4.5, leaf("c"), STUMP),),
        (cut(1, 4.5, STUMP, leaf("c")),),
        (cut(1, 4.5, STUMP, STUMP),),
    ],
    draw=lambda rng: (cases.some_tree(rng, int(rng.integers(3, 14)), [0, 1, 2]),),
    mistakes=[
        Mistake(
            "leaf has depth 1",
            "You count the leaf as a level. Depth counts questions, and a leaf asks none.",
            {"return 0": "return 1"},
        ),
        Mistake(
            "sides added",
            "You add the two sides, which counts every question in the tree. A path goes down only "
            "one side, so take the deeper.",
            {"max(": "sum([", '["right"]))': '["right"])])'},
        ),
        Mistake(
            "own question left out",
            "Your depth is always 0. Each node must add its own question to the depth below it.",
            {"1 + ": ""},
        ),
        Mistake(
            "left side only",
            "You follow only the left branches. The longest path may turn either way.",
            {BOTH_SIDES: 'depth_of(tree["left"])'},
        ),
    ],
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


SAME_SHARES = "all(np.mean(y[goes_left] == k) == np.mean(y == k) for k in y)"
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
    mistakes=[
        *DEPTH_MISTAKES,
        Mistake("no cut to unpack", NO_CUT, {"if best is None": "if False"}),
        Mistake("splits a pure node", SPLITS_PURE, {" or len(np.unique(y)) == 1": ""}),
        Mistake("sides swapped", SWAPPED, {"<= threshold": "> threshold"}),
        Mistake(
            "all rows passed down",
            "You hand all the rows to both sides, so each finds the same cut again. Give each side "
            "only its own rows of `X` and of `y`.",
            {"X[goes_left], y[goes_left]": "X, y", "X[~goes_left], y[~goes_left]": "X, y"},
        ),
        Mistake(
            "left rows on both sides",
            "You grow both sides from the rows that go left. The right side needs the opposite "
            "mask.",
            {"X[~goes_left], y[~goes_left]": "X[goes_left], y[goes_left]"},
        ),
        Mistake(
            "sides are leaves",
            "Your tree stops after one question, like the stump. Each side should be a whole "
            "tree, grown by another call of `grow_tree`.",
            {"None if max_depth is None else max_depth - 1": "0"},
        ),
        Mistake(
            "stops at zero gain",
            "You make a leaf where the best cut gains nothing. Make the cut even then, since the "
            "cuts below it may gain a lot.",
            {"    depth_below =": f"    if {SAME_SHARES}: return make_leaf(y)\n    depth_below ="},
        ),
    ],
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
