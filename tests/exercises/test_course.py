"""The course as a whole: its lessons, its names and its size."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from dtcourse.checking.code import Code
from dtcourse.checking.questions import ByHand, Quiz, Written
from dtcourse.exercises import exercises_of, lessons
from dtcourse.explorers import all_explorers

ROOT = Path(__file__).parents[2]
FEWEST = {"code": 60, "by_hand": 20, "quizzes": 45, "explorers": 15, "mistakes": 130}


def all_of(kind):
    every = (each for lesson in lessons() for each in exercises_of(lesson).values())
    return [each for each in every if isinstance(each, kind)]


def counts():
    """The course's size. Mistakes are those of the code exercises and the by-hand slips."""
    code, by_hand = all_of(Code), all_of(ByHand)
    return {
        "code": len(code),
        "by_hand": len(by_hand),
        "quizzes": len(all_of(Quiz)),
        "written": len(all_of(Written)),
        "explorers": len(all_explorers()),
        "mistakes": sum(len(e.mistakes) for e in code) + sum(len(e.slips) for e in by_hand),
    }


def test_exercise_names_are_unique_in_the_course():
    # From the lists, since `exercises_of` would hide a name that one lesson repeats.
    modules = [import_module(f"dtcourse.exercises.l{lesson}") for lesson in lessons()]
    names = Counter(each.name for module in modules for each in module.EXERCISES)
    assert [name for name, n in names.items() if n > 1] == []


@pytest.mark.parametrize("folder", ["notebooks", "solutions"])
def test_the_lessons_are_the_notebooks(folder):
    assert lessons() == sorted(path.stem for path in (ROOT / folder).glob("*.ipynb"))


def test_the_page_for_instructors_links_to_every_lesson():
    page = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    assert re.findall(r"\(\.\./notebooks/(\w+)\.ipynb\)", page) == lessons()


def test_every_explorer_is_in_a_lesson():
    text = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("notebooks/*.ipynb"))
    assert set(re.findall(r"(\w+_explorer)\(", text)) == all_explorers().keys()


@pytest.mark.parametrize("kind", FEWEST)
def test_the_course_has_enough(kind):
    assert counts()[kind] >= FEWEST[kind]


def test_the_readme_gives_the_counts():
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    sentence = (
        "{code} code exercises, {by_hand} by-hand questions, {quizzes} quiz questions, "
        "{written} written answers and {explorers} explorers"
    )
    phrases = [each.format(**counts()) for each in (sentence, "{mistakes} mistakes")]
    assert [each for each in phrases if not re.search(rf"\b{re.escape(each)}", readme)] == []
