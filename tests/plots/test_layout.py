from itertools import combinations, count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse.plots.layout import GAP, tidy_positions
from dtcourse.plots.nodes import Node

WIDTHS = st.integers(1, 90)
SHAPES = st.recursive(
    st.tuples(WIDTHS, st.just([])),
    lambda below: st.tuples(WIDTHS, st.lists(below, min_size=1, max_size=4)),
    max_leaves=25,
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(SHAPES)
def test_boxes_keep_their_order_and_distance_with_parents_midway(shape):
    widths, keys = {}, count()

    def build(width, below):
        widths[key := next(keys)] = width
        return Node(key, "", children=[build(*child) for child in below])

    root = build(*shape)
    x = tidy_positions(root, widths)
    for (one, depth), (other, other_depth) in combinations(root.walk(), 2):
        if depth == other_depth:
            assert x[other.key] - x[one.key] >= (widths[one.key] + widths[other.key]) / 2 + GAP
    for node, _ in root.walk():
        if node.children:
            ends = x[node.children[0].key], x[node.children[-1].key]
            assert x[node.key] == pytest.approx(sum(ends) / 2)
    assert min(x[key] - widths[key] / 2 for key in x) == pytest.approx(0)
