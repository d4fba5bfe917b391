"""Lesson 13: Shapley values, two measures of importance, and calibration."""

from dtcourse.exercises.l13_explaining_predictions import (
    calibration,
    importance,
    questions,
    shapley,
)

EXERCISES = [
    shapley.COALITION_WORTHS,
    questions.SHAPLEY_BY_HAND,
    shapley.SHAPLEY_VALUES,
    questions.READING_A_SHAPLEY_VALUE,
    questions.IMPORTANCE_BY_HAND,
    importance.COLUMN_IMPORTANCE,
    importance.SHUFFLE_IMPORTANCE,
    questions.TWIN_COLUMNS,
    questions.TICKET_NUMBER,
    calibration.RELIABILITY,
    questions.CALIBRATED_BUT_USELESS,
]
