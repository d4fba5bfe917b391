"""Lesson 14: optimal trees by dynamic programming, and oblique cuts."""

from dtcourse.exercises.l14_beyond_greedy import oblique, optimal, questions, search

EXERCISES = [
    questions.WHY_GREEDY_MISSES,
    questions.LOOKAHEAD_BY_HAND,
    search.EVERY_CUT,
    search.FEWEST_ERRORS,
    search.REMEMBERED_ERRORS,
    questions.SAME_SUBPROBLEM,
    optimal.OPTIMAL_TREE,
    questions.WHAT_OPTIMAL_PROMISES,
    questions.OBLIQUE_BY_HAND,
    oblique.BEST_OBLIQUE_CUT,
    questions.SEARCH_OR_SLANT,
]
