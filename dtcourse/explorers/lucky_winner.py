"""How much the best of many equal models is flattered by the rows that chose it."""

from math import comb

import numpy as np

from dtcourse.explorers.base import Explorer
from dtcourse.explorers.controls import choice, slider
from dtcourse.plots import new_axes
from dtcourse.plots.style import ACCENT, COLOURS, DASHES, add_legend, label_axes
from dtcourse.trees.arrays import Floats

TRUE_RATE = 0.2
ALT = (
    "Two distributions of a winning model's error rate. On fresh rows it centres on the true 20%. "
    "On the rows that chose it, it lies well below."
)


def chances_of_fewest(n_rows: int, n_models: int) -> Floats:
    """The chance of each count of errors, 0 to `n_rows`, for the best of independent models.

    >>> chances_of_fewest(1, 2).round(2).tolist()
    [0.96, 0.04]
    """
    counts = range(n_rows + 1)
    one = [comb(n_rows, k) * TRUE_RATE**k * (1 - TRUE_RATE) ** (n_rows - k) for k in counts]
    all_at_least = np.cumsum(one[::-1])[::-1] ** n_models
    return -np.diff(all_at_least, append=0)


def lucky_winner_explorer() -> Explorer:
    """Choose how many equally good models compete, and on how many rows."""
    ax = new_axes(640, 340)
    ax.plot([], [], color=ACCENT, lw=2, label="on the rows that chose it")
    ax.plot([], [], color=COLOURS[0], lw=2, ls=DASHES[1], label="on as many fresh rows")
    ax.set(xlim=(0, 45), ylim=(0, 1.08), yticks=[])
    label_axes(ax, "the winner's error rate (%)", "relative chance")
    add_legend(ax)

    def move(n_models: int, n_rows: int) -> str:
        rates = 100 * np.arange(n_rows + 1) / n_rows
        chosen, fresh = chances_of_fewest(n_rows, n_models), chances_of_fewest(n_rows, 1)
        ax.fill_between(rates, chosen / chosen.max(), color=ACCENT, alpha=0.12, lw=0, step="mid")
        ax.step(rates, chosen / chosen.max(), where="mid", color=ACCENT, lw=2)
        ax.step(rates, fresh / fresh.max(), where="mid", color=COLOURS[0], lw=2, ls=DASHES[1])
        return (
            f"On average the best of {n_models} is wrong on {rates @ chosen:.1f}% of the {n_rows} "
            f"rows that chose it, and on {rates @ fresh:.1f}% of fresh ones."
        )

    controls = {
        "n_models": slider("Models tried", [1, 2, 3, 5, 10, 20, 50, 100, 200], 20),
        "n_rows": choice("Held-out rows", [25, 50, 100, 250, 1000], 50),
    }
    return Explorer(ax, controls, move, ALT)
