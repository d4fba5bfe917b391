"""Other answers to lesson 08's exercises: right ones in another style, and subtly wrong ones."""

from copy import deepcopy

import numpy as np

from dtcourse.exercises.l08_pruning.code import leaves_and_errors, prune, weakest_link
from dtcourse.trees import predict_nested


def nodes_of(tree):
    nodes = [tree]
    for node in nodes:
        nodes += [node[side] for side in ("left", "right") if side in node]
    return nodes


def strength_of(node):
    n_leaves, errors = leaves_and_errors(node)
    return (node["errors"] - errors) / (n_leaves - 1)


def leaves_and_errors__right_without_recursion(tree):
    errors = [node["errors"] for node in nodes_of(tree) if "column" not in node]
    return [len(errors), np.sum(errors)]


def leaves_and_errors__right_with_arrays(tree):
    if "threshold" in tree:
        return sum(leaves_and_errors__right_with_arrays(tree[s]) for s in ("left", "right"))
    return np.array([1, tree["errors"]])


def leaves_and_errors__wrong_for_fractions(tree):
    n_leaves, errors = leaves_and_errors(tree)
    return n_leaves, int(errors)


def leaves_and_errors__wrong_for_pure_leaves(tree):
    errors = [node["errors"] for node in nodes_of(tree) if "left" not in node and node["errors"]]
    return len(errors), sum(errors)


def weakest_link__right_from_a_list(tree):
    return min((strength_of(n) for n in nodes_of(tree) if "left" in n), default=float("inf"))


def weakest_link__wrong_above_the_lowest_questions(tree):
    lowest = [node for node in nodes_of(tree) if leaves_and_errors(node)[0] == 2]
    return min(map(strength_of, lowest), default=np.inf)


def weakest_link__wrong_for_a_useless_branch(tree):
    found = [strength_of(node) for node in nodes_of(tree) if "left" in node]
    return min((each for each in found if each > 0), default=np.inf)


def weakest_link__wrong_when_both_sides_branch(tree):
    lowest = np.inf
    while "left" in tree:
        n_leaves, errors = leaves_and_errors(tree)
        lowest = min(lowest, (tree["errors"] - errors) / (n_leaves - 1))
        tree = tree["left"] if "left" in tree["left"] else tree["right"]
    return lowest


def prune__right_link_by_link(tree, alpha):
    tree = deepcopy(tree)
    while weakest_link(tree) <= alpha + 1e-9:
        node = min((each for each in nodes_of(tree) if "left" in each), key=strength_of)
        for key in ("column", "threshold", "left", "right"):
            del node[key]
    return tree


def prunings(tree):
    yield {"prediction": tree["prediction"], "errors": tree["errors"]}
    for left in prunings(tree["left"]) if "left" in tree else ():
        yield from (tree | {"left": left, "right": right} for right in prunings(tree["right"]))


def prune__right_by_trying_everything(tree, alpha):
    def cost(option):
        n_leaves, errors = leaves_and_errors(option)
        return round(errors + alpha * n_leaves, 9), n_leaves

    return min(prunings(tree), key=cost)


def prune__wrong_where_a_weak_question_hides_a_strong_one(tree, alpha):
    if "left" not in tree:
        return tree
    if tree["errors"] - tree["left"]["errors"] - tree["right"]["errors"] <= alpha + 1e-9:
        return {"prediction": tree["prediction"], "errors": tree["errors"]}
    again = prune__wrong_where_a_weak_question_hides_a_strong_one
    return tree | {side: again(tree[side], alpha) for side in ("left", "right")}


def prune__wrong_at_a_price_of_zero(tree, alpha):
    return prune(tree, alpha) if alpha else tree


def prune__wrong_in_place(tree, alpha):
    pruned = prune(tree, alpha)
    tree.clear()
    tree.update(pruned)
    return tree


def pruning_sequence__right_by_recursion(tree):
    if np.isinf(alpha := weakest_link(tree)):
        return []
    smaller = prune(tree, alpha)
    return [[alpha, *leaves_and_errors(smaller)], *pruning_sequence__right_by_recursion(smaller)]


def pruning_sequence__wrong_without_fresh_strengths(tree):
    alphas = sorted({strength_of(node) for node in nodes_of(tree) if "left" in node})
    return [(alpha, *leaves_and_errors(prune(tree, alpha))) for alpha in alphas]


def pruning_sequence__wrong_for_a_free_step(tree):
    return [step for step in pruning_sequence__right_by_recursion(tree) if step[0] > 0]


def cross_validated_errors__right_row_by_row(grow, X, y, folds, alphas):
    trees = {fold: grow(X[folds != fold], y[folds != fold]) for fold in set(folds)}
    wrong = [
        [predict_nested(prune(trees[fold], alpha), [row])[0] != label for alpha in alphas]
        for row, label, fold in zip(X, y, folds, strict=True)
    ]
    return np.sum(wrong, axis=0)


def cross_validated_errors__wrong_unless_folds_start_at_zero(grow, X, y, folds, alphas):
    errors = np.zeros(len(alphas))
    for fold in range(len(set(folds))):
        tree, out = grow(X[folds != fold], y[folds != fold]), folds == fold
        errors += [np.sum(predict_nested(prune(tree, a), X[out]) != y[out]) for a in alphas]
    return errors


def cross_validated_errors__wrong_unless_alphas_ascend(grow, X, y, folds, alphas):
    return cross_validated_errors__right_row_by_row(grow, X, y, folds, sorted(alphas))


EQUIVALENT = {
    "prune": {
        "if tree['errors'] + alpha < errors + alpha * n_leaves + 1e-09:": (
            "differs only where the costs are exactly 1e-9 apart"
        ),
    },
}
