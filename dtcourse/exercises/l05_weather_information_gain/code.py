"""Lesson 05's code exercises."""

import numpy as np

from dtcourse.checking.code import Code, Mistake
from dtcourse.exercises import draws
from dtcourse.exercises.l05_weather_information_gain import cases
from dtcourse.exercises.l05_weather_information_gain.cases import letters


def entropy(labels: np.ndarray) -> float:
    """The entropy of some labels, in bits."""
    _, counts = np.unique(labels, return_counts=True)
    shares = counts / len(labels)
    return float(np.sum(shares * np.log2(1 / shares)))


def information_gain(values: np.ndarray, labels: np.ndarray) -> float:
    """The fall in the labels' entropy from a split with a branch for each distinct value."""
    remaining = 0.0
    for value in np.unique(values):
        branch = labels[values == value]
        remaining += len(branch) / len(labels) * entropy(branch)
    return entropy(labels) - remaining


def most_informative(columns: dict[str, np.ndarray], labels: np.ndarray) -> str | None:
    """The name of the first column with the highest gain, or None if no column gains anything."""
    best_name, best_gain = None, 0.0
    for name, values in columns.items():
        gain = information_gain(values, labels)
        if gain > best_gain + 1e-9:
            best_name, best_gain = name, gain
    return best_name


def id3_step(columns: dict[str, np.ndarray], labels: np.ndarray) -> dict:
    """A split on the most informative column with a leaf on each branch, or else one leaf."""

    def leaf(some_labels: np.ndarray) -> dict:
        classes, counts = np.unique(some_labels, return_counts=True)
        return {"prediction": classes[counts.argmax()].item()}

    name = most_informative(columns, labels)
    if name is None:
        return leaf(labels)
    values = columns[name]
    branches = {value: leaf(labels[values == value]) for value in np.unique(values).tolist()}
    return {"column": name, "branches": branches}


def gain_ratio(values: np.ndarray, labels: np.ndarray) -> float:
    """Information gain over the entropy of the branch sizes; 0 where there is one branch."""
    split_information = entropy(values)
    if split_information == 0:
        return 0.0
    return information_gain(values, labels) / split_information


ENTROPY = Code(
    entropy,
    examples=[*map(letters, ["aabc", "yyy", "nyyy"]), (np.array([7, 3, 7, 12, 7, 3]),)],
    draw=lambda rng: (draws.labels(rng, rng.integers(5, 30), most_classes=5),),
    mistakes=[
        Mistake(
            "nats for bits",
            "Your entropy is in other units. `np.log` is the natural logarithm, which gives nats. "
            "Bits need the logarithm to base 2.",
            {"np.log2": "np.log"},
        ),
        Mistake(
            "sign lost",
            "Your entropy is negative. The logarithm of a share is never above 0, so the sum needs "
            "a minus sign, or each share needs turning upside down.",
            {"1 / shares": "shares"},
        ),
        Mistake(
            "surprises not weighted",
            "You added the classes' surprises as they are. Each counts only as often as its class "
            "comes up, so weight it by its share.",
            {"shares * np.log2": "np.log2"},
        ),
        Mistake(
            "counts for shares",
            "You put counts into the formula. It needs shares, which add up to 1.",
            {"counts / len(labels)": "counts"},
        ),
        Mistake(
            "base is the number of classes",
            "You used the number of classes as the base, so every even mixture scores 1. Bits use "
            "base 2, however many classes there are.",
            {"shares)))": "shares)) / np.log2(max(len(counts), 2)))"},
        ),
    ],
    hints=(
        "It starts as Gini did: count each class, and turn the counts into shares.",
        "`np.unique(labels, return_counts=True)` counts only the classes that are there, so no "
        "share is 0. `np.log2` works on a whole array.",
        "Divide the counts by the number of labels. Multiply each share by the base-2 logarithm "
        "of 1 over that share, and add the products.",
    ),
)

INFORMATION_GAIN = Code(
    information_gain,
    examples=[letters("ppqr", "nyyn"), letters("ppp", "nyy"), letters("qpqqq", "abacc")],
    draw=cases.draw_split,
    mistakes=[
        Mistake(
            "entropy that remains",
            "You returned the entropy that remains after the split. The gain is how far that lies "
            "below the entropy before it.",
            {"entropy(labels) - remaining": "remaining"},
        ),
        Mistake(
            "branches not weighted",
            "You took the plain mean of the branches' entropies. Each counts by its share of the "
            "rows.",
            {"len(branch) / len(labels)": "1 / len(np.unique(values))"},
        ),
        Mistake(
            "branches added",
            "You added the branches' entropies as they are. Weight each by its share of the rows.",
            {"len(branch) / len(labels) * ": ""},
        ),
        Mistake(
            "only the last branch",
            "Only the last branch counts in your result. Add each branch's term to the total, "
            "inside the loop.",
            {"remaining +=": "remaining ="},
        ),
        Mistake(
            "entropy of the values",
            "You measured the column's values within each branch, where they are all alike. The "
            "values choose the rows, and it is the labels of those rows that we measure.",
            {"branch = labels[": "branch = values["},
        ),
        Mistake(
            "returns inside the loop",
            "Only the first branch counts in your result. Is your `return` inside the loop?",
            {"    return entropy(labels)": "        return entropy(labels)"},
        ),
    ],
    hints=(
        "You need the entropy before the split, and one term for each branch.",
        "`np.unique(values)` lists the branches, and `labels[values == value]` gives the labels "
        "that go down one of them.",
        "Start a total at 0. For each branch, add its entropy times its share of the rows. After "
        "the loop, take the total from the entropy of all the labels.",
    ),
)

