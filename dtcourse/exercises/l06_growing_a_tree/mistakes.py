"""The known mistakes in the exercises on growing a tree."""

from dtcourse.checking.code import Mistake
from dtcourse.exercises.depth_limits import DEPTH_MISTAKES

WINNER = "classes.tolist()[counts.argmax()]"
OF_MAKE_LEAF = [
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
        "In an equal vote you choose the last label in sorted order. Our rule chooses the first.",
        {WINNER: "classes[counts == counts.max()].tolist()[-1]"},
    ),
    Mistake(
        "largest label",
        "Your leaf predicts the label that comes last in sorted order, however rare it is. It "
        "should predict the commonest.",
        {WINNER: "classes.tolist()[-1]"},
    ),
]

NO_CUT = (
    "When the rows are identical, `best_cut` returns None, and you use that as if it were a cut. "
    "No question can separate such rows, so they make a leaf."
)
SPLITS_PURE = (
    "You split rows that all have the same label. `best_cut` finds a cut whenever the rows differ, "
    "needed or not, so test for purity yourself."
)
SWAPPED = "Your two sides have changed places. Rows at or below the threshold go left."
SAME_SHARES = "all(np.mean(y[goes_left] == k) == np.mean(y == k) for k in y)"
OF_GROW_STUMP = [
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
        "Your sides hold a leaf inside a leaf. `make_leaf` already returns the whole dictionary.",
        {": left,": ': {"prediction": left},', ": right}": ': {"prediction": right}}'},
    ),
    Mistake(
        "stops at zero gain",
        "You make a leaf where the best cut gains nothing. Our rule makes a leaf only if the "
        "labels are pure or no cut exists.",
        {"    left, right =": f"    if {SAME_SHARES}: return make_leaf(y)\n    left, right ="},
    ),
]

BOTH_SIDES = 'max(depth_of(tree["left"]), depth_of(tree["right"]))'
OF_DEPTH_OF = [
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
    Mistake(
        "shortest path",
        "You measure the shortest path to a leaf. Depth is the number of questions on the longest.",
        {"max(": "min("},
    ),
    Mistake(
        "depth from the leaves",
        "You work out the depth from the number of leaves, which is right only for a balanced "
        "tree. A lopsided tree with as many leaves is deeper.",
        {f"1 + {BOTH_SIDES}": 'int(np.ceil(np.log2(str(tree).count("prediction"))))'},
    ),
    Mistake(
        "always 1",
        "Your depth is always 1. A leaf asks no question, and every other node adds one to the "
        "depth below it.",
        {"return 0": "return 1", "1 + ": ""},
    ),
]

OF_GROW_TREE = [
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
        "You grow both sides from the rows that go left. The right side needs the opposite mask.",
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
]
