"""Lesson 04: Gini curves, plateaus, ties, and the errors that a cut saves."""

from dtcourse.exercises.l04_iris_gini_curves import code, losses, questions

EXERCISES = [
    questions.THREE_SPECIES_GINI,
    code.GINI_CURVES,
    questions.PURE_SIDE,
    code.PLATEAU,
    questions.GRID_OR_CANDIDATES,
    losses.NODE_SUMMARY,
    questions.LOSS_BY_HAND,
    losses.ERRORS_SAVED,
    questions.GINI_OR_ERRORS,
    code.TIED_CUTS,
    questions.MEANING_OF_A_TIE,
]
