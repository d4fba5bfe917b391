"""Made-up exam results, some recorded wrongly, so that we know what a tree ought to find."""

import numpy as np
import pandas as pd

MISRECORDED = 0.12


def misrecorded_exam(n: int = 100, seed: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Marks, and the exam rule's result, which each student has a 12% chance of having reversed.

    >>> X, y = misrecorded_exam(30)
    >>> X.shape, sorted(set(y))
    ((30, 2), ['failed', 'passed'])
    """
    rng = np.random.default_rng(seed)
    midterm, final = rng.integers(20, 101, (2, n))
    passed = np.where(midterm > 60, final > 40, final > 70)
    recorded = passed ^ (rng.random(n) < MISRECORDED)
    marks = pd.DataFrame({"midterm": midterm, "final": final})
    return marks, pd.Series(np.where(recorded, "passed", "failed"), name="result")
