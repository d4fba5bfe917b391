"""Other answers to lesson 00's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter
from itertools import accumulate

import numpy as np


def halfway__right_by_stepping_from_low(low, high):
    return low + 0.5 * (high - low)


def halfway__right_as_a_mean(low, high):
    return np.mean([low, high])


def halfway__wrong_below_zero(low, high):
    return abs(low + high) / 2


def labels_up_to__right_with_a_list(x, labels, limit):
    return [label for value, label in zip(x, labels, strict=True) if value <= limit]


def labels_up_to__right_by_deleting(x, labels, limit):
    return np.delete(labels, np.flatnonzero(x > limit))


def labels_up_to__wrong_unless_sorted(x, labels, limit):
    return labels[: np.sum(x <= limit)]


def labels_up_to__wrong_when_none_is_kept(x, labels, limit):
    return labels[x <= max(limit, x.min())]


def commonest__right_with_a_counter(labels):
    return Counter(sorted(labels.tolist())).most_common(1)[0][0]


def commonest__right_with_masks(labels):
    return max(sorted(set(labels)), key=lambda label: np.sum(labels == label))


def commonest__wrong_in_a_tie(labels):
    classes, counts = np.unique(labels, return_counts=True)
    return classes[counts == counts.max()][-1]


def commonest__wrong_without_a_majority(labels):
    return np.sort(labels)[(len(labels) - 1) // 2]


def commonest__wrong_by_sorting_numbers_as_text(labels):
    return max(sorted(labels.tolist(), key=str), key=labels.tolist().count)


def labels_in_order__right_by_sorting_pairs(x, labels):
    return [label for _, label in sorted(zip(x, labels, strict=True))]


def labels_in_order__right_with_masks(x, labels):
    return np.concatenate([labels[x == value] for value in np.unique(x)])


def labels_in_order__wrong_by_using_ranks(x, labels):
    return labels[np.argsort(np.argsort(x))]


def labels_in_order__wrong_below_zero(x, labels):
    return labels[np.argsort(abs(x))]


def count_so_far__right_with_masks(x, labels, wanted):
    return [np.sum((x <= value) & (labels == wanted)) for value in sorted(x)]


def count_so_far__right_without_numpy(x, labels, wanted):
    rows = sorted(zip(x, labels, strict=True))
    return list(accumulate(int(label == wanted) for _, label in rows))


def count_so_far__wrong_for_an_absent_label(x, labels, wanted):
    classes, codes = np.unique(labels, return_inverse=True)
    return np.cumsum(codes[np.argsort(x)] == np.argmax(classes == wanted))


EQUIVALENT = {}
