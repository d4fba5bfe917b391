"""Other answers to lesson 04's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np


def exact_gini(labels):
    return 1 - sum(Fraction(n, len(labels)) ** 2 for n in Counter(labels.tolist()).values())


def exact_point(x, y, t):
    left, right = y[x <= t], y[x > t]
    a, b = exact_gini(left), exact_gini(right)
    return t, a, b, (len(left) * a + len(right) * b) / len(y)


def exact_scores(X, y):
    return [
        (exact_point(X[:, j], y, (a + b) / 2)[3], j, (a + b) / 2)
        for j in range(X.shape[1])
        for a, b in pairwise(sorted(set(X[:, j].tolist())))
    ]


def wrong_rows(labels):
    return len(labels) - Counter(labels.tolist()).most_common(1)[0][1]


def gini_curves__right_as_an_array(x, y, grid):
    return np.array([exact_point(x, y, t) for t in grid if min(x) <= t < max(x)], float)


def gini_curves__right_with_running_counts(x, y, grid):
    running = (y[np.argsort(x), None] == np.unique(y)).cumsum(axis=0)
    points = []
    for t, n in zip(grid, np.searchsorted(np.sort(x), grid, "right"), strict=True):
        if 0 < n < len(x):
            sides = running[n - 1], running[-1] - running[n - 1]
            a, b = (1 - (side @ side) / side.sum() ** 2 for side in sides)
            points.append([t, a, b, b + (a - b) * n / len(x)])
    return points


def gini_curves__wrong_at_the_smallest_value(x, y, grid):
    return np.array([exact_point(x, y, t) for t in grid if min(x) < t < max(x)], float)


def gini_curves__wrong_beyond_two_classes(x, y, grid):
    return gini_curves__right_as_an_array(x, y == y[0], grid)


def plateau__right_by_searching(x, threshold):
    values = np.unique(x)
    i = np.searchsorted(values, threshold, "right")
    return values[i - 1 : i + 1]


def plateau__right_with_a_loop(x, threshold):
    return next((a, b) for a, b in pairwise(sorted(x)) if a <= threshold < b)


def plateau__wrong_with_the_two_nearest_values(x, threshold):
    return sorted(sorted(set(x.tolist()), key=lambda value: abs(value - threshold))[:2])


def plateau__wrong_for_negative_values(x, threshold):
    return max([0, *x[x <= threshold]]), min(x[x > threshold])


def node_summary__right_with_a_counter(labels, classes):
    counts, n = Counter(labels.tolist()), len(labels)
    best = max(classes.tolist(), key=lambda each: counts[each])
    return [n, n - counts[best], best, [counts[each] / n for each in classes.tolist()]]


def node_summary__right_by_broadcasting(labels, classes):
    shares = (labels[:, None] == classes).mean(axis=0)
    best = classes[np.argmax(shares)]
    return labels.size, np.sum(labels != best), best, shares


def node_summary__wrong_with_the_first_label_seen_at_a_tie(labels, classes):
    n, loss, _, shares = node_summary__right_with_a_counter(labels, classes)
    return n, loss, Counter(labels.tolist()).most_common(1)[0][0], shares


def errors_saved__right_with_a_counter(x, y, threshold):
    return wrong_rows(y) - wrong_rows(y[x <= threshold]) - wrong_rows(y[x > threshold])


def errors_saved__right_by_counting_right_rows(x, y, threshold):
    is_class, left = y[:, None] == np.unique(y), x <= threshold
    return is_class[left].sum(0).max() + is_class[~left].sum(0).max() - is_class.sum(0).max()


def errors_saved__wrong_on_the_threshold(x, y, threshold):
    sides = y[x < threshold], y[x >= threshold]
    return wrong_rows(y) - sum(wrong_rows(side) for side in sides if len(side))


def errors_saved__wrong_beyond_two_classes(x, y, threshold):
    return errors_saved__right_with_a_counter(x, y == min(y.tolist()), threshold)


def tied_cuts__right_with_fractions(X, y):
    scores = exact_scores(X, y)
    return [[j, t] for score, j, t in scores if score == min(scores)[0]]


def tied_cuts__right_as_an_array(X, y):
    scores = np.array(exact_scores(X, y), float)
    return scores[scores[:, 0] - scores[:, 0].min() < 1e-9, 1:]


def tied_cuts__wrong_with_one_cut_a_column(X, y):
    return list(dict(tied_cuts__right_with_fractions(X, y)).items())


def tied_cuts__wrong_without_the_last_column(X, y):
    return tied_cuts__right_with_fractions(X[:, : max(X.shape[1] - 1, 2)], y)


EQUIVALENT = {
    "errors_saved": {"classes = np.sort(y)": "Listing a class twice changes no largest count."},
    "tied_cuts": {
        "return [cut for cut, score in scores.items() if score < lowest + 1e-09]": (
            "No two scores of so few rows differ by exactly 1e-9."
        )
    },
}
