"""Lesson 05: entropy, information gain, a step of ID3, and gain ratio."""

from dtcourse.exercises.l05_weather_information_gain import code, questions

EXERCISES = [
    questions.ENTROPY_BY_HAND,
    code.ENTROPY,
    questions.INFORMATION_BY_HAND,
    code.INFORMATION_GAIN,
    questions.A_MORE_MIXED_BRANCH,
    code.MOST_INFORMATIVE,
    questions.SWAPPED_COUNTS,
    code.ID3_STEP,
    questions.CHANGE_OF_BASE,
    code.GAIN_RATIO,
    questions.WHY_NOT_THE_DAY,
]
