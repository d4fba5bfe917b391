"""Other answers to lesson 10's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter
from heapq import merge
from itertools import pairwise

import numpy as np


def running_counts__right_with_a_loop(codes, n_classes):
    counts, table = [0] * n_classes, []
    for code in codes:
        counts[code] += 1
        table.append(counts.copy())
    return table


def running_counts__right_with_an_identity(codes, n_classes):
    return np.eye(n_classes)[codes].cumsum(axis=0)


def running_counts__wrong_when_the_last_class_is_absent(codes, n_classes):
    return np.eye(codes.max() + 1)[codes].cumsum(axis=0)


def score(left, right):
    sides = [[float(count) for count in side] for side in (left, right)]
    return sum(c * (1 - c / sum(side)) for side in sides for c in side) / sum(map(sum, sides))


def gini_from_counts__right_with_a_loop(left, total):
    return [score(line, total - line) for line in left]


def gini_from_counts__right_with_shares(left, total):
    sides = np.stack([left, total - left])
    sizes = sides.sum(axis=2)
    return (sizes * (1 - ((sides / sizes[..., None]) ** 2).sum(axis=2))).sum(axis=0) / sum(total)


def gini_from_counts__wrong_beyond_two_classes(left, total):
    sides = left, total - left
    return sum(2 * s[:, 0] * (1 - s[:, 0] / s.sum(axis=1)) for s in sides) / total.sum()


def gini_from_counts__wrong_unless_every_row_has_a_line(left, total):
    n, n_left = total.sum(), np.arange(1, len(left) + 1)
    return 1 - ((left**2).sum(1) / n_left + ((total - left) ** 2).sum(1) / (n - n_left)) / n


def first_best(found):
    return min(found, key=lambda pair: (round(pair[1], 9), pair[0]), default=None)


def walk(rows, n_classes):
    left, right, found = Counter(), Counter(code for _, code in rows), []
    for (value, code), (following, _) in pairwise(rows):
        left.update([code])
        right[code] -= 1
        if value < following:
            found.append(((value + following) / 2, score(left.values(), right.values())))
    return first_best(found)


def sweep__right_in_plain_python(x, codes, n_classes):
    return walk(sorted(zip(x.tolist(), codes.tolist(), strict=True)), n_classes)


def merge_sort(rows):
    half = len(rows) // 2
    return list(merge(merge_sort(rows[:half]), merge_sort(rows[half:]))) if half else rows


def sweep__right_with_its_own_sort(x, codes, n_classes):
    return walk(merge_sort(list(zip(x, codes, strict=True))), n_classes)


def sweep__right_with_a_loop_over_arrays(x, codes, n_classes):
    x, codes = np.asarray(x, dtype=float), np.array(codes)
    order, total = x.argsort(), np.bincount(codes, minlength=n_classes)
    left, found = np.zeros(n_classes, dtype=np.int64), []
    for i in range(len(x) - 1):
        left[codes[order[i]]] += 1
        if x[order[i]] != x[order[i + 1]]:
            gini = gini_from_counts__right_with_shares(np.array([left]), total)[0]
            found.append((np.mean(x[order[i : i + 2]]), gini))
    return first_best(found)


def sweep__right_with_a_search_for_each_threshold(x, codes, n_classes):
    ascending, counts = np.sort(x), np.eye(n_classes)[codes[np.argsort(x)]].cumsum(axis=0)
    found = {}
    for low, high in pairwise(np.unique(x)):
        left = counts[np.searchsorted(ascending, high) - 1]
        found[(low + high) / 2] = score(left, counts[-1] - left)
    return first_best(found.items())


def sweep__right_with_a_line_for_each_value(x, codes, n_classes):
    values, which = np.unique(x, return_inverse=True)
    if x.min() in {x.max()}:
        return None
    table = np.zeros((len(values), n_classes))
    np.add.at(table, (which, codes), 1)
    scores = gini_from_counts__right_with_shares(table.cumsum(axis=0)[:-1], table.sum(axis=0))
    best = np.argmin(scores.round(9))
    return values[best : best + 2].mean(), scores[best]


def recount(x, sides):
    """`sides(t)` gives the two sides' counts."""
    cuts = [(low + high) / 2 for low, high in pairwise(sorted(set(x)))]
    return first_best([(t, score(*sides(t))) for t in cuts])


