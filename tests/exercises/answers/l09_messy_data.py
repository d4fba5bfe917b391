"""Other answers to lesson 09's exercises: right ones in another style, and subtly wrong ones."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pandas as pd


def best_division__right_by_brute_force(values, y):
    names, found = sorted(set(values)), []
    for size in range(1, len(names)):
        for some in combinations(names, size):
            mask = np.isin(values, some)
            if y[mask].mean() < y[~mask].mean():
                found.append((mask.sum() * y[mask].var() + (~mask).sum() * y[~mask].var(), some))
    return set(min(found)[1]) if found else None


def best_division__right_with_running_sums(values, y):
    names, which = np.unique(values, return_inverse=True)
    if len(names) < 2:
        return None
    sizes, sums = np.bincount(which), np.bincount(which, y)
    order = np.argsort(sums / sizes)
    n, total = sizes[order].cumsum()[:-1], sums[order].cumsum()[:-1]
    explained = total**2 / n + (y.sum() - total) ** 2 / (len(y) - n)
    return names[order[: explained.argmax() + 1]]


def best_division__wrong_at_the_overall_mean(values, y):
    return [name for name in set(values) if y[values == name].mean() < y.mean()] or None


def best_division__wrong_with_one_row_a_category(values, y):
    names = np.unique(values)
    means = np.array([y[values == name].mean() for name in names])
    return best_division__right_with_running_sums(names, means)


def exact_score(rows, threshold, side):
    sides = {True: Counter(), False: Counter()}
    for value, label in rows:
        sides[bool(side == "left" if math.isnan(value) else value <= threshold)][label] += 1
    pure = sum(Fraction(n * n, each.total()) for each in sides.values() for n in each.values())
    return 1 - pure / len(rows)


def gap_scores__right_with_fractions(x, labels, threshold):
    rows = list(zip(x, labels, strict=True))
    return [exact_score(rows, threshold, side) for side in ("left", "right")]


def gap_scores__right_by_filling(x, labels, threshold):
    low = np.where(np.isnan(x), -np.inf, x)
    return np.array(
        [float(gap_scores__right_with_fractions(v, labels, threshold)[1]) for v in (low, x)]
    )


def gap_scores__wrong_with_gaps_as_zero(x, labels, threshold):
    filled = gap_scores__right_with_fractions(np.nan_to_num(x), labels, threshold)
    return filled[0], gap_scores__right_with_fractions(x, labels, threshold)[1]


def search(x, labels, cuts):
    rows = list(zip(x, labels, strict=True))
    options = [(t, side) for t in cuts for side in ("right", "left")]
    if 0 < np.isnan(x).sum() < len(x):
        options.append((math.inf, "right"))
    return min(options, key=lambda option: exact_score(rows, *option), default=None)


def best_cut_with_gaps__right_with_fractions(x, labels):
    known = sorted({value for value in x if not math.isnan(value)})
    return search(x, labels, [(a + b) / 2 for a, b in pairwise(known)])


def best_cut_with_gaps__wrong_at_repeats(x, labels):
    return search(x, labels, [(a + b) / 2 for a, b in pairwise(sorted(x[~np.isnan(x)]))])


def best_cut_with_gaps__wrong_with_the_threshold_chosen_first(x, labels):
    known = ~np.isnan(x)
    first = best_cut_with_gaps__right_with_fractions(x[known], labels[known])
    return search(x, labels, first[:1] if first else [])


def predict_messy__right_by_recursion(tree, row):
    if "left" not in tree:
        return tree["prediction"]
    value, side = row[tree["column"]], max(["left", "right"], key=lambda s: tree[s]["n"])
    if pd.isna(value):
        side = tree.get("missing", side)
    elif "threshold" in tree:
        side = "right" if value > tree["threshold"] else "left"
    elif value in tree["sides"]:
        side = tree["sides"][value]
    return predict_messy__right_by_recursion(tree[side], row)


def predict_messy__wrong_for_a_missing_category(tree, row):
    if "island" in row and pd.isna(row["island"]):
        row = row | {"island": "unknown"}
    return predict_messy__right_by_recursion(tree, row)


def predict_messy__wrong_with_zero_as_a_gap(tree, row):
    return predict_messy__right_by_recursion(tree, {k: v or np.nan for k, v in row.items()})


def weighed(labels, weights):
    totals = Counter()
    for label, weight in zip(labels.tolist(), weights, strict=True):
        totals[label] += weight
    shares = [total / totals.total() for total in totals.values()]
    return totals, sum(share * (1 - share) for share in shares)


def weighted_leaf__right_with_a_counter(labels, weights):
    totals, gini = weighed(labels, weights)
    return max(sorted(totals), key=totals.get), gini


def weighted_leaf__right_with_bincount(labels, weights):
    classes, codes = np.unique(labels, return_inverse=True)
    shares = np.bincount(codes, weights) / sum(weights)
    return [classes[shares.argmax()], 1 - shares @ shares]


def weighted_leaf__wrong_at_a_tie(labels, weights):
    totals, gini = weighed(labels, weights)
    return totals.most_common(1)[0][0], gini


def weighted_leaf__wrong_for_fractional_weights(labels, weights):
    return weighted_leaf__right_with_a_counter(labels, np.ceil(weights))


def predict_messy__wrong_by_identity(tree, row):
    while "left" in tree:
        value, larger = row[tree["column"]], max(("left", "right"), key=lambda s: tree[s]["n"])
        if value is np.nan:
            tree = tree[tree.get("missing", larger)]
        elif "sides" in tree:
            tree = tree[tree["sides"].get(value, larger)]
        else:
            tree = tree["left" if value <= tree["threshold"] else "right"]
    return tree["prediction"]


def predict_messy__wrong_with_the_larger_side_of_the_root(tree, row):
    node = tree
    while "prediction" not in node:
        larger = max(["left", "right"], key=lambda side: tree[side]["n"])
        value = row[node["column"]]
        if pd.isna(value):
            node = node[node.get("missing", larger)]
        elif "sides" in node:
            node = node[node["sides"].get(value, larger)]
        else:
            node = node["right" if value > node["threshold"] else "left"]
    return node["prediction"]


EQUIVALENT = {
    "best_division": {"if error <= lowest:": "The statement promises that there are no ties."},
    "best_cut_with_gaps": {"if score <= lowest - 1e-09:": "No two scores differ by exactly 1e-9."},
}
