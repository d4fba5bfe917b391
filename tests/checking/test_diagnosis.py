"""A failed check points at the learner's faulty line, says only what is so, and does no harm."""

import ast
import random
import re
from contextlib import suppress
from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse import check
from dtcourse.checking.attempt import attempt, compiled
from dtcourse.checking.code import Code
from dtcourse.checking.diagnosis import examine, search
from dtcourse.checking.diagnosis.known import Targets
from dtcourse.checking.diagnosis.program import CannotCopy, program_of
from dtcourse.checking.diagnosis.sandbox import Sandbox, sealed
from dtcourse.checking.diagnosis.slips import MESSAGES
from dtcourse.checking.diagnosis.wording import CHANGES
from dtcourse.exercises import exercises_of
from dtcourse.learner import cells
from tests.checking.notebook import failure_of, notebook_before, run_cell, words_of
from tests.exercises.mutants import mutants

FIRST_SPLIT = exercises_of("02_first_split")
# Each answer has one slip, on the line that ends in the slip's name.
SLIPS = """
def tree_accuracy(tree, X, y):
    right = 0
    for row, label in zip(X, y):
        right += predict_one(tree, row) == label
        return right / len(y)  # return inside a loop

def tree_accuracy(tree, X, y):
    right = [predict_one(tree, X[i]) == y[i] for i in range(1, len(y))]  # bound
    return sum(right) / len(y)

def tree_accuracy(tree, X, y):
    right = sum(predict_one(tree, row) == label for row, label in zip(X, y))
    return right // len(y)  # whole-number division

def tree_accuracy(tree, X, y):
    guesses = np.zeros(len(y))  # array of the wrong type
    for i, row in enumerate(X):
        guesses[i] = predict_one(tree, row)
    return np.mean(guesses == y)

def class_results(midterm, final):
    return np.where(midterm > 60 & final > 40 | final > 70, 1, 0)  # & without brackets

def predict_one(tree, row):
    while "prediction" not in tree:
        tree = tree["left" if tree["column"] <= tree["threshold"] else "right"]  # missing lookup
    return tree["prediction"]

def gini(labels):
    total = 0
    for each in set(labels):
        total =+ np.mean(labels == each) ** 2  # =+ for +=
    return 1 - total

def gini(labels):
    counts = np.unique(labels, return_counts=True)[1]
    return 1 - np.sum(counts / len(labels) ** 2)  # brackets

def gini(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - np.sum(shares ^ 2)  # ^ for a power

def gini(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return round(1 - np.sum(shares**2), 3)  # rounded

def gini(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return 1 - (shares**2).sum  # method not called

def gini(labels, shares=[]):  # mutable default
    shares += [np.mean(labels == each) for each in set(labels)]
    return 1 - sum(share**2 for share in shares)

def thresholds(x):
    values = np.array(list(set(x)))  # a set has no order
    return (values[:-1] + values[1:]) / 2

def thresholds(x):
    values = list(set(x)).sort()  # None from an in-place method
    return [(a + b) / 2 for a, b in zip(values, values[1:])]

def thresholds(x):
    values, found = np.unique(x), np.array([])
    for a, b in zip(values, values[1:]):
        np.append(found, (a + b) / 2)  # result not kept
    return found

def thresholds(x):
    values = np.unique(x)
    found = np.zeros_like(values[1:])  # floats in an integer array
    found[:] = values[1:] / 2
    found[:] = found + values[:-1] / 2
    return found

def count_table(x, y, threshold):
    classes = sorted(set(y))
    table = [[0] * len(classes)] * 2  # one list repeated
    for value, label in zip(x, y):
        table[int(value > threshold)][classes.index(label)] += 1
    return table

def running_counts(codes, n_classes):
    return np.cumsum(np.eye(n_classes)[codes])  # axis

def grow_stump(X, y):
    if len(set(y)) == 1 or (cut := best_cut(X, y)) is None:
        return make_leaf(y)
    left = X[cut[0]] <= cut[1]  # rows for columns
    sides = {"left": make_leaf(y[left]), "right": make_leaf(y[~left])}
    return {"column": cut[0], "threshold": cut[1]} | sides

def gap_scores(x, labels, threshold):
    def cost(side):
        return len(side) - sum(np.sum(side == c) ** 2 / len(side) for c in set(side))
    left, right, gaps = labels[x <= threshold], labels[x > threshold], labels[np.isnan(x)]
    sides = [(left + gaps, right), (left, right + gaps)]  # + to join arrays
    return [(cost(a) + cost(b)) / len(x) for a, b in sides]

def gap_scores(x, labels, threshold):
    def cost(side):
        return len(side) - sum(np.sum(side == c) ** 2 / len(side) for c in set(side))
    left, right = labels[x <= threshold], labels[x > threshold]
    gaps = labels[x == np.nan]  # compared with nan
    sides = [(np.append(left, gaps), right), (left, np.append(right, gaps))]
    return [(cost(a) + cost(b)) / len(x) for a, b in sides]

def split_error(x, y, threshold):
    n_left = np.sum(x <= threshold)  # order of the rows
    return squared_error(y[:n_left]) + squared_error(y[n_left:])
""".strip().split("\n\n")


