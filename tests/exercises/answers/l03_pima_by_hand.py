"""Other answers to lesson 03's exercises: right ones in another style, and subtly wrong ones."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise

import numpy as np

from dtcourse.exercises.l03_pima_by_hand.code import (
    candidate_gains,
    count_table,
    gini_gain,
    node_box,
    threshold_gap,
)


def count_table__right_with_tally_marks(x, y, threshold):
    classes = sorted(set(y))
    table = np.zeros((2, len(classes)))
    for value, label in zip(x, y, strict=True):
        table[int(value > threshold), classes.index(label)] += 1
    return table


def count_table__right_as_lists(x, y, threshold):
    seen = Counter(zip(x <= threshold, y, strict=True))
    return [[seen[goes_left, k] for k in sorted(set(y))] for goes_left in (True, False)]


def count_table__wrong_for_an_empty_side(x, y, threshold):
    table = count_table(x, y, threshold)
    return table[table.any(axis=1)]


def count_table__wrong_beyond_two_classes(x, y, threshold):
    return count_table(x, y != np.unique(y)[0], threshold)


def count_table__wrong_for_fractions(x, y, threshold):
    return count_table(x, y, int(threshold))


def gini_gain__right_without_the_ones(table):
    n, sizes = table.sum(), table.sum(axis=1)
    return ((table**2).sum(axis=1) / sizes).sum() / n - ((table.sum(axis=0) / n) ** 2).sum()


def gini_gain__right_by_the_distance_between_the_sides(table):
    n_left, n_right = table.sum(axis=1)
    distance = np.sum((table[0] / n_left - table[1] / n_right) ** 2)
    return n_left * n_right / (n_left + n_right) ** 2 * distance


def gini_gain__wrong_beyond_two_classes(table):
    return gini_gain(np.column_stack([table[:, 0], table[:, 1:].sum(axis=1)]))


def gini_gain__wrong_by_rounding(table):
    return round(gini_gain(table), 3)


def candidate_gains__right_with_a_loop(x, y):
    lines = []
    for low, high in pairwise(sorted(set(x))):
        lines.append([low + (high - low) / 2, gini_gain(count_table(x, y, low))])
    return lines


def candidate_gains__right_as_an_array(x, y):
    return np.array(candidate_gains__right_with_a_loop(x, y))


def candidate_gains__wrong_by_dropping_zero_gain(x, y):
    return [(t, gain) for t, gain in candidate_gains(x, y) if gain > 0]


def candidate_gains__wrong_by_ordering_on_gain(x, y):
    return sorted(candidate_gains(x, y), key=lambda pair: -pair[1])


def threshold_gap__right_by_bisection(x, threshold):
    values = sorted(x)
    i = bisect_right(values, threshold)
    return values[i - 1 : i + 1]


def threshold_gap__wrong_by_the_two_nearest(x, threshold):
    return sorted(sorted(set(x), key=lambda value: abs(value - threshold))[:2])


def threshold_gap__wrong_below_zero(x, threshold):
    low, high = threshold_gap(x, threshold)
    return max(low, 0), high


def node_box__right_with_lists(labels, classes):
    value = [list(labels).count(k) for k in classes]
    gini = sum(count * (len(labels) - count) for count in value) / len(labels) ** 2
    winner = classes.tolist()[value.index(max(value))]
    return {"class": winner, "value": np.array(value), "samples": sum(value), "gini": gini}


def node_box__wrong_by_giving_a_tie_to_the_first_seen(labels, classes):
    return node_box(labels, classes) | {"class": Counter(labels).most_common(1)[0][0]}


def candidate_gains__wrong_at_a_sole_candidate_of_0(x, y):
    pairs = candidate_gains(x, y)
    return pairs if any(threshold for threshold, _ in pairs) else []


def node_box__wrong_by_error_rate(labels, classes):
    box = node_box(labels, classes)
    return box | {"gini": 1 - max(box["value"]) / len(labels)}


CANCELS = "The weights add up to 1, so a constant in every impurity cancels in the gain."
EQUIVALENT = {
    "gini_gain": {
        "return float(0 - np.sum((counts / counts.sum()) ** 2))": CANCELS,
        "return float(2 - np.sum((counts / counts.sum()) ** 2))": CANCELS,
    }
}
