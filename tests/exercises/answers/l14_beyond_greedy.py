"""Other answers to lesson 14's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter
from itertools import pairwise

import numpy as np

from dtcourse.explorers.lookahead import exact_errors
from dtcourse.trees import TreeClassifier, as_dict, impurity


def every_cut__right_with_sets(X):
    return [[j, (a + b) / 2] for j, x in enumerate(X.T) for a, b in pairwise(sorted(set(x)))]


def every_cut__wrong_with_whole_numbers(X):
    return [(j, X.dtype.type(t)) for j, t in every_cut__right_with_sets(X)]


def wrong(y):
    return len(y) - max(Counter(y.tolist()).values())


def splits(X):
    """Each cut, at a value of its column and last cut first, with the rows that go left."""
    return [(j, t, x <= t) for j, x in enumerate(X.T) for t in np.unique(x)[:-1]][::-1]


def fewest_errors__right_with_bit_sets(X, y, depth):
    return exact_errors(X, y, depth)


def fewest_errors__right_in_one_minimum(X, y, depth):
    below = fewest_errors__right_in_one_minimum
    cuts = splits(X) if depth and wrong(y) else []
    totals = [sum(below(X[s], y[s], depth - 1) for s in (left, ~left)) for *_, left in cuts]
    return min([wrong(y), *totals])


def fewest_errors__wrong_by_being_greedy(X, y, depth):
    return np.sum(TreeClassifier(max_depth=depth).fit(X, y).predict(X) != y)


def fewest_errors__wrong_beyond_two_classes(X, y, depth):
    return exact_errors(X, y == y[0], depth)


def fewest_errors__wrong_beyond_depth_two(X, y, depth):
    return exact_errors(X, y, min(depth, 2))


def remembered_errors__right_with_shortcuts(X, y, rows, depth, memo):
    if not (errors := wrong(y[list(rows)])):
        return 0
    if (rows, depth) not in memo:
        memo[rows, depth] = errors
        for *_, left in splits(X[list(rows)]) if depth else []:
            sides = [tuple(np.compress(side, rows)) for side in (left, ~left)]
            below = remembered_errors__right_with_shortcuts
            total = sum(below(X, y, side, depth - 1, memo) for side in sides)
            memo[rows, depth] = min(memo[rows, depth], total)
    return memo[rows, depth]


def remembered_errors__wrong_on_part_of_the_table(X, y, rows, depth, memo):
    every = tuple(range(len(y)))
    errors = remembered_errors__right_with_shortcuts(X, y, every, depth, memo)
    return memo.setdefault((rows, depth), errors)


def remembered_errors__wrong_with_an_empty_memo(X, y, rows, depth, memo):
    return remembered_errors__right_with_shortcuts(X, y, rows, depth, memo or {})


def cheapest(X, y, depth, alpha):
    """Ties go to the last cut and the larger tree, unlike the lesson's answer."""
    options = []
    for j, t, left in splits(X) if depth else []:
        (a, one), (b, other) = (cheapest(X[s], y[s], depth - 1, alpha) for s in (left, ~left))
        options.append((a + b, {"column": j, "threshold": t, "left": one, "right": other}))
    options.append((wrong(y) + alpha, {"prediction": Counter(y).most_common(1)[0][0]}))
    return min(options, key=lambda option: option[0])


def optimal_tree__right_with_other_ties(X, y, depth, alpha):
    return cheapest(X, y, depth, alpha)[1]


def optimal_tree__wrong_by_pruning_a_greedy_tree(X, y, depth, alpha):
    model = TreeClassifier(max_depth=depth, ccp_alpha=alpha / len(y), ccp_cost="errors")
    return as_dict(model.fit(X, y))


def optimal_tree__wrong_with_error_rates(X, y, depth, alpha):
    return cheapest(X, y, depth, alpha * len(y))[1]


def optimal_tree__wrong_by_a_level(X, y, depth, alpha):
    return cheapest(X, y, depth + 1, alpha)[1]


def lowest(score, X, y, directions):
    cuts = splits(X @ directions.T)
    j, threshold, _ = min(cuts, key=lambda cut: score(y[cut[2]]) + score(y[~cut[2]]))
    return directions[j].tolist(), threshold


def best_oblique_cut__right_with_other_ties(X, y, directions):
    return lowest(wrong, X, y, directions)


def best_oblique_cut__wrong_with_error_rates(X, y, directions):
    return lowest(lambda side: wrong(side) / len(side), X, y, directions)


def best_oblique_cut__wrong_by_gini(X, y, directions):
    return lowest(lambda side: len(side) * impurity(side), X, y, directions)


def best_oblique_cut__wrong_without_the_last_direction(X, y, directions):
    return lowest(wrong, X, y, directions[:-1])


NO_ROW_THERE = "No row lies at a midpoint."
SIDES_SWAP = "No row lies at a midpoint, so the two sides only change places in a sum."
EQUIVALENT = {
    "fewest_errors": {
        "left = X[:, column] < threshold": NO_ROW_THERE,
        "left = X[:, column] >= threshold": SIDES_SWAP,
    },
    "remembered_errors": {
        "left = X[here, column] < threshold": NO_ROW_THERE,
        "left = X[here, column] >= threshold": SIDES_SWAP,
    },
    "optimal_tree": {
        "goes_left = X[:, column] < threshold": NO_ROW_THERE,
        "if left_cost + right_cost <= cost:": "It picks another tree of the same cost.",
    },
    "best_oblique_cut": {
        "left = Z[:, cut[0]] < cut[1]": NO_ROW_THERE,
        "left = Z[:, cut[0]] >= cut[1]": SIDES_SWAP,
        "return fewest_errors(Z[left], y[left], 0) + fewest_errors(Z[left], y[~left], 0)": (
            "At depth 0 only the labels are read."
        ),
    },
}
