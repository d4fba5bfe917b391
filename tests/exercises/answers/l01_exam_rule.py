"""Other answers to lesson 01's exercises: right ones in another style, and subtly wrong ones."""

import math

import numpy as np

from dtcourse.exercises.l01_exam_rule.code import predict_one


def exam_result__right_as_one_condition(midterm, final):
    return final > 70 or (midterm > 60 and final > 40)


def exam_result__right_with_a_bar(midterm, final):
    return int(final > (40 if midterm > 60 else 70))


def exam_result__wrong_for_half_marks(midterm, final):
    return int(final >= (41 if midterm >= 61 else 71))


def exam_result__wrong_at_40_alone(midterm, final):
    return int(final >= 40 if midterm > 60 else final > 70)


def class_results__right_as_a_mask(midterm, final):
    return np.where(midterm > 60, final > 40, final > 70)


def class_results__right_with_a_loop(midterm, final):
    return [int(f > (40 if m > 60 else 70)) for m, f in zip(midterm, final, strict=True)]


def class_results__wrong_at_70_alone(midterm, final):
    return ((midterm > 60) & (final > 40)) | (final >= 70)


def class_results__wrong_by_adding_masks(midterm, final):
    return 1 * ((midterm > 60) & (final > 40)) + 1 * (final > 70)


def predict_one__right_by_recursion(tree, row):
    if "left" not in tree:
        return tree["prediction"]
    side = "right" if row[tree["column"]] > tree["threshold"] else "left"
    return predict_one__right_by_recursion(tree[side], row)


def predict_one__right_by_counting_keys(tree, row):
    while len(tree) > 1:
        tree = tree[["left", "right"][int(row[tree["column"]] > tree["threshold"])]]
    return tree["prediction"]


def predict_one__wrong_for_a_lone_leaf(tree, row):
    while True:
        tree = tree["left" if row[tree["column"]] <= tree["threshold"] else "right"]
        if "prediction" in tree:
            return tree["prediction"]


def predict_one__wrong_beyond_depth_two(tree, row):
    for _ in range(2):
        if "column" in tree:
            tree = tree["left" if row[tree["column"]] <= tree["threshold"] else "right"]
    return tree.get("prediction")


def predict_one__wrong_for_a_label_of_zero(tree, row):
    while not tree.get("prediction"):
        tree = tree["left" if row[tree["column"]] <= tree["threshold"] else "right"]
    return tree["prediction"]


def thresholds_met(tree, row, column):
    while "column" in tree:
        if tree["column"] == column:
            yield tree["threshold"]
        tree = tree["left" if row[tree["column"]] <= tree["threshold"] else "right"]


def region_bounds__right_from_the_nearest_thresholds(tree, row, column):
    met = [-math.inf, math.inf, *thresholds_met(tree, row, column)]
    return [max(t for t in met if t < row[column]), min(t for t in met if t >= row[column])]


def region_bounds__right_by_recursion(tree, row, column):
    if "prediction" in tree:
        return np.array([-np.inf, np.inf])
    right = row[tree["column"]] > tree["threshold"]
    low, high = region_bounds__right_by_recursion(tree["right" if right else "left"], row, column)
    if tree["column"] != column:
        return low, high
    return (max(low, tree["threshold"]), high) if right else (low, min(high, tree["threshold"]))


def region_bounds__wrong_when_a_lower_bound_tightens(tree, row, column):
    met = [*thresholds_met(tree, row, column)]
    low = min((t for t in met if t < row[column]), default=-np.inf)
    return low, min((t for t in met if t >= row[column]), default=np.inf)


def region_bounds__wrong_when_an_upper_bound_tightens(tree, row, column):
    met = [*thresholds_met(tree, row, column)]
    high = max((t for t in met if t >= row[column]), default=np.inf)
    return max((t for t in met if t < row[column]), default=-np.inf), high


def tree_accuracy__right_by_counting_errors(tree, X, y):
    errors = sum(predict_one__right_by_recursion(tree, X[i]) != y[i] for i in range(len(y)))
    return 1 - errors / len(y)


def tree_accuracy__wrong_by_dividing_by_every_cell(tree, X, y):
    return np.sum([predict_one__right_by_recursion(tree, row) for row in X] == y) / X.size


def tree_accuracy__wrong_with_long_labels_cut_short(tree, X, y):
    return np.mean(np.apply_along_axis(lambda row: predict_one(tree, row), 1, X) == y)


def tree_accuracy__wrong_beyond_zeros_and_ones(tree, X, y):
    return 1 - np.mean(abs(y - [predict_one__right_by_recursion(tree, row) for row in X]))


EQUIVALENT = {}
