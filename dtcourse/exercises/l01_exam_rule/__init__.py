"""Lesson 01: a tree as `if`, as `np.where`, as nested dictionaries and as regions."""

from dtcourse.exercises.l01_exam_rule import code, questions

EXERCISES = [
    questions.STUDENTS_PER_LEAF,
    code.EXAM_RESULT,
    code.CLASS_RESULTS,
    code.PREDICT_ONE,
    code.REGION_BOUNDS,
    questions.AWKWARD_RULE,
    questions.FIVE_QUESTIONS,
    questions.TWO_READINGS,
    questions.GUESS_ACCURACY,
    code.TREE_ACCURACY,
    questions.PERFECT_SCORE,
]
