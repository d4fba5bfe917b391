"""Lesson 01's code exercises."""

import numpy as np

from dtcourse.checking.code import Code, Mistake
from dtcourse.exercises.l01_exam_rule import cases
from dtcourse.exercises.l01_exam_rule.cases import EDGE_MARKS, LEAF, LOPSIDED, STUMP, TWICE


def exam_result(midterm: float, final: float) -> int:
    """1 if a student with these marks passes, and 0 if not."""
    if midterm <= 60:
        if final <= 70:
            return 0
        return 1
    if final <= 40:
        return 0
    return 1


def class_results(midterm: np.ndarray, final: np.ndarray) -> np.ndarray:
    """For each student, 1 for a pass and 0 for a fail."""
    to_beat = np.where(midterm <= 60, 70, 40)
    return np.where(final <= to_beat, 0, 1)


def predict_one(tree: dict, row: np.ndarray) -> int | str:
    """The prediction of the leaf that this row reaches."""
    node = tree
    while "prediction" not in node:
        goes_left = row[node["column"]] <= node["threshold"]
        node = node["left"] if goes_left else node["right"]
    return node["prediction"]


def region_bounds(tree: dict, row: np.ndarray, column: int) -> tuple[float, float]:
    """(low, high), such that the row's region has low < x <= high in this column."""
    node, low, high = tree, -np.inf, np.inf
    while "prediction" not in node:
        goes_left = row[node["column"]] <= node["threshold"]
        if node["column"] == column:
            if goes_left:
                high = node["threshold"]
            else:
                low = node["threshold"]
        node = node["left"] if goes_left else node["right"]
    return low, high


def tree_accuracy(tree: dict, X: np.ndarray, y: np.ndarray) -> float:
    """The share of the rows of X for which the tree predicts the label in y."""
    predictions = np.array([predict_one(tree, row) for row in X])
    return float(np.mean(predictions == y))


AT_60 = "You treated a midterm of exactly 60 as over 60. It is not, so that student needs over 70."
AT_THE_BAR = "You passed a student whose final is exactly 40 or 70. The final must be over the bar."
AT_EVERY_EDGE = 'You read "over" as "at least". A mark of exactly 60, 40 or 70 is not over it.'
NO_SECOND_CHANCE = (
    "You failed everyone with a midterm of 60 or less. A strong final can still save them."
)
BARS_SWAPPED = "You swapped the two bars. A good midterm earns the lower one, 40."
EQUAL_GOES_RIGHT = Mistake(
    "equal goes right",
    "You sent a value that equals the threshold to the right. In our trees it goes left.",
    {"<= node": "< node"},
)

EXAM_RESULT = Code(
    exam_result,
    examples=[*EDGE_MARKS, (90, 10), (0, 100), (100, 100), (0, 0)],
    draw=lambda rng: tuple(each.item() for each in cases.marks(rng, 1)),
    mistakes=[
        Mistake("60 counts as over 60", AT_60, {"midterm <= 60": "midterm < 60"}),
        Mistake("the bar itself passes", AT_THE_BAR, {"<= 70": "< 70", "<= 40": "< 40"}),
        Mistake("bars swapped", BARS_SWAPPED, {"midterm <= 60": "midterm > 60"}),
        Mistake("no second chance", NO_SECOND_CHANCE, {"final <= 70": "True"}),
        Mistake("at least for over", AT_EVERY_EDGE, {f"<= {t}": f"< {t}" for t in (60, 70, 40)}),
        Mistake(
            "words for numbers",
            "Your results are right, but in words. Return 1 for a pass and 0 for a fail.",
            {
                "return 0\n        return 1": "return 'failed'\n        return 'passed'",
                "return 0\n    return 1": "return 'failed'\n    return 'passed'",
            },
        ),
    ],
    hints=(
        "Each question of the tree becomes an `if`, and each leaf a `return`.",
        "Ask about the midterm first. Each of its two answers needs its own test of the final.",
        "If the midterm is at most 60, compare the final with 70. Otherwise compare it with 40. "
        "Either way, a final that is at most the bar gives 0, and a higher one gives 1.",
    ),
)

