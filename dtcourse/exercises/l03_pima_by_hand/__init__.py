"""Lesson 03: tables of counts, gain, and the boxes that scikit-learn draws."""

from dtcourse.exercises.l03_pima_by_hand import by_hand, code, questions

EXERCISES = [
    code.COUNT_TABLE,
    by_hand.GAIN_FROM_COUNTS,
    code.GINI_GAIN,
    questions.CUT_WITHOUT_GAIN,
    by_hand.BEST_DBP_CUT,
    code.CANDIDATE_GAINS,
    by_hand.SECOND_PIMA_CUT,
    code.THRESHOLD_GAP,
    questions.PATIENT_IN_THE_GAP,
    questions.GINI_IN_THE_BOX,
    code.NODE_BOX,
    questions.SEVEN_OUT_OF_SEVEN,
]
