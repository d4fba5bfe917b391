"""Other answers to lesson 06's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter

import numpy as np

from dtcourse.exercises.l06_growing_a_tree.growing import grow_tree, make_leaf
from dtcourse.exercises.l06_growing_a_tree.using import MyTree
from dtcourse.trees import best_cut, impurity


def make_leaf__right_with_a_list(labels):
    return {"prediction": max(sorted(set(labels)), key=list(labels).count)}


def make_leaf__right_with_a_counter(labels):
    counts = Counter(labels)
    return {"prediction": min(counts, key=lambda label: (-counts[label], label))}


def make_leaf__wrong_for_text(labels):
    return {"prediction": np.bincount(labels).argmax()}


def make_leaf__wrong_in_an_equal_vote(labels):
    return {"prediction": max((count, label) for label, count in Counter(labels).items())[1]}


def grow_stump__right_with_lists(X, y):
    if len(set(y)) < 2 or not best_cut(X, y):
        return make_leaf(y)
    j, t = best_cut(X, y)
    sides = {"left": [], "right": []}
    for row, label in zip(X, y, strict=True):
        sides["right" if row[j] > t else "left"].append(label)
    return {"threshold": t, "column": j} | {k: make_leaf(np.array(v)) for k, v in sides.items()}


def grow_stump__right_from_the_whole_tree(X, y):
    return grow_tree(X, y, 1)


def grow_stump__wrong_when_both_leaves_agree(X, y):
    stump = grow_tree(X, y, 1)
    return stump["left"] if "left" in stump and stump["left"] == stump["right"] else stump


def depth_of__right_level_by_level(tree):
    depth, level = -1, [tree]
    while level:
        level = [node[side] for node in level if "left" in node for side in ("left", "right")]
        depth += 1
    return depth


def depth_of__right_counting_down(tree, above=0):
    sides = [side for side in tree.values() if isinstance(side, dict)]
    return max((depth_of__right_counting_down(side, above + 1) for side in sides), default=above)


def depth_of__wrong_when_both_sides_branch(tree):
    if "prediction" in tree:
        return 0
    side = "right" if "prediction" in tree["left"] else "left"
    return 1 + depth_of__wrong_when_both_sides_branch(tree[side])


def grow_tree__right_without_recursion(X, y, max_depth=None):
    root = {}
    waiting = [(root, np.arange(len(y)), 0)]
    for node, rows, depth in waiting:
        found = best_cut(X[rows], y[rows])
        if depth == max_depth or len(set(y[rows])) == 1 or found is None:
            node.update(make_leaf(y[rows]))
            continue
        node.update(column=found[0], threshold=found[1], left={}, right={})
        high = X[rows, found[0]] > found[1]
        waiting += [(node["left"], rows[~high], depth + 1), (node["right"], rows[high], depth + 1)]
    return root


def grow_tree__right_with_infinity(X, y, max_depth=None):
    left_to_ask = np.inf if max_depth is None else max_depth
    if left_to_ask < 1 or (y == y[0]).all() or (X[0] == X).all():
        return make_leaf(y)
    j, t = best_cut(X, y)
    node = {"column": j, "threshold": t}
    for side, rows in [("left", X[:, j] <= t), ("right", X[:, j] > t)]:
        node[side] = grow_tree__right_with_infinity(X[rows], y[rows], left_to_ask - 1)
    return node


def grow_tree__wrong_at_zero_gain(X, y, max_depth=None):
    tree = grow_tree(X, y, max_depth)
    if "left" in tree and impurity(y[X[:, tree["column"]] <= tree["threshold"]]) == impurity(y):
        return make_leaf(y)
    return tree


def grow_tree__wrong_for_a_limit_of_zero(X, y, max_depth=None):
    return grow_tree(X, y, max_depth or None)


def grow_tree__wrong_for_deep_trees(X, y, max_depth=None):
    return grow_tree(X, y, 5 if max_depth is None else max_depth)


def predict_rows__right_a_row_at_a_time(tree, X):
    predictions = []
    for row in X:
        node = tree
        while "prediction" not in node:
            node = node["left" if row[node["column"]] <= node["threshold"] else "right"]
        predictions.append(node["prediction"])
    return predictions


def predict_rows__right_dividing_the_rows(tree, X):
    predictions = np.full(len(X), tree.get("prediction"), object)
    if "column" in tree:
        high = X[:, tree["column"]] > tree["threshold"]
        for side, rows in [("left", ~high), ("right", high)]:
            predictions[rows] = predict_rows__right_dividing_the_rows(tree[side], X[rows])
    return predictions


def predict_rows__wrong_for_long_labels(tree, X):
    found = predict_rows__right_a_row_at_a_time(tree, X)
    return np.array(found, np.array(found[0]).dtype)


class MyTree__right_with_its_own_loop:
    def __init__(self, max_depth=None):
        self.max_depth, self.tree_ = max_depth, None

    def fit(self, X, y):
        self.tree_ = grow_tree__right_without_recursion(X, y, max_depth=self.max_depth)
        return self

    def predict(self, X):
        return predict_rows__right_a_row_at_a_time(self.tree_, X)


class MyTree__wrong_when_fitted_again(MyTree):
    def fit(self, X, y):
        return self if hasattr(self, "tree_") else super().fit(X, y)


class MyTree__wrong_on_new_rows(MyTree):
    def fit(self, X, y):
        self.X = X
        return super().fit(X, y)

    def predict(self, X):
        return super().predict(self.X)


ON_NO_ROW = {"goes_left = X[:, column] < threshold": "a midpoint lies on none of its node's rows"}
EQUIVALENT = {"grow_stump": ON_NO_ROW, "grow_tree": ON_NO_ROW}
