"""Other answers to lesson 12's exercises: right ones in another style, and subtly wrong ones."""

import math

import numpy as np

from dtcourse.exercises.l12_boosting.gradients import stump_of
from dtcourse.exercises.l12_boosting.weights import reweight
from dtcourse.trees import TreeClassifier, as_dict, best_cut, predict_nested


def reweight__right_half_to_each_group(weights, wrong):
    bad, good = weights @ wrong, weights @ ~wrong
    new = [w / (2 * (bad if miss else good)) for w, miss in zip(weights, wrong, strict=True)]
    return [math.log(math.sqrt(good / bad)), new]


def reweight__right_raising_only_the_mistakes(weights, wrong):
    odds = 1 / np.average(wrong, weights=weights) - 1
    new = weights * odds**wrong
    return 0.5 * np.log(odds), new / new.sum()


def reweight__wrong_equal_within_each_group(weights, wrong):
    return reweight(weights, wrong)[0], np.where(wrong, 0.5 / wrong.sum(), 0.5 / (~wrong).sum())


def reweight__wrong_in_place(weights, wrong):
    say, weights[:] = reweight(weights, wrong)
    return say, weights


def reweight__wrong_in_bits(weights, wrong):
    say, new = reweight(weights, wrong)
    return say / math.log(2), new


def reweight__wrong_in_an_array_like_the_weights(weights, wrong):
    error = weights[wrong].sum() / weights.sum()
    new = np.zeros_like(weights)
    new[:] = weights / weights.sum() / np.where(wrong, 2 * error, 2 * (1 - error))
    return math.log(1 / error - 1) / 2, new


def from_margins(X, y, n_rounds, weigh, depth=1):
    scores, says, stumps = np.zeros(len(y)), [], []
    for _ in range(n_rounds):
        weights = weigh(y * scores)
        model = TreeClassifier(max_depth=depth).fit(X, y, weights)
        says.append(np.arctanh(np.average(y * model.predict(X), weights=weights)))
        scores += says[-1] * model.predict(X)
        stumps.append(as_dict(model))
    return np.array(says), tuple(stumps)


def adaboost__right_from_the_scores(X, y, n_rounds):
    return from_margins(X, y, n_rounds, lambda margins: np.exp(-margins))


def adaboost__right_by_recursion(X, y, n_rounds, weights=None):
    if n_rounds == 0:
        return [], []
    weights = np.ones(len(y)) if weights is None else weights
    stump = as_dict(TreeClassifier(max_depth=1).fit(X, y, weights))
    say, weights = reweight(weights, predict_nested(stump, X) * y < 0)
    says, stumps = adaboost__right_by_recursion(X, y, n_rounds - 1, weights)
    return [say, *says], [stump, *stumps]


def adaboost__wrong_logistic_weights(X, y, n_rounds):
    return from_margins(X, y, n_rounds, lambda margins: 1 / (1 + np.exp(2 * margins)))


def adaboost__wrong_deeper_trees(X, y, n_rounds):
    return from_margins(X, y, n_rounds, lambda margins: np.exp(-margins), depth=2)


def boosted(X, start, n_rounds, rate, slopes, step):
    """`slopes(scores)` is what a stump is cut on, and `step(scores, rows)` a leaf's full value."""
    stumps = []
    for _ in range(n_rounds):
        scores = sum((predict_nested(stump, X) for stump in stumps), np.full(len(X), start))
        j, t = best_cut(X, slopes(scores), "squared_error")
        left, right = ({"prediction": rate * step(scores, r)} for r in (X[:, j] < t, X[:, j] > t))
        stumps.append({"left": left, "right": right, "column": j, "threshold": t})
    return start, stumps


def boost_squared_error__right_summing_afresh(X, y, n_rounds, rate):
    return boosted(X, y.mean(), n_rounds, rate, lambda F: y - F, lambda F, r: np.mean(y[r] - F[r]))


