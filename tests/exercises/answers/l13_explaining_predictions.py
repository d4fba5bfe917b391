"""Other answers to lesson 13's exercises: right ones in another style, and subtly wrong ones."""

from itertools import permutations, product
from math import comb

import numpy as np

from dtcourse.trees import predict_nested


def follow(tree, row):
    while "prediction" not in tree:
        tree = tree["left" if row[tree["column"]] <= tree["threshold"] else "right"]
    return tree["prediction"]


def coalition_worths__right_with_masks(tree, row, background):
    return {
        tuple(np.flatnonzero(mask)): np.mean(
            [follow(tree, mixed) for mixed in np.where(mask, row, background)]
        )
        for mask in product([True, False], repeat=len(row))
    }


def coalition_worths__wrong_by_selecting_matching_rows(tree, row, background):
    worths = {}
    for known in coalition_worths__right_with_masks(tree, row, background):
        alike = [each for each in background if all(each[j] == row[j] for j in known)]
        worths[known] = predict_nested(tree, alike or [row]).mean()
    return worths


def coalition_worths__wrong_with_repeated_rows(tree, row, background):
    return coalition_worths__right_with_masks(tree, row, np.unique(background, axis=0))


def shapley_values__right_over_all_orders(worths, n_columns):
    orders, totals = list(permutations(range(n_columns))), [0] * n_columns
    for order in orders:
        for i, j in enumerate(order):
            totals[j] += worths[tuple(sorted(order[: i + 1]))] - worths[tuple(sorted(order[:i]))]
    return [total / len(orders) for total in totals]


def shapley_values__right_by_leaving(worths, n_columns):
    return [
        sum(
            (worth - worths[tuple(k for k in known if k != j)])
            / (n_columns * comb(n_columns - 1, len(known) - 1))
            for known, worth in worths.items()
            if j in known
        )
        for j in range(n_columns)
    ]


def shapley_values__wrong_beyond_two_columns(worths, n_columns):
    every = tuple(range(n_columns))
    return [
        (worths[(j,)] - worths[()] + worths[every] - worths[every[:j] + every[j + 1 :]]) / 2
        for j in every
    ]


def shapley_values__wrong_without_signs(worths, n_columns):
    return np.abs(shapley_values__right_by_leaving(worths, n_columns))


def falls_between_means(tree, X, y, goes_left=np.less_equal):
    falls, waiting = [0.0] * X.shape[1], [(tree, np.ones(len(y), bool))]
    while waiting:
        node, here = waiting.pop()
        if "prediction" not in node:
            left = goes_left(X[:, node["column"]], node["threshold"])
            for name, side in [("left", here & left), ("right", here & ~left)]:
                falls[node["column"]] += side.sum() * (y[side].mean() - y[here].mean()) ** 2
                waiting.append((node[name], side))
    return [fall / sum(falls) for fall in falls]


def column_importance__right_from_the_means(tree, X, y):
    return falls_between_means(tree, X, y)


def column_importance__wrong_at_a_threshold(tree, X, y):
    return falls_between_means(tree, X, y, np.less)


def column_importance__wrong_without_unused_columns(tree, X, y):
    return [share for share in falls_between_means(tree, X, y) if share]


def mse(predictions, y):
    return ((predictions - y) ** 2).mean(axis=-1)


def shuffle_importance__right_in_place_on_a_copy(predict, X, y, column, n_repeats, rng):
    copy, total = X.copy(), 0
    for _ in range(n_repeats):
        rng.shuffle(copy[:, column])
        total += mse(predict(copy), y) - mse(predict(X), y)
    return total / n_repeats


def shuffle_importance__right_in_one_tall_table(predict, X, y, column, n_repeats, rng):
    tall = np.tile(X, (n_repeats, 1))
    tall[:, column] = X[rng.random((n_repeats, len(X))).argsort().ravel(), column]
    return mse(predict(tall).reshape(n_repeats, -1), y).mean() - mse(predict(X), y)


def shuffle_importance__right_a_row_at_a_time(predict, X, y, column, n_repeats, rng):
    errors = []
    for _ in range(n_repeats):
        values = rng.choice(X[:, column], len(X), replace=False)
        rows = [[*x[:column], v, *x[column + 1 :]] for x, v in zip(X, values, strict=True)]
        errors.append(mse(np.array([predict([row])[0] for row in rows]), y))
    return np.mean(errors) - mse(predict(X), y)


def shuffle_importance__wrong_with_one_seed(predict, X, y, column, n_repeats, rng):
    once = shuffle_importance__right_in_place_on_a_copy
    fresh = (np.random.default_rng(0) for _ in range(n_repeats))
    return np.mean([once(predict, X, y, column, 1, each) for each in fresh])


def shuffle_importance__wrong_against_its_own_predictions(predict, X, y, column, n_repeats, rng):
    right = shuffle_importance__right_in_place_on_a_copy
    return right(predict, X, predict(X), column, n_repeats, rng)


def shuffle_importance__wrong_with_a_list(predict, X, y, column, n_repeats, rng):
    once = shuffle_importance__right_in_place_on_a_copy
    return [once(predict, X, y, column, 1, rng) for _ in range(n_repeats)]


def shuffle_importance__wrong_column(predict, X, y, column, n_repeats, rng):
    return shuffle_importance__right_in_place_on_a_copy(predict, X, y, 0, n_repeats, rng)


def means_between(bounds, p, y):
    masks = [(low < p) & (p <= high) for low, high in zip(bounds, bounds[1:], strict=False)]
    return [[values[mask].mean() for mask in masks if mask.any()] for values in (p, y)]


def reliability__right_with_bounds(p, y, edges):
    return means_between([-1, *edges, 1], p, y)


def reliability__right_with_bincount(p, y, edges):
    bins = (p[:, None] > edges).sum(axis=1)
    n = np.bincount(bins)
    return np.bincount(bins, p)[n > 0] / n[n > 0], np.bincount(bins, y)[n > 0] / n[n > 0]


def reliability__wrong_at_zero(p, y, edges):
    return means_between([0, *edges, 1], p, y)


EQUIVALENT = {
    "coalition_worths": {
        "for size in range(len(row) + 2):": "No coalition has more members than there are columns."
    },
    "column_importance": {
        "falls[node['column']] -= sse(y) - sse(y[left]) - sse(y[~left])": (
            "Every fall changes sign, and so does their total."
        ),
        "return np.sum((y + y.mean()) ** 2)": "Each fall is multiplied by -3, as is the total.",
    },
}


def shapley_values__wrong_in_an_array_of_whole_numbers(worths, n_columns):
    totals = np.array([0] * n_columns)
    orders = list(permutations(range(n_columns)))
    for order in orders:
        for place, column in enumerate(order):
            before, after = (tuple(sorted(order[:end])) for end in (place, place + 1))
            totals[column] += worths[after] - worths[before]
    return totals / len(orders)