MOST_INFORMATIVE = Code(
    most_informative,
    examples=[*cases.NODES, *cases.ROUNDED_NODES],
    draw=cases.draw_node,
    mistakes=[
        Mistake(
            "the last of equals",
            "Of columns with equal gain, you choose the last. Our rule is the first.",
            {"gain > best_gain + 1e-9": "gain > 1e-9 and gain > best_gain - 1e-9"},
        ),
        Mistake(
            "splits without gain",
            "You name a column even when none gains anything. ID3 stops there, so return None.",
            {"None, 0.0": "None, -1.0"},
        ),
        Mistake(
            "the best gain is not kept",
            "You choose the last column that gains anything. When a column takes the lead, "
            "remember its gain as well as its name.",
            {"best_name, best_gain = name, gain": "best_name = name"},
        ),
        Mistake(
            "the lowest gain",
            "You choose the column with the lowest gain. We want impurity low, and so gain high.",
            {"None, 0.0": "None, np.inf", "gain > best_gain + 1e-9": "gain < best_gain - 1e-9"},
        ),
        Mistake(
            "rounding taken for gain",
            "You compare gains exactly, so a rounding error in the last place can pass for a "
            "gain. Count a gain as higher only if it is higher by more than 1e-9.",
            {" + 1e-9": ""},
        ),
        Mistake(
            "the gain for the name",
            "You return the highest gain. We want the name of the column that has it.",
            {"return best_name": "return best_gain"},
        ),
    ],
    hints=(
        "Go through the columns in order, and remember the best so far.",
        "`for name, values in columns.items():` visits each column. What should the best name and "
        "the best gain be before any column is seen?",
        "Start with no name and a gain of 0. A column takes the lead only if its gain is more "
        "than 1e-9 above the best so far. That one test settles ties and useless columns alike.",
    ),
    n_hidden=15,
)

ID3_STEP = Code(
    id3_step,
    examples=[*cases.NODES, ({"sky": np.full(8, "c")}, draws.EQUAL_VOTE)],
    draw=cases.draw_node,
    mistakes=[
        Mistake(
            "a leaf takes its first label",
            "Your leaves predict the label of their first row. A branch need not be pure, so find "
            "its commonest label.",
            {"classes[counts.argmax()]": "some_labels[0]"},
        ),
        Mistake(
            "every branch votes with all the rows",
            "Each of your leaves predicts the commonest label of the whole node. A leaf should "
            "look only at the rows that go down its branch.",
            {"leaf(labels[values == value])": "leaf(labels)"},
        ),
        Mistake(
            "a bare label for a leaf",
            "Your branches lead to bare labels. A leaf is a dictionary with the key `prediction`, "
            "so that it can later be swapped for a split.",
            {"leaf(labels[values == value])": 'leaf(labels[values == value])["prediction"]'},
        ),
        Mistake(
            "an equal vote goes to the last",
            "Where labels are equally common, your leaf predicts the last. Our rule is the first "
            "in sorted order.",
            {"classes[counts.argmax()]": "classes[counts == counts.max()][-1]"},
        ),
    ],
    hints=(
        "There are two cases, and `most_informative` tells you which you are in. Both need a way "
        "to turn some labels into a leaf.",
        "`np.unique(..., return_counts=True)` gives sorted classes and their counts, and `argmax` "
        "finds the first of the largest. A small helper function saves writing that twice.",
        "If no column is named, return the leaf for all the labels. Otherwise fill a dictionary: "
        "under each distinct value of that column, put the leaf for the rows that have the value.",
    ),
    tree=True,
    n_hidden=15,
)

GAIN_RATIO = Code(
    gain_ratio,
    examples=[letters("pqrs", "nnyy"), letters("ppp", "nyy"), letters("ppppqq", "nnnyyy")],
    draw=cases.draw_split,
    mistakes=[
        Mistake(
            "divides by the labels' entropy",
            "You divided by the entropy of the labels, which is the same for every column. The "
            "divisor should measure how finely this column divides the rows.",
            {"entropy(values)": "entropy(labels)"},
        ),
        Mistake(
            "divides by the number of branches",
            "You divided by the number of branches. The divisor is the entropy of their sizes, "
            "in bits.",
            {"entropy(values)": "len(np.unique(values))"},
        ),
        Mistake(
            "branches taken as equal",
            "You divided by the logarithm of the number of branches. That is their entropy only "
            "if all are the same size.",
            {"entropy(values)": "np.log2(len(np.unique(values)))"},
        ),
        Mistake(
            "one branch divides by zero",
            "With one branch the split information is 0, and you divide by it. Return 0 in that "
            "case.",
            {"    if split_information == 0:\n        return 0.0\n": ""},
        ),
        Mistake(
            "plain gain",
            "That is the information gain. It still has to be divided by the split information.",
            {" / split_information": ""},
        ),
        Mistake(
            "one branch gives nan",
            "With one branch you divide 0 by 0, which NumPy calls `nan`, not a number. Return 0 "
            "in that case.",
            {"return 0.0": "return np.nan"},
        ),
    ],
    hints=(
        "You have already written both the top and the bottom of this fraction.",
        "The branches' shares of the rows are the shares of the column's distinct values. Which "
        "of your functions turns such shares into bits?",
        "Find the entropy of the column itself, as if its values were labels. If that is 0, "
        "return 0. Otherwise divide the gain by it.",
    ),
)