@pytest.fixture(autouse=True)
def time_enough(monkeypatch):
    """What is found must not depend on how busy the machine is, and a fault of ours must show."""
    monkeypatch.setattr(examine, "suppress", lambda _: suppress(CannotCopy))
    monkeypatch.setattr(examine, "SECONDS", 30)
    monkeypatch.setattr("dtcourse.checking.diagnosis.sandbox.SECONDS_A_RUN", 5)


@pytest.fixture
def no_known_mistakes(monkeypatch):
    """As for an exercise that lists none."""
    monkeypatch.setattr(examine, "known_mistake", lambda *_: None)
    monkeypatch.setattr(Targets, "telling", [])


@pytest.mark.parametrize("source", SLIPS, ids=lambda source: source.partition("  # ")[2][:22])
def test_a_slip_is_named_and_its_line_is_shown(source, no_known_mistakes):
    name, lines = re.match(r"def (\w+)", source)[1], source.splitlines()
    [(number, line)] = [(i, each.strip()) for i, each in enumerate(lines, 1) if "  # " in each]
    failure = failure_of(name, source)
    assert (failure.mistake, failure.line) == (line.partition("  # ")[2], number), str(failure)
    assert f"Look at line {number}:\n    {line}" in str(failure)


def test_a_loop_that_lacks_its_step_is_ended_and_named(monkeypatch):
    monkeypatch.setattr(cells, "SECONDS_A_CASE", 0.1)
    source = """
    def gini(labels):
        i, total = 0, 0
        while i < len(labels):
            total += np.mean(labels != labels[i])
        return total / len(labels)"""
    failure = failure_of("gini", source)
    assert failure.line == 3 and MESSAGES["loop that stands still"] in words_of(failure)


def test_the_repair_itself_is_never_shown():
    source = "def halfway(low, high):\n    return (low + high) / 3"
    failure = failure_of("halfway", source)
    assert failure.line == 2 and "/ 2" not in str(failure)


def test_a_harmless_slip_is_not_blamed():
    source = """
    def gini(labels, unused=[]):
        np.sort(labels)
        shares = [np.mean(labels == each) for each in list(set(labels))]
        return 1 + sum(share**2 for share in shares)"""
    failure = failure_of("gini", source)
    assert (failure.mistake, failure.line) == ("operator", 4)


def test_a_slip_on_top_of_a_known_mistake_gets_both_explained():
    source = """
    def entropy(labels):
        shares = np.unique(labels, return_counts=True)[1] / len(labels)
        return np.sum(shares * np.log(shares))"""
    failure = failure_of("entropy", source)
    assert (failure.mistake, failure.line) == ("sign lost", 3) and "logarithm" in str(failure)


def test_a_known_mistake_is_named_and_a_by_hand_one_too():
    gini = FIRST_SPLIT["gini"]
    assert failure_of("gini", gini.wrong_source(gini.mistakes[0])).mistake == gini.mistakes[0].name
    assert failure_of("most_mixed_node", "most_mixed_node = 'a'").mistake == "chose (a)"


def test_what_is_left_gets_the_values_of_its_lines():
    source = """
    def gini(labels):
        distinct = len(set(labels))
        for step in range(2):
            distinct = distinct * 7
        return np.cos(distinct)"""
    failure = failure_of("gini", source)
    assert (failure.mistake, failure.line) == ("", None)
    assert "4 distinct = distinct * 7 distinct is 7, then 49" in words_of(failure)


def test_a_tree_in_an_input_has_a_line_for_each_node():
    failure = failure_of("depth_of", "def depth_of(tree):\n    return 0.5 * ('left' in tree)")
    assert re.search(r"tree = \{'column'[^{]*\}\n +├─ 'left': .*\n +└─ 'right': ", str(failure))


