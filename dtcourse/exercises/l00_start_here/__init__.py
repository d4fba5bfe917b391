"""Lesson 00: a first check, and the four pieces of NumPy that the course leans on."""

from dtcourse.exercises.l00_start_here import code, questions

EXERCISES = [
    code.HALFWAY,
    questions.EDITED_CELL,
    questions.SHORT_FLIPPERS,
    code.LABELS_UP_TO,
    questions.MEAN_OF_A_MASK,
    code.COMMONEST,
    questions.READING_ARGSORT,
    code.LABELS_IN_ORDER,
    questions.SORTING_APART,
    code.COUNT_SO_FAR,
]
