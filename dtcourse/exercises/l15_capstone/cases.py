"""Inputs to try the answers on, and calls that watch which rows an answer uses."""

from typing import Any

import numpy as np

from dtcourse.exercises import draws


def groups_to_deal(rng: np.random.Generator) -> tuple[np.ndarray, int]:
    """Ten or more groups, of unequal size and in no order, named by numbers or text."""
    names = rng.choice(60, rng.integers(10, 17), replace=False)
    groups = rng.permutation(names.repeat(rng.integers(1, 4, len(names))))
    named = np.array([f"p{group}" for group in groups]) if rng.random() < 0.5 else groups
    return named, int(rng.integers(2, 6))


def dealing(answer: Any, groups: Any, n_folds: int) -> Any:
    """The check deals with eight different seeds, and describes what it gets."""
    deals = [answer(groups, n_folds, np.random.default_rng(seed)) for seed in [*range(8), 0]]
    if any(deal is None or np.shape(deal) != np.shape(groups) for deal in deals):
        return deals[0]
    deals = [np.asarray(deal).tolist() for deal in deals]
    pairs = [set(zip(groups.tolist(), deal, strict=True)) for deal in deals]
    sizes = [[sum(fold == k for _, fold in each) for k in range(n_folds)] for each in pairs]
    # Renumbering the folds does not make a new deal.
    different = {tuple(map(deal.index, deal)) for deal in deals}
    return {
        "folds used": sorted({fold for deal in deals for fold in deal}),
        "groups stay whole": all(len(each) == len(set(groups)) for each in pairs),
        "groups are shared evenly": all(max(each) - min(each) <= 1 for each in sizes),
        "new seed, new deal": len(different) > 3,
        "same seed, same deal": deals[0] == deals[-1],
    }


def targets_in_two_parts(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, bool]:
    n, numeric = rng.integers(8, 16), bool(rng.random() < 0.5)
    y = draws.column(rng, n) + 3 if numeric else draws.labels(rng, n)
    return y[: n // 2], y[n // 2 :], numeric


def targets_in_folds(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    n_folds = rng.integers(3, 6)
    folds = rng.permutation(np.r_[:n_folds, 0, rng.integers(0, n_folds, rng.integers(3, 9))])
    return rng.normal(10, 3, len(folds)).round(2), folds


def some_losses(rng: np.random.Generator) -> tuple[np.ndarray]:
    n = rng.integers(4, 30)
    return (rng.integers(0, 2, n) if rng.random() < 0.4 else draws.column(rng, n),)


def rival_guesses(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, dict]:
    names = rng.permutation(["stump", "tree", "forest", "boosting"])[: rng.integers(2, 5)]
    shifts = rng.choice([-2.3, -1.4, -0.6, 0.9, 1.7, 3.1], len(names))
    return *targets_in_folds(rng), dict(zip(names.tolist(), shifts.tolist(), strict=True))


def with_one_trial(answer: Any, y: Any, folds: Any) -> Any:
    """Here `trial` predicts the mean of y in its training rows, and returns squared errors."""
    used = np.zeros(len(y), bool)

    def trial(train: Any, held_out: Any) -> Any:
        used[train] = used[held_out] = True
        return (y[held_out] - y[train].mean()) ** 2

    if (losses := answer(trial, folds)) is None:
        return None
    return {"losses": losses, "test rows used": int(used[folds == 0].sum())}


def with_rival_trials(answer: Any, y: Any, folds: Any, shifts: dict) -> Any:
    """Each trial predicts the mean of y in its training rows plus its shift, for squared errors."""
    trained, looks = np.zeros(len(y), bool), []

    def shifted_by(shift: float) -> Any:
        def trial(train: Any, held_out: Any) -> Any:
            trained[train] = True
            looks.append(0 in folds[held_out])
            return (y[held_out] - y[train].mean() - shift) ** 2

        return trial

    if (result := answer({name: shifted_by(s) for name, s in shifts.items()}, folds)) is None:
        return None
    leaked = int(trained[folds == 0].sum())
    return {"result": result, "test rows trained on": leaked, "looks at the test rows": sum(looks)}