CLASS_RESULTS = Code(
    class_results,
    examples=[tuple(np.array(EDGE_MARKS[i : i + 2]).T) for i in range(0, len(EDGE_MARKS), 2)],
    draw=lambda rng: cases.marks(rng, rng.integers(4, 12)),
    mistakes=[
        Mistake("60 counts as over 60", AT_60, {"midterm <= 60": "midterm < 60"}),
        Mistake("the bar itself passes", AT_THE_BAR, {"<= to_beat": "< to_beat"}),
        Mistake("bars swapped", BARS_SWAPPED, {"70, 40": "40, 70"}),
        Mistake("no second chance", NO_SECOND_CHANCE, {"70, 40": "np.inf, 40"}),
        Mistake("at least for over", AT_EVERY_EDGE, {"<= 60": "< 60", "<= to_beat": "< to_beat"}),
        Mistake(
            "if on an array",
            "You used a whole array where Python needs one True or False, as after `if`, `and` or "
            "`or`. Each student has their own answer, so use `np.where`, `&` and `|`, or a loop. "
            "If you did use `&` or `|`, put brackets round each comparison.",
            {"np.where(midterm <= 60, 70, 40)": "70 if midterm <= 60 else 40"},
        ),
    ],
    hints=(
        "The midterm settles one thing only: the mark that a student must beat in the final.",
        "One `np.where` can give every student their own bar. Two arrays of the same length can "
        "then be compared entry by entry.",
        "Make an array that holds 70 where the midterm is at most 60, and 40 elsewhere. Return 0 "
        "where the final is at most that, and 1 elsewhere.",
    ),
)

PREDICT_ONE = Code(
    predict_one,
    examples=[
        (LEAF, np.array([1, 2])),
        *[(STUMP, np.array(row)) for row in ([9, 1], [1, 9], [1, 5])],
        *[(LOPSIDED, np.array(row)) for row in ([2, 9], [3, 5], [3, 6], [9, 1])],
        (TWICE, np.array([9])),
        (cases.cut(0, 2.5, 0, 1), np.array([2.25])),
        (cases.cut(0, 2.5, 0, 1), np.array([2.75])),
    ],
    draw=cases.tree_and_row,
    mistakes=[
        EQUAL_GOES_RIGHT,
        Mistake(
            "sides swapped",
            "You sent the high values left. A value that is at most the threshold goes left.",
            {"<= node": "> node"},
        ),
        Mistake(
            "one step only",
            "You take one step down and then expect a leaf. Keep stepping until you reach one.",
            {"while": "if"},
        ),
        Mistake(
            "never sees a leaf",
            "You ask a leaf for its column, but a leaf has only a prediction. After each step, "
            "test whether the node that you have reached is a leaf.",
            {"not in node": "not in tree"},
        ),
        Mistake(
            "a prediction of 0",
            "You miss a leaf that predicts 0. Python treats 0 as false, so ask whether the key is "
            "in the node.",
            {'"prediction" not in node': 'not node.get("prediction")'},
        ),
        Mistake(
            "the leaf itself",
            "You reached the right leaf, but returned the whole dictionary. Return what it "
            "predicts.",
            {'return node["prediction"]': "return node"},
        ),
        Mistake(
            "the root's question again",
            "You ask the root's question at every node. Read the column and the threshold from "
            "the node that you have reached.",
            {'node["column"]': 'tree["column"]', 'node["threshold"]': 'tree["threshold"]'},
        ),
    ],
    hints=(
        "Keep one variable for the node where you are, like a finger on the diagram.",
        "You can't know in advance how many steps there will be, so use `while`. Go on for as "
        "long as the node is not a leaf.",
        'Start at the root. While the node has no "prediction", take the value of the row in the '
        "node's column, compare it with the node's threshold, and replace the node by its left "
        "or right side. After the loop, return the prediction.",
    ),
)

