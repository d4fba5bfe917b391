"""The known mistakes in the exercises on missing values."""

from dtcourse.checking.code import Mistake

OF_GAP_SCORES = [
    Mistake(
        "gaps never found",
        "Your gaps go right both times. For the first score they go left, and `np.isnan` "
        "finds them where `==` and `<=` can't.",
        {"np.isnan(x)": "(x == np.nan)"},
    ),
    Mistake(
        "sides swapped",
        "The two scores are right, but in the other order. The one for gaps going left is first.",
        {"scores[0], scores[1]": "scores[1], scores[0]"},
    ),
    Mistake(
        "gaps dropped on the right",
        "When the gaps should go right, they reach neither side. A gap is not above the "
        "threshold, so take as the right side every row that does not go left.",
        {
            "labels[~goes_left]": "labels[x > threshold]",
            "/ len(labels)": "/ (len(left) + len(right))",
        },
    ),
    Mistake(
        "divided by the known rows",
        "You divided by the number of known values. The rows with gaps are on one side or "
        "the other, so they count among the node's rows.",
        {"/ len(labels)": "/ np.sum(~np.isnan(x))"},
    ),
    Mistake(
        "sides not weighted",
        "You took the plain mean of the two sides' Gini. Each counts by its share of the rows.",
        {
            "(len(left) * gini(left) + len(right) * gini(right)) / len(labels)": (
                "(gini(left) + gini(right)) / 2"
            )
        },
    ),
    Mistake(
        "threshold goes right",
        "A value equal to the threshold went right. Our rule sends it left.",
        {"(x <= threshold) |": "(x < threshold) |", ", x <= threshold]": ", x < threshold]"},
    ),
    Mistake(
        "gaps on both sides",
        "When the gaps go left, you count them on the right as well. Each row is on one side only.",
        {
            "labels[~goes_left]": "labels[~(x <= threshold)]",
            "/ len(labels)": "/ (len(left) + len(right))",
        },
    ),
    Mistake(
        "gaps left out",
        "You score only the rows with known values, so your two scores are equal. The rows with "
        "gaps have labels too, and they count on the side that they join.",
        {"    scores = []": "    x, labels, scores = x[~np.isnan(x)], labels[~np.isnan(x)], []"},
        sign=r"isnan|isna\(|isfinite|x != x",
    ),
]

OF_BEST_CUT_WITH_GAPS = [
    Mistake(
        "gaps always right",
        "Your gaps always go right. Score every threshold with the gaps on the left as well.",
        {'("right", "left")]': '("right",)]'},
    ),
    Mistake(
        "gaps never alone",
        "You never try the split that has the known values on the left and the gaps alone on "
        "the right. Its threshold is `np.inf`.",
        {"gaps.any() and len(known)": "False"},
    ),
    Mistake(
        "a gap among the known values",
        "You treat a gap as one of the column's values. Remove the gaps before you list the "
        "distinct values, or NaN stays among them.",
        {"np.unique(x[~gaps])": "np.unique(x)"},
    ),
    Mistake(
        "no allowance for rounding",
        "Your method is right, but it compares the scores exactly. Rounding can hide a tie, so "
        "count scores within 1e-9 of each other as equal.",
        {" - 1e-9": ""},
    ),
    Mistake(
        "left wins a tie",
        "Where both sides score alike, your gaps go left. Our rule sends them right.",
        {'("right", "left")]': '("left", "right")]'},
    ),
    Mistake(
        "last of equals",
        "Of splits that score alike, you keep the last. Keep the first: the lowest "
        "threshold, and then gaps on the right.",
        {"lowest - 1e-9": "lowest + 1e-9"},
    ),
    Mistake(
        "a split with an empty side",
        "You offer `np.inf` even when there are no gaps, or nothing but gaps. One side is "
        "then empty, so it is no split.",
        {"gaps.any() and len(known)": "True"},
    ),
    Mistake(
        "one known value, no cut",
        "You return None when the column has only one known value. If it has gaps too, a split can "
        "still part them from the known rows.",
        {"and len(known)": "and len(known) > 1"},
    ),
    Mistake(
        "repeats kept",
        "You take midpoints between equal values too, so a threshold can lie on a value. "
        "Candidates lie between distinct known values.",
        {"np.unique(x[~gaps])": "np.sort(x[~gaps])"},
    ),
]

OF_PREDICT_MESSY = [
    Mistake(
        "gaps fall right",
        "At a threshold your gaps always go right, since NaN is never at most a number. Look "
        "for a gap first, and remember that `==` and `is` do not find one.",
        {"isinstance(value, float) and np.isnan(value)": "False"},
    ),
    Mistake(
        "learned side ignored",
        'Your gaps always follow the larger side. Where the node has "missing", training '
        "chose a side for them, and prediction must use the same one.",
        {'node.get("missing", larger)': "larger"},
    ),
    Mistake(
        "no side was learned",
        'Not every node has "missing". Where training saw no gap, a gap follows the larger side.',
        {'node.get("missing", larger)': 'node["missing"]'},
    ),
    Mistake(
        "unseen category crashes",
        'A category that training never saw is not in "sides". It follows the larger side.',
        {".get(value, larger)": "[value]"},
    ),
    Mistake(
        "unseen category as a gap",
        "You send an unseen category where the gaps go. It is not a gap, and what training "
        "learned about gaps says nothing of it. It follows the larger side.",
        {".get(value, larger)": '.get(value, node.get("missing", larger))'},
    ),
    Mistake(
        "gap as an unseen category",
        "You treat a gap in a column of categories as an unseen category. A gap in any column "
        'goes to the "missing" side, if the node has one.',
        {"if isinstance(value": 'if "sides" not in node and isinstance(value'},
    ),
    Mistake(
        "threshold goes right",
        "You send a value that equals the threshold to the right. Our rule sends it left.",
        {"value <= node": "value < node"},
    ),
    Mistake(
        "equal sides go right",
        "When both sides have as many rows, you take the right as the larger. Our rule takes the "
        "left.",
        {">= node": "> node"},
    ),
]
