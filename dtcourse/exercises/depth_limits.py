"""What the checks on growing a tree share, whether it predicts classes or numbers."""

import numpy as np

from dtcourse.checking.code import Mistake

COUNT_DOWN = "None if max_depth is None else max_depth - 1"
DEPTH_MISTAKES = [
    Mistake(
        "one level too deep",
        "Your tree goes one level past its limit. With `max_depth` 0 no question is left to ask, "
        "so that node is already a leaf.",
        {"max_depth == 0": "max_depth == -1"},
    ),
    Mistake(
        "stops at 1",
        "You make a leaf when `max_depth` is 1, but that still allows one question. Stop at 0.",
        {"max_depth == 0": "max_depth == 1"},
    ),
    Mistake(
        "None compared with a number",
        "Your code stops with a TypeError whenever `max_depth` is None. None can be tested with "
        "`is` or `==`, but it can't be used with `<`, `>` or a minus sign.",
        {"max_depth == 0": "max_depth <= 0"},
    ),
    Mistake(
        "limit never counts down",
        "Your tree grows on past `max_depth`. Each question uses up one level, so the two sides "
        "must be given a limit that is one lower.",
        {COUNT_DOWN: "max_depth"},
    ),
    Mistake(
        "None taken for 0",
        "With `max_depth=None` you return one leaf, as for a limit of 0. Python treats both None "
        "and 0 as false, but None means no limit.",
        {"max_depth == 0": "not max_depth"},
    ),
    Mistake(
        "None less 1",
        "You subtract 1 from `max_depth` even when it is None. No limit stays no limit.",
        {COUNT_DOWN: "max_depth - 1"},
    ),
    Mistake(
        "0 taken for no limit",
        "With `max_depth=0` you grow the whole tree. A limit of 0 allows no question, and only "
        "None means no limit.",
        {
            "max_depth == 0": "max_depth == -1",
            COUNT_DOWN: "(max_depth - 1 or -1) if max_depth else None",
        },
    ),
]


def depth_limit(rng: np.random.Generator) -> int | None:
    return [1, 2, 2, 3, None][rng.integers(5)]


def one_column(*values: float) -> np.ndarray:
    return np.array(values)[:, None]