def sweep__wrong_quadratic_with_masks(x, codes, n_classes):
    x, codes = np.asarray(x), np.asarray(codes)
    return recount(x, lambda t: (np.bincount(codes[x <= t]), np.bincount(codes[x > t])))


def sweep__wrong_quadratic_in_plain_python(x, codes, n_classes):
    rows = list(zip(x.tolist(), codes.tolist(), strict=True))

    def sides(t):
        counts = [[0] * n_classes, [0] * n_classes]
        for value, code in rows:
            counts[value > t][code] += 1
        return counts

    return recount(x.tolist(), sides)


def by_slices(x, labels, count):
    """Sorts once, but counts `labels[:i]` afresh."""
    ascending, total = np.sort(x), count(labels)

    def sides(t):
        left = count(labels[: np.searchsorted(ascending, t)])
        return left, [a - b for a, b in zip(total, left, strict=True)]

    return recount(x, sides)


def sweep__wrong_quadratic_with_slices(x, codes, n_classes):
    return by_slices(x, np.eye(n_classes)[codes[x.argsort()]], lambda some: some.sum(axis=0))


def sweep__wrong_quadratic_with_list_count(x, codes, n_classes):
    labels = codes[x.argsort()].tolist()
    return by_slices(x, labels, lambda some: [some.count(k) for k in range(n_classes)])


def sweep__wrong_quadratic_with_a_counter(x, codes, n_classes):
    def count(some):
        counter = Counter(some)
        return [counter[k] for k in range(n_classes)]

    return by_slices(x, list(codes[x.argsort()]), count)


def sweep__wrong_quadratic_with_bincount_of_a_list(x, codes, n_classes):
    labels = codes[x.argsort()].tolist()
    return by_slices(x, labels, lambda some: np.bincount(some, minlength=n_classes))


def sweep__wrong_quadratic_with_no_loop(x, codes, n_classes):
    values = np.unique(x)
    cuts, ones = (values[:-1] + values[1:]) / 2, np.eye(n_classes)[codes]
    scores = gini_from_counts__right_with_shares((x <= cuts[:, None]) @ ones, ones.sum(axis=0))
    return first_best(zip(cuts, scores, strict=True))


def sweep__wrong_quadratic_with_a_total_for_each_threshold(x, codes, n_classes):
    ascending, counts = np.sort(x), np.eye(n_classes)[codes[np.argsort(x)]].cumsum(axis=0)

    def sides(t):
        left = counts[np.searchsorted(ascending, t) - 1]
        return left, np.bincount(codes, minlength=n_classes) - left

    return recount(x, sides)


def sweep__wrong_at_a_tie(x, codes, n_classes):
    found = sweep__right_in_plain_python(-x, codes, n_classes)
    return found and (-found[0], found[1])


def divide_orders__right_with_lists(orders, goes_left):
    return [[[r for r in line if goes_left[r] == side] for line in orders] for side in (1, 0)]


def divide_orders__right_with_one_mask(orders, goes_left):
    mask = goes_left[orders]
    return orders[mask].reshape(len(orders), -1), orders[~mask].reshape(len(orders), -1)


def divide_orders__wrong_after_the_first_column(orders, goes_left):
    mask = goes_left[orders[0]]
    return orders[:, mask], orders[:, ~mask]


def best_bin__right_by_trying_each(bins, codes, n_classes):
    sides = {b: (codes[bins <= b], codes[bins > b]) for b in range(bins.min(), bins.max())}
    return first_best([(b, score(*map(np.bincount, pair))) for b, pair in sides.items()])


def best_bin__right_with_one_bincount(bins, codes, n_classes):
    cells = np.bincount(bins * n_classes + codes, minlength=(bins.max() + 1) * n_classes)
    counts = cells.reshape(-1, n_classes).cumsum(axis=0)
    scores = gini_from_counts__right_with_shares(counts, counts[-1])
    return None if np.isnan(scores).all() else (np.nanargmin(scores), np.nanmin(scores))


def best_bin__wrong_across_empty_bins(bins, codes, n_classes):
    found = sweep__right_in_plain_python(bins, codes, n_classes)
    return found and (int(found[0]), found[1])


EQUIVALENT = {
    "best_bin": {
        "histogram = np.zeros((bins.max() + 2, n_classes), int)": "An empty last bin adds nothing.",
        "np.add.at(histogram, (bins, codes), 2)": "Doubling every count changes no share.",
    }
}
