"""Lesson 11: bootstrap samples, voting, the out-of-bag error, and columns drawn at each node."""

from dtcourse.exercises.l11_forests import bagging, growing, questions

EXERCISES = [
    bagging.BOOTSTRAP_ROWS,
    questions.TWICE_THE_DRAWS,
    bagging.MAJORITY_VOTE,
    questions.JUDGES_BY_HAND,
    bagging.OUT_OF_BAG_ERROR,
    questions.AVERAGE_BY_HAND,
    questions.TEN_TIMES_THE_TREES,
    growing.RANDOM_CUT,
    growing.RANDOM_TREE,
    questions.ONE_USEFUL_COLUMN,
    questions.WORSE_TREES,
]
