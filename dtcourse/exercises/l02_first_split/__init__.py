"""Lesson 02: Gini impurity, candidate thresholds and the best split."""

from dtcourse.exercises.l02_first_split import code, questions

EXERCISES = [
    questions.GINI_OF_THREE_GRADES,
    code.GINI,
    questions.MOST_MIXED_NODE,
    questions.SCORE_ONE_CUT,
    code.WEIGHTED_GINI,
    code.THRESHOLDS,
    code.BEST_SPLIT,
    questions.SAFE_TO_SKIP,
    questions.CLOSING_THE_GAP,
    questions.WHY_FINAL_FIRST,
]
