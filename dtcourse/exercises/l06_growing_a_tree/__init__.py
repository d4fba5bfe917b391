"""Lesson 06: leaves, stumps, recursion, and a classifier of the learner's own."""

from dtcourse.exercises.l06_growing_a_tree import growing, questions, using

EXERCISES = [
    growing.MAKE_LEAF,
    growing.GROW_STUMP,
    questions.SECOND_CUT,
    growing.DEPTH_OF,
    growing.GROW_TREE,
    questions.NO_GAIN,
    using.PREDICT_ROWS,
    using.MY_TREE,
    questions.HELD_OUT,
    questions.ONE_LEVEL_MORE,
    questions.WHICH_CHANGE,
    questions.PERFECT_SCORE,
]
