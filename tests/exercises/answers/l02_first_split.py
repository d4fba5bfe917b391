"""Other answers to lesson 02's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter
from itertools import pairwise

import numpy as np

from dtcourse.exercises.l02_first_split.code import best_split, gini, thresholds, weighted_gini


def gini__right_with_a_counter(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in Counter(list(labels)).values())


def gini__right_by_pairs(labels):
    return np.mean(labels[:, None] != labels)


def gini__right_by_taking_away(labels):
    left_over = 1
    for label in dict.fromkeys(labels.tolist()):
        left_over -= np.mean(labels == label) ** 2
    return left_over


def gini__wrong_beyond_two_classes(labels):
    share = np.mean(labels == labels[0])
    return 2 * share * (1 - share)


def gini__wrong_without_putting_back(labels):
    return np.sum(labels[:, None] != labels) / max(1, len(labels) * (len(labels) - 1))


def gini__wrong_by_rounding(labels):
    return round(gini(labels), 4)


def weighted_gini__right_with_an_average(left, right):
    return np.average([gini(left), gini(right)], weights=[left.size, right.size])


def weighted_gini__right_with_one_weight(left, right):
    weight = len(left) / (len(left) + len(right))
    return weight * gini__right_by_taking_away(left) + (1 - weight) * gini__right_by_pairs(right)


def weighted_gini__wrong_by_pooling(left, right):
    return gini(np.concatenate([left, right]))


def weighted_gini__wrong_for_classes_only_on_the_right(left, right):
    sides = left, right
    mixed = [1 - sum(np.mean(side == label) ** 2 for label in set(left)) for side in sides]
    return np.average(mixed, weights=[len(side) for side in sides])


def thresholds__right_as_a_list(x):
    return [(low + high) / 2 for low, high in pairwise(sorted(set(x)))]


def thresholds__right_by_differences(x):
    values = np.sort(x)
    gaps = np.diff(values)
    return (values[:-1] + gaps / 2)[gaps > 0]


def thresholds__wrong_for_small_gaps(x):
    return np.round(thresholds(x), 3)


def thresholds__wrong_for_one_value(x):
    return thresholds(x) if len(set(x)) > 1 else x[:1]


def thresholds__wrong_by_sorting_in_place(x):
    x.sort()
    return thresholds(x)


def scored_cuts(X, y, score=weighted_gini):
    return [(score(y[x <= t], y[x > t]), j, t) for j, x in enumerate(X.T) for t in thresholds(x)]


def best_split__right_with_min(X, y):
    cuts = scored_cuts(X, y)
    return min(cuts)[1:] if cuts else None


def best_split__right_with_other_rounding(X, y):
    cuts = scored_cuts(X, y, weighted_gini__right_with_one_weight)
    return list(min(cuts)[1:]) if cuts else None


def best_split__right_by_gain_in_a_sorted_scan(X, y):
    best, most, mixed = None, -1, gini__right_by_taking_away
    for j in range(X.shape[1]):
        order = np.argsort(X[:, j])
        x, z, n = X[order, j], y[order], len(y)
        for i in range(1, n):
            gain = mixed(z) - i / n * mixed(z[:i]) - (n - i) / n * mixed(z[i:])
            if x[i - 1] < x[i] and gain > most:
                best, most = (j, (x[i - 1] + x[i]) / 2), gain
    return best


def best_split__wrong_by_lowest_threshold_before_first_column(X, y):
    cuts = scored_cuts(X, y)
    return min(cuts, key=lambda cut: (cut[0], cut[2]))[1:] if cuts else None


def best_split__wrong_by_highest_threshold(X, y):
    cuts = scored_cuts(X, y)
    if gini(y) == 0 or not cuts:
        return best_split(X, y)
    return min(cuts, key=lambda cut: (cut[0], cut[1], -cut[2]))[1:]


def best_split__wrong_by_last_column(X, y):
    cuts = scored_cuts(X, y)
    return min(cuts, key=lambda cut: (cut[0], -cut[1]))[1:] if cuts else None


def best_split__wrong_beyond_two_columns(X, y):
    return best_split(X[:, :2], y)


def best_split__wrong_beyond_two_classes(X, y):
    return best_split(X, y == y[0])


def best_split__wrong_where_no_cut_exists(X, y):
    return best_split(X, y) or (None, None)


def best_split__wrong_by_the_label_change_shortcut(X, y):
    def labels_change(j, t):
        order = np.argsort(X[:, j], kind="stable")
        i = np.sum(X[:, j] <= t)
        return y[order[i - 1]] != y[order[i]]

    cuts = [cut for cut in scored_cuts(X, y) if labels_change(*cut[1:])]
    return min(cuts)[1:] if cuts else best_split(X, y)


ON_NO_VALUE = "A midpoint equals no value of the column."
EQUIVALENT = {
    "best_split": {
        "score = weighted_gini(y[x < threshold], y[x > threshold])": ON_NO_VALUE,
        "score = weighted_gini(y[x <= threshold], y[x >= threshold])": ON_NO_VALUE,
        "if score <= lowest - 1e-12:": "No two scores differ by exactly the allowance for noise.",
    }
}
