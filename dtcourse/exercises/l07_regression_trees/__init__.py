"""Lesson 07: squared error, and a tree that predicts numbers."""

from dtcourse.exercises.l07_regression_trees import growing, questions, scoring

EXERCISES = [
    questions.ONE_LEAF,
    scoring.SQUARED_ERROR,
    scoring.SPLIT_ERROR,
    questions.BEST_STEP,
    growing.BEST_REGRESSION_CUT,
    questions.SUM_OR_MEAN,
    growing.GROW_REGRESSION_TREE,
    scoring.RMSE,
    questions.WILD_TARGET,
    questions.BEYOND_THE_DATA,
    questions.FUTURE_CARS,
]
