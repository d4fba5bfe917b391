"""Gradient boosting with stumps, for squared error and for log loss."""

import numpy as np

from dtcourse.checking.code import Args, Code, Mistake
from dtcourse.exercises import draws
from dtcourse.trees import best_cut, predict_nested

HELPERS = ["best_cut", "predict_nested"]


def boost_squared_error(
    X: np.ndarray, y: np.ndarray, n_rounds: int, learning_rate: float
) -> tuple[float, list[dict]]:
    """The starting score, and a stump for each round, whose leaves hold what it adds."""
    start = float(np.mean(y))
    scores, stumps = np.full(len(y), start), []
    for _ in range(n_rounds):
        residuals = y - scores
        cut = best_cut(X, residuals, "squared_error")
        assert cut, "No column can be cut."
        column, threshold = cut
        goes_left = X[:, column] <= threshold
        stump: dict = {"column": column, "threshold": threshold}
        for side, rows in [("left", goes_left), ("right", ~goes_left)]:
            stump[side] = {"prediction": learning_rate * residuals[rows].mean()}
        scores = scores + predict_nested(stump, X)
        stumps.append(stump)
    return start, stumps


def draw_table(rng: np.random.Generator) -> np.ndarray:
    """Enough different rows that a few stumps never leave residuals of nothing but noise."""
    while True:
        X = draws.table(rng, rng.integers(8, 15), rng.integers(1, 4))
        if len(np.unique(X, axis=0)) >= 7:
            return X


def draw_settings(rng: np.random.Generator) -> tuple[int, float]:
    return int(rng.integers(2, 5)), float(rng.choice([0.1, 0.3, 0.5, 0.8]))


def draw_targets(rng: np.random.Generator) -> Args:
    X = draw_table(rng)
    return X, rng.integers(10, 90, len(X)) / 2, *draw_settings(rng)


SIX_ROWS = np.arange(1, 7)[:, None], np.array([2, 4, 11, 9, 10, 18])

BOOST_SQUARED_ERROR = Code(
    boost_squared_error,
    examples=[
        (*SIX_ROWS, 1, 0.5),
        (*SIX_ROWS, 2, 1),
        (*SIX_ROWS, 2, 0.5),
        (np.arange(1, 5)[:, None], np.array([1, 2, 8, 12]), 2, 1),
    ],
    draw=draw_targets,
    allowed=HELPERS,
    n_visible=6,
    n_hidden=8,
    mistakes=[
        Mistake(
            "residuals backwards",
            "Your residuals are the scores less the targets, so each stump pushes the wrong way. "
            "A row that is predicted too low needs a positive residual.",
            {"y - scores": "scores - y"},
        ),
        Mistake(
            "scores never move",
            "Every round grows the same stump. Add each stump's predictions to the scores, and "
            "work out the residuals again.",
            {"scores + predict_nested(stump, X)": "scores"},
        ),
        Mistake(
            "cut chosen on the targets",
            "You choose each cut from the targets, so it is the same every round. Choose it from "
            "the residuals.",
            {"best_cut(X, residuals,": "best_cut(X, y,"},
        ),
        Mistake(
            "leaves not shrunk",
            "You shrink the step that the scores take, but store the whole mean in the leaves. A "
            "leaf should hold what it really adds.",
            {"learning_rate * residuals": "residuals", "+ predict": "+ learning_rate * predict"},
        ),
        Mistake(
            "shrunk twice",
            "The learning rate is applied twice: in the leaves, and again when they are added to "
            "the scores.",
            {"+ predict": "+ learning_rate * predict"},
        ),
        Mistake(
            "scores start at 0",
            "Your scores start at 0. They should start at the mean of the targets.",
            {"np.full(len(y), start)": "np.zeros(len(y))"},
        ),
        Mistake(
            "scores replaced",
            "You replace the scores by the latest stump's predictions. Add them to the scores, "
            "which hold the start and all the earlier stumps.",
            {"scores + predict_nested": "predict_nested"},
        ),
        Mistake(
            "scores of whole numbers",
            "You add fractions to an array of whole numbers, which can't hold them. An array made "
            "from `y`, or like it, may be of that kind. Start from an array of floats.",
            {"np.full(len(y), start)": "np.full_like(y, start)", "scores = scores +": "scores +="},
        ),
    ],
    hints=(
        "Keep an array with each training row's current score. All else follows from it.",
        "A round has four steps: residuals, the best cut for them, the two leaves, new scores.",
        "Make a mask of the rows that go left. Each leaf is the learning rate times the mean "
        "residual on its side. Add each row's leaf to its score before the next round.",
    ),
)


def staged_scores(start: float, trees: list[dict], X: np.ndarray) -> np.ndarray:
    """The scores of X's rows: a line before any round, and then a line after each."""
    stages = [np.full(len(X), start)]
    for tree in trees:
        stages.append(stages[-1] + predict_nested(tree, X))
    return np.array(stages)


def stump_of(column: int, threshold: float, left: float, right: float) -> dict:
    sides = {"left": {"prediction": left}, "right": {"prediction": right}}
    return {"column": column, "threshold": threshold, **sides}


def draw_model(rng: np.random.Generator) -> Args:
    X = draws.table(rng, rng.integers(2, 7), 2)
    columns = rng.integers(2, size=rng.integers(1, 5)).tolist()
    trees = [stump_of(j, rng.choice(X[:, j]), *rng.integers(-20, 20, 2) / 4) for j in columns]
    return rng.integers(5, 60) / 2, trees, X


