"""The five sources' results, worked out without dtcourse: by fractions, R, Weka or scikit-learn."""

import json
from pathlib import Path

VALUES = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))


def claimed(claim):
    return VALUES[claim]
