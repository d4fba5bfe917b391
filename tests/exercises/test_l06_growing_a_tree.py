"""Lesson 06's textbook answers against the library."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse.exercises import draws
from dtcourse.exercises.l06_growing_a_tree.growing import depth_of, grow_stump, grow_tree
from dtcourse.exercises.l06_growing_a_tree.using import MyTree
from dtcourse.trees import TreeClassifier, as_dict


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 40), st.none() | st.integers(0, 4))
def test_the_textbook_tree_is_the_librarys(seed, n, max_depth):
    rng = np.random.default_rng(seed)
    X, y, X_new = draws.table(rng, n, 3), draws.labels(rng, n), draws.table(rng, 20, 3)
    ours, library = MyTree(max_depth).fit(X, y), TreeClassifier(max_depth=max_depth).fit(X, y)
    assert ours.tree_ == as_dict(library)
    assert depth_of(ours.tree_) == library.get_depth()
    assert ours.predict(X_new).tolist() == library.predict(X_new).tolist()
    assert grow_stump(X, y) == grow_tree(X, y, 1)