TWO_STUMPS = [stump_of(0, 2.5, -6.0, 3.0), stump_of(0, 5.5, -1.2, 6.0)]

STAGED_SCORES = Code(
    staged_scores,
    examples=[
        (9, TWO_STUMPS, np.array([[1], [6]])),
        (4.5, [], np.array([[1, 2], [3, 4], [5, 6]])),
        (0.5, [stump_of(0, 2, -1, 3)], np.array([[1], [6]])),
    ],
    draw=draw_model,
    allowed=["predict_nested"],
    n_hidden=10,
    mistakes=[
        Mistake(
            "start forgotten",
            "You added up the trees but left out the start. The trees only say how far to move "
            "from it.",
            {"np.full(len(X), start)": "np.zeros(len(X))"},
        ),
        Mistake(
            "no running total",
            "Each line holds the start and one tree. It should hold all the trees so far.",
            {"stages[-1]": "stages[0]"},
        ),
        Mistake(
            "one array for every line",
            "Your lines all hold the final scores. `+=` changes an array in place, so the list "
            "holds the same array again and again. Make a new one in each round.",
            {
                "stages.append(stages[-1] + predict_nested(tree, X))": "stages[-1] += "
                "predict_nested(tree, X); stages.append(stages[-1])"
            },
        ),
        Mistake(
            "no line for the start",
            "The first line is missing. It holds the scores before any tree is added.",
            {"np.array(stages)": "np.array(stages[1:])"},
        ),
    ],
    hints=(
        "Each line is the line above it, plus something.",
        "The first line is the start, once for each row. `predict_nested(tree, X)` gives what one "
        "tree adds to every row.",
        "Begin a list with the first line. For each tree, append the sum of the last line and "
        "the tree's predictions. Turn the list into an array.",
    ),
)


def boost_log_loss(
    X: np.ndarray, y: np.ndarray, n_rounds: int, learning_rate: float
) -> tuple[float, list[dict]]:
    """The starting log-odds, and a stump for each round. The labels are 0 and 1."""
    start = float(np.log(y.mean() / (1 - y.mean())))
    scores, stumps = np.full(len(y), start), []
    for _ in range(n_rounds):
        p = 1 / (1 + np.exp(-scores))
        residuals, curvatures = y - p, p * (1 - p)
        cut = best_cut(X, residuals, "squared_error")
        assert cut, "No column can be cut."
        column, threshold = cut
        goes_left = X[:, column] <= threshold
        stump: dict = {"column": column, "threshold": threshold}
        for side, rows in [("left", goes_left), ("right", ~goes_left)]:
            step = residuals[rows].sum() / curvatures[rows].sum()
            stump[side] = {"prediction": learning_rate * step}
        scores = scores + predict_nested(stump, X)
        stumps.append(stump)
    return start, stumps


def draw_classes(rng: np.random.Generator) -> Args:
    """Classes of unequal size, so that the starting log-odds are not 0."""
    X = draw_table(rng)
    y = rng.permutation(len(X)) < rng.choice([3, len(X) - 3])
    return X, y.astype(int), *draw_settings(rng)


FIVE_ROWS = np.arange(1, 6)[:, None], np.array([0, 1, 0, 1, 1])

BOOST_LOG_LOSS = Code(
    boost_log_loss,
    examples=[(*FIVE_ROWS, 1, 1), (*FIVE_ROWS, 2, 0.5)],
    draw=draw_classes,
    allowed=HELPERS,
    n_visible=6,
    n_hidden=8,
    mistakes=[
        Mistake(
            "start is a probability",
            "You start from the share of class 1, which is a probability. Scores are log-odds.",
            {"np.log(y.mean() / (1 - y.mean()))": "y.mean()"},
        ),
        Mistake(
            "residuals of the scores",
            "You take the score from the label. A score is in log-odds: turn it into a "
            "probability first.",
            {"y - p,": "y - scores,"},
        ),
        Mistake(
            "mean residual in the leaves",
            "Your leaves hold the mean residual, as for squared error. For log loss, divide the "
            "sum of the residuals by the sum of the curvatures, not by the number of rows.",
            {"curvatures[rows].sum()": "rows.sum()"},
        ),
        Mistake(
            "mean of the ratios",
            "You divide row by row, and then take the mean. Add up the residuals, add up the "
            "curvatures, and divide once.",
            {
                "residuals[rows].sum() / curvatures[rows].sum()": "np.mean(residuals[rows] / "
                "curvatures[rows])"
            },
        ),
        Mistake(
            "probability of the other class",
            "Your probability falls as the score rises. Look at the sign inside the exponential.",
            {"exp(-scores)": "exp(scores)"},
        ),
        Mistake(
            "curvatures of all the rows",
            "You divide by the curvatures of all the rows. Both sums are over the leaf's own rows.",
            {"curvatures[rows]": "curvatures"},
        ),
    ],
    hints=(
        "Copy your `boost_squared_error`. Three things change: the start, the residuals and the "
        "leaves.",
        "At the top of each round, turn the scores into probabilities. The residuals and the "
        "curvatures both come from those.",
        "Start at the logarithm of the number of ones over the number of zeros. Cut on y - p. A "
        "leaf is the learning rate times its sum of y - p over its sum of p(1 - p).",
    ),
)
