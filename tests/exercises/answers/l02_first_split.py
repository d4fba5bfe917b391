"""Other answers to lesson 02's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter

import numpy as np


def gini__right_with_a_counter(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in Counter(list(labels)).values())


def gini__wrong_beyond_two_classes(labels):
    share = np.mean(labels == labels[0])
    return 2 * share * (1 - share)


EQUIVALENT = {}
