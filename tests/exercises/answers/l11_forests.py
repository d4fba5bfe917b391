"""Other answers to lesson 11's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter

import numpy as np

from dtcourse.exercises.l11_forests.growing import random_cut
from dtcourse.trees import best_cut, impurity


def bootstrap_rows__right_one_draw_at_a_time(n, rng):
    return [int(rng.random() * n) for _ in range(n)]


def bootstrap_rows__right_from_counts_in_sorted_order(n, rng):
    return np.repeat(np.arange(n), rng.multinomial(n, np.full(n, 1 / n)))


def bootstrap_rows__right_with_a_child_generator(n, rng):
    return np.random.default_rng(rng.integers(2**32)).choice(range(n), n)


def bootstrap_rows__wrong_rounding_slights_the_ends(n, rng):
    return rng.uniform(0, n - 1, n).round().astype(int)


def bootstrap_rows__wrong_floats(n, rng):
    return np.floor(rng.random(n) * n)


def bootstrap_rows__wrong_ignores_the_generator(n, rng):
    return np.random.default_rng().integers(n, size=n)


def bootstrap_rows__wrong_always_leaves_out_a_third(n, rng):
    return np.resize(rng.permutation(n)[: round(0.632 * n)], n)


def bootstrap_rows__wrong_from_a_shuffled_double(n, rng):
    return rng.permutation(np.tile(np.arange(n), 2))[:n]


def commonest(labels):
    counts = Counter(labels.tolist())
    return min(counts, key=lambda label: (-counts[label], label))


def majority_vote__right_with_a_counter(votes):
    return [commonest(votes[:, i]) for i in range(votes.shape[1])]


def majority_vote__right_with_no_loop(votes):
    classes = np.unique(votes)
    return classes[(votes == classes[:, None, None]).sum(axis=1).argmax(axis=0)]


def majority_vote__wrong_median(votes):
    return np.sort(votes, axis=0)[(len(votes) - 1) // 2]


def majority_vote__wrong_tie_to_the_last(votes):
    return [max(sorted(column, reverse=True), key=column.count) for column in votes.T.tolist()]


def left_out(samples, n):
    return np.array([np.bincount(rows, minlength=n) == 0 for rows in samples])


def out_of_bag_error__right_with_a_tally(votes, samples, y):
    out, classes = left_out(samples, len(y)), np.unique(votes)
    tally = ((votes == classes[:, None, None]) & out).sum(axis=1)
    return (classes[tally.argmax(axis=0)] != y)[out.any(axis=0)].mean()


def out_of_bag_error__right_from_the_accuracy(votes, samples, y):
    out = left_out(samples, len(y))
    right = [commonest(votes[out[:, i], i]) == y[i] for i in np.flatnonzero(out.any(axis=0))]
    return 1 - sum(right) / len(right)


def out_of_bag_error__wrong_unjudged_rows_get_the_first_class(votes, samples, y):
    out, classes = left_out(samples, len(y)), np.unique(votes)
    tally = ((votes == classes[:, None, None]) & out).sum(axis=1)
    return (classes[tally.argmax(axis=0)] != y).mean()


def out_of_bag_error__wrong_needs_over_half_the_votes(votes, samples, y):
    out = left_out(samples, len(y))
    return (2 * ((votes == y) & out).sum(axis=0) <= out.sum(axis=0))[out.any(axis=0)].mean()


def varying(X):
    return [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]


def best_of(X, y, columns):
    columns = sorted(columns)
    cut = best_cut(X[:, columns], y) if columns else None
    return cut and [columns[cut[0]], cut[1]]


def random_cut__right_with_choice(X, y, max_features, rng):
    if not (columns := varying(X)):
        return None
    return best_of(X, y, rng.choice(columns, min(max_features, len(columns)), replace=False))


def random_cut__right_column_by_column(X, y, max_features, rng):
    scored = []
    for j in sorted(varying(X), key=lambda _: rng.random())[:max_features]:
        _, threshold = best_cut(X[:, [j]], y)
        left = X[:, j] <= threshold
        cost = sum(side.sum() * impurity(y[side]) for side in (left, ~left))
        scored.append((round(cost, 9), j, threshold))
    return min(scored)[1:] if scored else None


def random_cut__wrong_the_first_columns(X, y, max_features, rng):
    return best_of(X, y, varying(X)[:max_features])


def random_cut__wrong_one_too_many(X, y, max_features, rng):
    return best_of(X, y, rng.permutation(varying(X))[: max_features + 1])


def random_cut__wrong_a_coin_for_each_column(X, y, max_features, rng):
    columns = varying(X)
    kept = [j for j in columns if rng.random() < max_features / len(columns)]
    return best_of(X, y, kept or columns)


def random_cut__wrong_only_neighbours(X, y, max_features, rng):
    start = rng.integers(max(1, len(varying(X)) - max_features + 1))
    return best_of(X, y, varying(X)[start : start + max_features])


def grown(X, y, find_cut, depth=0):
    if len(set(y)) == 1 or not (cut := find_cut(X, y, depth)):
        return {"prediction": commonest(y), "n_rows": len(y)}
    right = X[:, cut[0]] > cut[1]
    return {
        "right": grown(X[right], y[right], find_cut, depth + 1),
        "left": grown(X[~right], y[~right], find_cut, depth + 1),
        "column": cut[0],
        "threshold": cut[1],
    }


def grow_random_tree__right_side_first_with_extra_keys(X, y, max_features, rng):
    return grown(X, y, lambda X, y, _: random_cut__right_with_choice(X, y, max_features, rng))


def grow_random_tree__wrong_draws_only_at_the_root(X, y, max_features, rng):
    return grown(X, y, lambda X, y, depth: random_cut(X, y, 99 if depth else max_features, rng))


def grow_random_tree__wrong_same_seed_at_every_node(X, y, max_features, rng):
    seed = rng.integers(2**32)
    return grown(X, y, lambda X, y, _: random_cut(X, y, max_features, np.random.default_rng(seed)))


def grow_random_tree__wrong_always_one_column(X, y, max_features, rng):
    return grown(X, y, lambda X, y, _: random_cut(X, y, 1, rng))


def grow_random_tree__wrong_draws_rows_too(X, y, max_features, rng):
    rows = rng.integers(len(y), size=len(y))
    return grown(X[rows], y[rows], lambda X, y, _: random_cut(X, y, max_features, rng))


EQUIVALENT = {
    "grow_random_tree": {
        "goes_left = X[:, column] < threshold": "No row lies on a threshold between two values.",
        "return {'prediction': majority_vote(y[:, None])[-1]}": "One election has one winner.",
    }
}
