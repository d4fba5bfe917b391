"""Lesson 12: AdaBoost's weights, and gradient boosting for squared error and log loss."""

from dtcourse.exercises.l12_boosting import gradients, questions, weights

EXERCISES = [
    questions.ROUND_BY_HAND,
    weights.REWEIGHT,
    questions.SAME_STUMP_AGAIN,
    weights.ADABOOST,
    gradients.BOOST_SQUARED_ERROR,
    gradients.STAGED_SCORES,
    questions.STUMPS_ON_XOR,
    questions.WHEN_TO_STOP,
    questions.ABSOLUTE_LOSS,
    questions.NEWTON_BY_HAND,
    gradients.BOOST_LOG_LOSS,
]
