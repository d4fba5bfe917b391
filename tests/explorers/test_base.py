from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from dtcourse.explorers import Explorer, Fallback, slider, threshold_explorer
from dtcourse.plots import new_axes


def as_array(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB"), float)


def test_moves_leave_no_trace():
    explorer = threshold_explorer()
    first = bytes(explorer.image.value)
    for column, threshold in [("final", 38.5), ("midterm", 50.5)]:
        explorer.forget()
        explorer.controls["column"].value = column
        explorer.controls["threshold"].value = threshold
    assert bytes(explorer.image.value) == first


def test_redrawing_from_scratch_gives_the_same_picture():
    explorer = threshold_explorer()
    whole, blitted = as_array(explorer.redraw_from_scratch()), as_array(explorer.image.value)
    assert np.abs(whole - blitted).mean() < 1


def test_a_frame_is_drawn_once_and_its_caption_is_escaped():
    seen = []

    def move(n):
        seen.append(n)
        return f"<b>{n}"

    explorer = Explorer(new_axes(), {"n": slider("n", range(3))}, move, "Nothing.")
    for n in (1, 2, 1):
        explorer.controls["n"].value = n
    assert seen.count(1) == 1
    assert "&lt;b&gt;1" in explorer.caption.value


def blank(x):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("theirs", "result", "said"),
    [
        (lambda x: x + 1, 4, "uses your f"),
        (blank, -3, "still blank"),
        (lambda x: x / 0, -3, "raised ZeroDivisionError"),
        (lambda x: np.nan, -3, "can't be drawn"),
    ],
)
def test_the_library_stands_in_for_a_function_that_fails(theirs, result, said):
    function = Fallback("f", theirs, lambda x: -x)
    assert function(3) == result
    assert said in function.credit("the result")


def test_the_threshold_explorer_works_out_the_best_cut_beside_the_learners_score():
    explorer = threshold_explorer(lambda left, right: 0.25)
    explorer.controls["column"].value = "final"
    explorer.controls["threshold"].value = 38.5
    assert "27/50 × 0.000 + 23/50 × 0.423 = 0.195" in explorer.words
    assert "your weighted_gini: 0.250" in explorer.words