def test_the_line_that_changes_an_input_is_shown():
    source = """
    def thresholds(x):
        n = len(x)
        x.sort()
        return [(a + b) / 2 for a, b in zip(x, x[1:n]) if a < b]"""
    failure = failure_of("thresholds", source)
    assert (failure.mistake, failure.line) == ("changes its input", 3)


def test_a_change_to_an_input_after_a_recursive_call_is_blamed_on_its_own_line():
    source = """
    def depth_of(tree):
        if "left" in tree:
            tree["depth"] = 1 + max(depth_of(tree["left"]), depth_of(tree["right"]))
        return tree.get("depth", 0)"""
    assert failure_of("depth_of", source).line == 3


BEST_SPLIT = FIRST_SPLIT["best_split"].source
UNTRUE = [
    (
        "thresholds",
        "def thresholds(x):\n  v, out = np.unique(x), np.array([])\n  for i in range(len(v) - 1):\n"
        "    out[i] = (v[i] + v[i + 1]) / 2\n  return out",
        "neighbour",
    ),
    ("best_split", BEST_SPLIT.replace("y[x ", "y[X[:, 0] "), "`return`"),
    ("best_split", BEST_SPLIT.replace("np.inf", "0").replace("< lowest -", "> lowest +"), "`ret"),
    (
        "deal_folds",
        exercises_of("15_capstone")["deal_folds"].source.replace("% n_folds", "// n_folds"),
        "type or shape",
    ),
    ("gini", FIRST_SPLIT["gini"].source.replace("1 - np.sum", "1.00037 - np.sum"), "round"),
    (
        "depth_of",
        "def depth_of(tree, d=0):\n  while 'left' in tree:\n    d += 1\n"
        "    tree = tree['left'] if d % 2 else tree['right']\n  return d",
        "this mistake",
    ),
    ("gini_of_three_grades", "gini_of_three_grades = (0.3, 0.6, 0.1)", "point"),
]


@pytest.mark.parametrize("name, source, guess", UNTRUE, ids=[each[2] for each in UNTRUE])
def test_no_guess_is_made_that_the_code_does_not_bear_out(name, source, guess):
    assert guess not in words_of(failure_of(name, source)).partition("The smallest case")[0]


def test_a_by_hand_slip_is_named_only_for_its_own_number():
    question = FIRST_SPLIT["score_one_cut"]
    *sides, average = question.slips[0].solve(question.table)
    assert question.judge((*sides, round(average, 3))).mistake == "no weights"
    assert question.judge((*sides, round(average + 0.0015, 4))).mistake == ""
    assert "with a point" in FIRST_SPLIT["gini_of_three_grades"].judge((0, 54)).summary


