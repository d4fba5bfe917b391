"""What a learner is told, through `check` as a notebook calls it."""

import json
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse import CheckFailed, check, hint, solution
from dtcourse.checking.compare import difference
from dtcourse.checking.values import decode, encode
from dtcourse.exercises import exercises_of
from dtcourse.trees import impurity
from tests.checking.notebook import failure_of, run_cell

EXERCISES = exercises_of("02_first_split")


def told(name, source):
    return str(failure_of(name, source, run_cell("")))


@pytest.mark.parametrize(
    "body, words",
    [
        ("raise NotImplementedError()", "not written yet"),
        ("x = 1", "reaches its end without a `return`"),
        ("print(1)", "printing is not returning"),
        ("return 'half'", "wrong type or shape"),
        ("return np.zeros(2)", "wrong type or shape"),
        ("labels[:] = labels[0]; return 0", "changes its input `labels`"),
        ("return 1 / 0", "line 2 of the cell that defines gini:\n    return 1 / 0"),
        ("return gini(labels)", "calls itself without end"),
        ("raise SystemExit", "SystemExit"),
        ("raise KeyboardInterrupt", "endless loop"),
        (
            "from dtcourse import trees; return trees.impurity(labels)",
            "hands its work to a library",
        ),
    ],
)
def test_each_kind_of_fault_has_a_plain_message(body, words):
    message = told("gini", f"def gini(labels):\n    {body}")
    assert " ".join(words.split()) in " ".join(message.split())
    assert "Traceback" not in message and "attempt.py" not in message


def test_an_answer_in_a_file_of_its_own_is_treated_like_one_in_a_notebook():
    def gini(labels):
        return impurity(labels)

    with pytest.raises(CheckFailed, match="hands its work"):
        check("gini", gini)


def test_the_smallest_failing_case_is_shown_with_both_results():
    message = told("gini", "def gini(labels):\n    return 7 if len(set(labels)) == 1 else -1")
    first = EXERCISES["gini"].visible.cases[0]
    assert f"labels = np.array({decode(first.args)[0].tolist()})" in message
    assert "Yours:" in message and "Expected:" in message


def test_a_failure_that_comes_from_an_earlier_answer_points_there():
    source = "def gini(labels):\n    return 0\n" + EXERCISES["weighted_gini"].source
    assert "Fix gini first" in told("weighted_gini", source)


def test_a_right_answers_warnings_stay_off_stderr(capsys):
    source = EXERCISES["gini"].source.replace("    return", "    np.log(np.zeros(1))\n    return")
    assert check("gini", run_cell(source)["gini"]) is None
    assert capsys.readouterr().err == ""


def test_a_by_hand_check_never_prints_the_answer():
    question = EXERCISES["gini_of_three_grades"]
    for value in (..., 0.1, "x", (0, 54), question.typed(question.table) + 0.005):
        with pytest.raises(CheckFailed) as caught:
            check(question.name, value)
        assert str(question.typed(question.table)) not in str(caught.value)


def test_hints_come_in_order_and_the_solution_on_request(capsys, monkeypatch):
    monkeypatch.delitem(sys.modules, "IPython", raising=False)
    for expected in EXERCISES["thresholds"].hints:
        hint("thresholds")
        assert expected in capsys.readouterr().out
    solution("thresholds")
    assert EXERCISES["thresholds"].source in capsys.readouterr().out


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers() | st.text(max_size=2), inner, max_size=3)
        | st.lists(st.floats(), max_size=4).map(np.array)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(VALUES)
def test_a_value_survives_the_trip_between_processes_and_differs_from_another(value):
    back = decode(json.loads(json.dumps(encode(value))))
    assert difference(back, value, 0) is None
    assert difference([back], [value, value], 0) is not None