REGION_BOUNDS = Code(
    region_bounds,
    examples=[
        (LEAF, np.array([1, 2]), 0),
        *[(STUMP, np.array([9, 5]), column) for column in (0, 1)],
        *[(LOPSIDED, np.array([3, 6]), column) for column in (0, 1)],
        (LOPSIDED, np.array([3, 1]), 1),
        *[(TWICE, np.array([x]), 0) for x in (2, 4, 7, 9)],
        (cases.cut(0, 6, cases.cut(0, -2, "ash", "elm"), "oak"), np.array([-3]), 0),
        (cases.cut(0, 2.5, "ash", cases.cut(0, 3.5, "elm", "oak")), np.array([3]), 0),
    ],
    draw=cases.tree_row_and_column,
    mistakes=[
        EQUAL_GOES_RIGHT,
        Mistake(
            "every column counts",
            "You let questions about other columns move the bounds. They steer the row, but only "
            "a question about this column narrows it.",
            {'if node["column"] == column': "if True"},
        ),
        Mistake(
            "bounds swapped",
            "You moved the wrong bound. Going left means that x is at most the threshold, which "
            "is an upper bound.",
            {"if goes_left:": "if not goes_left:"},
        ),
        Mistake(
            "steered by one column",
            "You answered every question with the row's value in `column`. Each node names the "
            "column that it asks about.",
            {'row[node["column"]]': "row[column]"},
            sign=r"row\[column\]",
        ),
        Mistake(
            "bounds of the exam",
            "You started from 0 and 100. These trees can be about anything, so start with no "
            "bounds at all: `-np.inf` and `np.inf`.",
            {"-np.inf, np.inf": "0, 100"},
        ),
        Mistake(
            "only the last bound",
            "You keep only the last bound that the path sets. Every answer on the path still "
            "holds at the leaf, so a region can have both a lower and an upper bound.",
            {
                'high = node["threshold"]': 'low, high = -np.inf, node["threshold"]',
                'low = node["threshold"]': 'low, high = node["threshold"], np.inf',
            },
        ),
    ],
    hints=(
        "Make the same walk as in `predict_one`, and note what each answer tells you about x.",
        "Start with no bounds. Going left at a question about this column gives a new upper "
        "bound, and going right a new lower bound.",
        "Set `low` and `high` to minus and plus infinity. At each node, find which way the row "
        "goes. If the node asks about `column`, put its threshold in `high` or in `low`. Step "
        "down whether it does or not. At the leaf, return both.",
    ),
)

TREE_ACCURACY = Code(
    tree_accuracy,
    examples=[
        (STUMP, np.array([[0, 3], [0, 5], [0, 8]]), np.array(["ash", "ash", "ash"])),
        (cases.cut(0, 2, 0, 1), np.array([[1], [2], [3], [4]]), np.array([0, 0, 1, 0])),
        (LEAF, np.array([[1, 2]]), np.array(["oak"])),
        (LEAF, np.array([[1, 2]]), np.array(["elm"])),
    ],
    draw=cases.tree_and_table,
    mistakes=[
        Mistake(
            "a count",
            "You counted the right predictions. Accuracy is their share of all the rows.",
            {"np.mean": "np.sum"},
        ),
        Mistake(
            "share wrong",
            "You found the share of predictions that are wrong. Accuracy is the share that are "
            "right.",
            {"predictions == y": "predictions != y"},
        ),
        Mistake(
            "a percentage",
            "You gave a percentage. Give a share, from 0 to 1.",
            {"np.mean": "100 * np.mean"},
        ),
        Mistake(
            "whole table at once",
            "You give `predict_one` the whole table. It follows one row, so call it for each row "
            "of `X`.",
            {"np.array([predict_one(tree, row) for row in X])": "predict_one(tree, X)"},
            sign=r"predict_one\(\w+, X\)",
        ),
        Mistake(
            "last row only",
            "Only the last row counts towards your result. Every row that is predicted rightly "
            "should add to the total.",
            {"np.mean(predictions == y)": "(predictions[-1] == y[-1]) / len(y)"},
        ),
    ],
    hints=(
        "You have a function for one row. `for row in X` goes through the rows of a table.",
        "Collect a prediction for every row, and compare them with `y`. That gives a mask.",
        "Call your `predict_one` on each row, and make an array of the results. Compare it with "
        "`y` using `==`. The mean of a mask is the share that is `True`.",
    ),
)
