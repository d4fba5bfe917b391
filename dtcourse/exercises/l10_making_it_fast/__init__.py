"""Lesson 10: running counts, presorting and histograms."""

from dtcourse.exercises.l10_making_it_fast import code, questions, shortcuts

EXERCISES = [
    questions.TEN_TIMES_THE_ROWS,
    questions.SWEEP_BY_HAND,
    code.RUNNING_COUNTS,
    code.GINI_FROM_COUNTS,
    code.SWEEP,
    questions.WHAT_CAN_BE_SWEPT,
    shortcuts.DIVIDE_ORDERS,
    questions.SIBLING_BY_HAND,
    shortcuts.BEST_BIN,
    questions.WHEN_BINS_ARE_EXACT,
    questions.SAME_TREE_OR_NOT,
]