RIGHT = {
    "count_table": """
    import pandas as pd
    def count_table(x, y, threshold):
        sides = pd.crosstab(x > threshold, y)
        return sides.reindex([False, True], fill_value=0)""",
    "gini": """
    from sklearn.preprocessing import LabelEncoder
    def gini(labels):
        counts = np.bincount(LabelEncoder().fit_transform(labels))
        return 1 - np.sum((counts / len(labels)) ** 2)""",
    "shuffle_importance": """
    from sklearn.metrics import mean_squared_error
    def shuffle_importance(predict, X, y, column, n_repeats, rng):
        errors, shuffled = [], X.copy()
        for _ in range(n_repeats):
            shuffled[:, column] = rng.permutation(X[:, column])
            errors.append(mean_squared_error(y, predict(shuffled)))
        return np.mean(errors) - mean_squared_error(y, predict(X))""",
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_data_frame_and_a_small_tool_of_a_library_are_accepted(name, capsys):
    check(name, run_cell(RIGHT[name])[name])
    assert capsys.readouterr().out.startswith("✓")


def test_an_extra_key_in_a_tree_is_named():
    source = exercises_of("06_growing_a_tree")["make_leaf"].source.replace(
        '{"pred', '{"n": 1, "pred'
    )
    assert "adds the key 'n'" in words_of(failure_of("make_leaf", source))


@pytest.mark.parametrize("in_helper", [False, True])
def test_an_endless_loop_is_ended_and_its_line_is_given(in_helper, monkeypatch):
    monkeypatch.setattr(cells, "SECONDS_A_CASE", 0.2)
    monkeypatch.setattr(examine, "SECONDS", 0.2)
    loop = """
    def gini(labels):
        for each in labels:
            while each == each:
                try:
                    np.unique(labels)[99]
                except:
                    pass"""
    names = run_cell(loop)
    name = "weighted_gini" if in_helper else "gini"
    failure = failure_of(name, FIRST_SPLIT[name].source if in_helper else "", names)
    assert failure.line == 3
    assert "line 3 of the cell that defines gini: while each == each:" in words_of(failure)
    assert ("Fix gini first" in words_of(failure)) == in_helper


@pytest.mark.parametrize(
    "effect",
    [
        "with open(path, 'a') as file: file.write('x')",
        "opened.write('x'); opened.flush()",
        "np.savetxt(f'{path}{np.random.random()}', [1])",
        "import os; os.mkdir(f'{path}{np.random.random()}')",
        "write('x'); opened.flush()",
    ],
)
def test_a_side_effect_happens_once_for_each_case_and_no_more(effect, tmp_path):
    with (tmp_path / "log").open("a", encoding="utf-8") as opened:
        names = run_cell("") | {"path": opened.name, "opened": opened, "write": opened.write}
        failure_of("gini", f"def gini(labels):\n    {effect}\n    return len(labels) / 77", names)
    made = (tmp_path / "log").stat().st_size + len([*tmp_path.iterdir()]) - 1
    assert made == len(FIRST_SPLIT["gini"].visible.cases)


def test_the_search_leaves_the_learners_names_and_generators_as_they_were():
    source = """
    calls, count = [], 0
    def gini(labels):
        global count
        count += 1
        calls.append(np.random.random() + random.random())
        return 1 + sum(np.mean(labels == each) ** 2 for each in set(labels))"""
    names, n_cases = run_cell("import random"), len(FIRST_SPLIT["gini"].visible.cases)
    random.seed(0), np.random.seed(0)  # noqa: NPY002
    assert failure_of("gini", source, names).line == 6
    assert names["count"] == len(names["calls"]) == n_cases
    assert names.keys() == run_cell(f"import random\nif 1:{source}").keys()
    assert np.random.random() == np.random.RandomState(0).random(n_cases + 1)[-1]  # noqa: NPY002


def test_the_search_stops_at_its_deadline(monkeypatch):
    """On a clock that moves a millisecond whenever it is read."""
    readings = iter(range(10**9))
    for module in ("examine", "sandbox", "search"):
        clock = f"dtcourse.checking.diagnosis.{module}.perf_counter"
        monkeypatch.setattr(clock, lambda: next(readings) / 1000)
    monkeypatch.setattr(examine, "SECONDS", 0.75)
    failure_of("best_split", BEST_SPLIT.replace("return best", "return np.cos(lowest), 'odd'"))
    assert 300 < next(readings) < 800


def test_edits_that_could_fill_the_memory_are_not_tried():
    source = """
    def gini(labels):
        found = []
        for each in labels:
            found.append(len(found))
        return np.cos(found + np.zeros(len(labels))).max()"""
    scene = search_on("gini", source).scene
    edits = [edit for kind in search.LARGER for edit in kind(scene)]
    for danger in ("found.append(found)", "np.zeros(labels)"):
        risky = [edit for edit in edits if danger in scene.program.after(edit).text]
        assert risky and all(map(scene.is_reckless, risky))


def search_on(name, source):
    answer, cases = run_cell(source, notebook_before(name))[name], cells.find(name).visible
    call = compiled(cases.call)
    outcomes = [attempt(answer, case.args, call, seconds=1) for case in cases.cases]
    return search.Search(program_of(answer, name, ()), outcomes, Targets(cases), Sandbox(call, inf))


MUTANTS = [
    (each.name, source)
    for lesson in ("02_first_split", "06_growing_a_tree")
    for each in exercises_of(lesson).values()
    if isinstance(each, Code)
    for _, source in mutants(each.source)
]


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.sampled_from(MUTANTS))
def test_every_edit_is_valid_python_and_has_words_and_a_line(mutant):
    with sealed():
        scene = search_on(*mutant).scene
    for edit in (edit for kind in search.SMALL + search.LARGER for edit in kind(scene)):
        assert edit.slip in MESSAGES | CHANGES
        assert 1 <= edit.line <= len(mutant[1].splitlines())
        ast.parse(ast.unparse(scene.program.after(edit).definitions[mutant[0]]))


def test_a_program_that_is_suspended_in_the_middle_of_a_check_still_passes(monkeypatch):
    readings = iter([0, 0, 0, 0])
    monkeypatch.setattr("dtcourse.checking.endless.perf_counter", lambda: next(readings, 3600))
    check("gini", run_cell(FIRST_SPLIT["gini"].source)["gini"])
    assert "gini" not in cells.failed_checks
