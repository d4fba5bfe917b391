"""Other answers to lesson 07's exercises: right ones in another style, and subtly wrong ones."""

import math

import numpy as np

from dtcourse.exercises.l07_regression_trees.growing import (
    best_regression_cut,
    grow_regression_tree,
)
from dtcourse.exercises.l07_regression_trees.scoring import split_error, squared_error


def squared_error__right_from_the_variance(y):
    return len(y) * y.var()


def squared_error__right_from_two_sums(y):
    return sum(target * target for target in y) - sum(y) ** 2 / len(y)


def squared_error__wrong_with_a_whole_mean(y):
    return np.sum((y - y.sum() // len(y)) ** 2)


def squared_error__wrong_with_repeats(y):
    return np.sum((np.unique(y) - y.mean()) ** 2)


def split_error__right_from_predictions(x, y, threshold):
    high = x > threshold
    misses = y - np.where(high, y[high].mean(), y[~high].mean())
    return misses @ misses


def split_error__right_after_sorting(x, y, threshold):
    return sum(map(squared_error, np.split(y[x.argsort()], [np.sum(x <= threshold)])))


def split_error__wrong_unless_sorted(x, y, threshold):
    return sum(map(squared_error, np.split(y, [np.sum(x <= threshold)])))


def all_cuts(X, y):
    return [
        (split_error(x, y, (low + high) / 2), j, (low + high) / 2)
        for j, x in enumerate(X.T)
        for low, high in zip(sorted(set(x)), sorted(set(x))[1:], strict=False)
    ]


def best_regression_cut__right_with_min(X, y):
    cuts = all_cuts(X, y)
    return min(cuts)[1:] if cuts else None


def best_regression_cut__right_with_running_sums(X, y):
    best, highest = None, -1
    for j in range(len(X[0])):
        rows, total = sorted(zip(X[:, j], y, strict=True)), 0
        for i in range(1, len(y)):
            total += rows[i - 1][1]
            explained = total**2 / i + (y.sum() - total) ** 2 / (len(y) - i)
            if rows[i - 1][0] < rows[i][0] and explained > highest:
                best, highest = [j, (rows[i - 1][0] + rows[i][0]) / 2], explained
    return best


def best_regression_cut__wrong_for_the_last_column(X, y):
    return best_regression_cut(X[:, :2], y)


def best_regression_cut__wrong_at_zero_gain(X, y):
    cuts = [cut for cut in all_cuts(X, y) if cut[0] < squared_error(y)]
    return min(cuts)[1:] if cuts else None


def best_regression_cut__wrong_for_a_perfect_cut(X, y):
    cuts = all_cuts(X, y)
    return min(cuts, key=lambda cut: cut[0] or np.inf)[1:] if cuts else None


def grow_regression_tree__right_counting_up(X, y, max_depth=None):
    def grow(rows, depth):
        cut = best_regression_cut__right_with_running_sums(X[rows], y[rows])
        if depth == max_depth or y[rows].min() == y[rows].max() or not cut:
            return {"prediction": sum(y[rows]) / len(rows)}
        j, t = cut
        left, right = [i for i in rows if X[i, j] <= t], [i for i in rows if X[i, j] > t]
        sides = {"left": grow(left, depth + 1), "right": grow(right, depth + 1)}
        return sides | {"column": j, "threshold": t}

    return grow(list(range(len(y))), 0)


def grow_regression_tree__wrong_for_a_limit_of_zero(X, y, max_depth=None):
    return grow_regression_tree(X, y, max_depth or None)


def grow_regression_tree__wrong_for_small_differences(X, y, max_depth=None):
    return grow_regression_tree(X, y, 0 if squared_error(y) < 1e-4 else max_depth)


def rmse__right_as_a_distance(y, predictions):
    return math.dist(y, predictions) / math.sqrt(len(y))


def rmse__right_with_a_loop(y, predictions):
    return (sum((a - b) ** 2 for a, b in zip(y, predictions, strict=True)) / len(y)) ** 0.5


def rmse__wrong_by_one_row(y, predictions):
    return math.dist(y, predictions) / math.sqrt(max(len(y) - 1, 1))


EQUIVALENT = {
    "grow_regression_tree": {
        "goes_left = X[:, column] < threshold": "a midpoint lies on none of its node's rows"
    }
}
