"""Reading a mark scheme, showing a student's text safely, and finding work that looks alike."""

import html
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtcourse.autograder.recognising import course_outlines
from dtcourse.checking.questions import Written
from dtcourse.exercises import exercises_of
from dtcourse.teach.by_hand.answers import similar_together
from dtcourse.teach.by_hand.names import without_names
from dtcourse.teach.grades.mark_schemes import BULLET, first_rubric, with_points
from dtcourse.teach.grades.rubrics import Rubric, RubricItem
from dtcourse.teach.pages.look_alikes import look_alikes
from dtcourse.teach.pages.rendering import markdown
from tests.teach.classroom import LESSON, WRITTEN


def test_each_of_our_guides_is_a_list_whose_points_are_the_questions():
    for outline in course_outlines():
        for item in (each for each in outline.items if each.written):
            assert isinstance(written := exercises_of(outline.name)[item.name], Written)
            stated = [with_points(each)[1] for each in BULLET.findall(written.guide)]
            assert sum(stated) == item.points and len(stated) <= 10, item.name


@pytest.mark.parametrize(
    "scheme, items",
    [
        ("* Bias [2]\n* Variance [1]", {"Bias": 2, "Variance": 1}),
        ("1. Defines it (1 mark)\n2) An example - 2 pts", {"Defines it": 1, "An example": 2}),
        ("- **1,5 points:** a\n- b\n  and more", {"A": 1.5, "B and more": 1.5}),
        ("3 points for the rule\n-1 point if no units", {"The rule": 3, "No units": -1}),
        ("One point each for: a; b; c. Be kind.", {"A": 1, "B": 1, "C.": 1}),
        ("- 3 leaves\n- 10 rows", {"3 leaves": 1.5, "10 rows": 1.5}),
        ("- 4 points: a\n- 2 points: b", {"A": 2, "B": 1}),
        ("1. a (2 pts)\n   - accept b\n2. c\n\n* Deduct 1 point if d", {"A": 2, "C": 1, "D": -1}),
        ("| Item | Points |\n|--|--|\n| a | 2 |\n| b | 1 pt |", {"A": 2, "B": 1}),
        ("Should mention overfitting.", {"A full answer": 3}),
    ],
)
def test_a_mark_scheme_becomes_items(scheme, items):
    assert {each.text: each.points for each in first_rubric(scheme, 3).items} == items


PIECES = [
    "$",
    "$$",
    r"\text{",
    "}",
    "<img src=x onerror=f()>",
    "</script>",
    r"\href{javascript:f}{",
]
PIECES += [
    r"\style{position:fixed}{",
    r"\frac{",
    "[a](javascript:f)",
    "![a](http://x)",
    "&lt;",
    "\n",
]
PIECES += [
    r"\color{\"}",
    "`",
    "x",
    " ",
    r"\def\a{\a\a}\a",
    r"\unicode{x3c}",
    "&#x3c;b&#x3e;",
    "(a)",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["", "$", "$$"]))
def test_whatever_a_student_writes_stays_text(pieces, around):
    page = ElementTree.fromstring(
        f"<p>{markdown(around + ''.join(pieces) + around)}</p>".replace("<br>", "")
    )
    for node in page.iter():
        assert re.fullmatch(r"\{.*MathML\}m\w+|p|div|span|code|pre", node.tag)
        assert not {"href", "style", "src", "id", "onerror"} & {*node.attrib}


def test_a_signature_is_hidden_and_the_answer_is_not():
    text = "The ash tree scores 0.731. -- ALDER ASH (731), alder@example.org"
    hidden = without_names(text, ["Alder Ash", "731", "alder@example.org", ""])
    assert hidden == "The ash tree scores 0.731. -- [name] ([name]), [name]"


@pytest.mark.parametrize(
    "name, signed, hidden",
    [
        ("王小明", "我是王小明。", "我是[name]。"),
        ("Sean O'Brien", "Sean O’Brien", "[name]"),
        ("Łukasz Núñez", "by Lukasz Nunez, é", "by [name], é"),
        (
            "Mary-Jane Li",
            "MaryJane, _Mary-Jane_ and Li like lists",
            "[name], _[name]_ and [name] like lists",
        ),
    ],
)
def test_a_name_is_hidden_however_it_is_typed(name, signed, hidden):
    assert without_names(signed, [name]) == hidden


def test_a_deduction_counts_even_where_the_items_earn_more_than_the_question_is_worth():
    items = RubricItem("a", "", 2), RubricItem("b", "", 2), RubricItem("c", "", -0.5)
    assert [Rubric(items, 3).score(ticks) for ticks in ("ab", "abc", "c")] == [3, 2.5, 0]


def test_similar_answers_come_together():
    texts = ["the search is greedy", "no idea", "pure side of 27", "", "it is a greedy search"]
    texts += ["one pure side has 27", "sorry, no idea"]
    place = {text: i for i, text in enumerate(texts[i] for i in similar_together(texts))}
    pairs = [(0, 4), (1, 6), (2, 5)]
    assert [abs(place[texts[a]] - place[texts[b]]) for a, b in pairs] == [1, 1, 1]


def test_only_rare_likeness_counts():
    rng, words = np.random.default_rng(0), [f"word{i}" for i in range(300)]
    lesson, popular, copied, *own = (" ".join(rng.choice(words, 50)) for _ in range(43))
    answers = dict(
        enumerate([*own, lesson, lesson, *[popular] * 9, "It is greedy.", "It is greedy."])
    )
    answers |= {"a": copied, "b": f"I think that {copied.upper()}", "c": copied.replace("1 ", " ")}
    assert look_alikes(answers, [lesson], is_code=False) == [["a", "b", "c"]]


ODD = """def gini(labels):
    heap, tally = list(labels), 0
    while heap:
        chosen = heap.pop(len(heap) // 2)
        tally = tally + len([1 for other in labels if str(other) != str(chosen)])
    return tally / (len(labels) * len(labels)) + 0 * len(heap)"""
PARAGRAPH = (
    "The computer is like a hungry goat <b>that</b> eats the nearest grass first, and it never "
    "wonders whether a better meadow might lie behind the hill."
)


def test_the_report_lists_shared_odd_work_and_feedback_says_nothing_of_it(room):
    for student in "abcde":
        attempt = room.solved(student)
        if student in "abc":
            attempt.cell("gini")["source"] = ODD.replace("heap", f"pile_{student}")
            attempt.cell(WRITTEN)["source"] = PARAGRAPH
        else:
            attempt.cell(WRITTEN)["source"] = f"It is greedy, says {student}."
        room.hand_in(attempt)
    assert {row["score"] for row in room.grade().values()} == {"16", ""}
    report = (room.course.root / "reports" / f"{LESSON}.html").read_text(encoding="utf-8")
    listed = report.partition("looks alike")[2].partition("Marking guides")[0]
    [summary] = re.findall("(?s)<summary>(.*?)</summary>", listed)
    assert " ".join(summary.split()) == f"(a), (b), (c): gini, {WRITTEN}"
    assert listed.count(html.escape(PARAGRAPH)) == 3 and "alike" not in room.feedback("a")
