"""Lesson 15: the method of an honest study. No check depends on the learner's choice of table."""

from dtcourse.exercises.l15_capstone import code, questions

EXERCISES = [
    questions.SPOT_THE_LEAK,
    code.DEAL_FOLDS,
    code.BASELINE_LOSSES,
    code.LOSSES_BY_FOLD,
    code.MEAN_AND_MARGIN,
    questions.WHAT_TO_REPORT,
    code.CHOOSE_THEN_TEST,
    questions.A_SECOND_LOOK,
    questions.WHAT_IMPORTANCE_SAYS,
    questions.REPORT,
]