def boost_squared_error__right_keeping_only_residuals(X, y, n_rounds, rate):
    left_over, stumps = y - sum(y) / len(y), []
    while len(stumps) < n_rounds:
        j, t = best_cut(X, left_over, criterion="squared_error")
        side = (X[:, j] > t).astype(int)
        steps = rate * np.bincount(side, left_over) / np.bincount(side)
        left_over -= steps[side]
        left, right = ({"prediction": step} for step in steps)
        stumps.append({"column": j, "threshold": t, "left": left, "right": right})
    return [sum(y) / len(y), stumps]


def boost_squared_error__wrong_medians(X, y, n_rounds, rate):
    return boosted(X, y.mean(), n_rounds, rate, lambda F: y - F, lambda F, r: np.median((y - F)[r]))


def boost_squared_error__wrong_first_column_only(X, y, n_rounds, rate):
    return boost_squared_error__right_summing_afresh(X[:, :1], y, n_rounds, rate)


def boost_squared_error__wrong_with_scores_like_the_targets(X, y, n_rounds, learning_rate):
    scores, stumps = np.full_like(y, y.mean()), []
    for _ in range(n_rounds):
        column, threshold = best_cut(X, y - scores, "squared_error")
        left = X[:, column] <= threshold
        steps = [learning_rate * (y - scores)[rows].mean() for rows in (left, ~left)]
        stumps.append(stump_of(column, threshold, *steps))
        scores = scores + np.where(left, *steps)
    return y.mean(), stumps


def staged_scores__right_with_cumsum(start, trees, X):
    return start + np.cumsum([np.zeros(len(X)), *(predict_nested(t, X) for t in trees)], axis=0)


def staged_scores__right_row_by_row(start, trees, X):
    def score(row, m):
        return start + sum(predict_nested(tree, [row])[0] for tree in trees[:m])

    return [[score(row, m) for row in X] for m in range(len(trees) + 1)]


def staged_scores__wrong_a_line_for_each_row(start, trees, X):
    return staged_scores__right_with_cumsum(start, trees, X).T


def staged_scores__wrong_averaged_like_a_forest(start, trees, X):
    totals = staged_scores__right_with_cumsum(0, trees, X)
    return start + totals / np.maximum(1, np.arange(len(totals)))[:, None]


def staged_scores__wrong_in_a_table_like_the_start(start, trees, X):
    table = np.full((len(trees) + 1, len(X)), start)
    for line, tree in enumerate(trees, 1):
        table[line] = table[line - 1] + predict_nested(tree, X)
    return table


def chance(scores):
    return (1 + np.tanh(scores / 2)) / 2


def newton(y):
    return lambda F, r: np.mean((y - chance(F))[r]) / np.mean(chance(F[r]) * chance(-F[r]))


def log_odds(y):
    return math.log(sum(y == 1)) - math.log(sum(y == 0))


def boost_log_loss__right_with_tanh(X, y, n_rounds, rate):
    return boosted(X, log_odds(y), n_rounds, rate, lambda F: y - chance(F), newton(y))


def boost_log_loss__right_with_signed_labels(X, y, n_rounds, rate):
    sign = 2 * y - 1
    return boosted(X, log_odds(y), n_rounds, rate, lambda F: sign * chance(-sign * F), newton(y))


def boost_log_loss__wrong_starts_at_evens(X, y, n_rounds, rate):
    return boosted(X, 0.0, n_rounds, rate, lambda F: y - chance(F), newton(y))


def boost_log_loss__wrong_cut_on_the_labels(X, y, n_rounds, rate):
    return boosted(X, log_odds(y), n_rounds, rate, lambda F: y, newton(y))


def boost_log_loss__wrong_cut_on_each_rows_own_step(X, y, n_rounds, rate):
    def own_steps(F):
        return (y - chance(F)) / (chance(F) * chance(-F))

    return boosted(X, log_odds(y), n_rounds, rate, own_steps, newton(y))


ON_THE_THRESHOLD = {
    "goes_left = X[:, column] < threshold": "No row lies on a threshold between two values."
}
EQUIVALENT = {
    "adaboost": {
        "weights = np.full(len(y), 1 * len(y))": "Only the weights' proportions matter.",
        "weights = np.full(len(y), 2 / len(y))": "Only the weights' proportions matter.",
    },
    "boost_squared_error": ON_THE_THRESHOLD,
    "boost_log_loss": ON_THE_THRESHOLD,
}
