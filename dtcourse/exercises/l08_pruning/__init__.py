"""Lesson 08: weakest-link pruning and cross-validation."""

from dtcourse.exercises.l08_pruning import code, questions, validation

EXERCISES = [
    questions.STOPPING_EARLY,
    code.LEAVES_AND_ERRORS,
    questions.LINKS_BY_HAND,
    code.WEAKEST_LINK,
    code.PRUNE,
    code.PRUNING_SEQUENCE,
    validation.CROSS_VALIDATED_ERRORS,
    questions.WORSE_THAN_GUESSING,
    questions.ONE_SE_BY_HAND,
    questions.WHICH_IRIS_TREE,
    questions.READING_CP,
]
