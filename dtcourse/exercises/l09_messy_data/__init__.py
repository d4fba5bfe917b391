"""Lesson 09: categories, missing values and weights."""

from dtcourse.exercises.l09_messy_data import categories, gaps, questions, weights

EXERCISES = [
    questions.ROUTES_BY_HAND,
    categories.BEST_DIVISION,
    questions.ONE_HOT_DEPTH,
    questions.GAPS_BY_HAND,
    gaps.GAP_SCORES,
    gaps.BEST_CUT_WITH_GAPS,
    questions.WHEN_GAPS_CHANGE,
    gaps.PREDICT_MESSY,
    questions.FIRST_GAP,
    weights.WEIGHTED_LEAF,
    questions.COSTLY_MISS,
]
