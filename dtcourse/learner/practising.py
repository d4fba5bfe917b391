"""`practice()`: by-hand questions on fresh tables, and quizzes. Missed ones come more often."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from dtcourse.autograder.matching import Match
from dtcourse.autograder.outline import Outline
from dtcourse.autograder.recognising import course_outlines
from dtcourse.checking.kit import kit_with
from dtcourse.checking.questions import ByHand, Quiz, Table, as_markdown, judge_form
from dtcourse.errors import Problem
from dtcourse.exercises import exercises_of
from dtcourse.learner.folder import own_folder
from dtcourse.lessons import lesson_named
from dtcourse.notebooks import read_notebook, write_whole

HISTORY = ".practice.json"
"""In the learner's folder. By question: the right answers in a row, or minus the wrong ones."""
OPTION = re.compile(r"^- \*\*\((\w)\)\*\* (.*(?:\n  .*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Asked:
    question: ByHand | Quiz
    table: Table | None


class Practice:
    """Each method returns the Markdown to show."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng, self.last_name = rng, ""
        self.asked: Asked | None = None

    def ask(self, lesson: str | int | None) -> str:
        if not (found := questions_from(lesson)):
            if lesson is None:
                return 'No saved lesson here has an answer yet. Name one, as in `practice("02")`.'
            return "In a class, this lesson's questions are marked, so they can't be practised."
        names = [name for name in found if name != self.last_name] or [*found]
        history = read_history()
        weights = np.array([weight(history.get(name, 0)) for name in names])
        self.last_name = name = str(self.rng.choice(names, p=weights / weights.sum()))
        outline, question = found[name], exercises_of(found[name].name)[name]
        text = re.sub(rf"`{name} = (.*?)`", r"`practice(answer=\1)`", outline.statement_of(name))
        if isinstance(question, Quiz):
            text, question = shuffled(text, question, self.rng)
            self.asked, end = Asked(question, None), 'Answer as in `practice(answer="a")`.'
        else:
            assert isinstance(question, ByHand)
            [table] = question.pool(int(self.rng.integers(2**62)), 1)
            self.asked, end = Asked(question, table), as_markdown(table)
        source = f"*From [lesson {outline.name[:2]}]({outline.name}.ipynb).*"
        return "\n\n".join([re.sub(r"^(### [A-Za-z ]+?) \d+", r"\1", text), end, source])

    def mark(self, answer: Any) -> str:
        if self.asked is None:
            return "No question is waiting for an answer. Run `practice()` for one."
        question, table = self.asked.question, self.asked.table
        if fault := judge_form("The answer", answer, question.form):
            return "Put your answer in place of `...`." if fault.state == "blank" else fault.summary
        self.asked = None
        if isinstance(question, Quiz):
            verdict = question.judge(answer)
            right = f"**({question.right})** is right. {question.replies[question.right]}"
            working = "" if verdict.passed else right
        else:
            assert table
            verdict, working = question.judge(answer, table), question.working(table)
        remember(question.name, verdict.passed)
        reply = f"{'✓' if verdict.passed else '✗'} {verdict.summary}".replace(
            question.name, "Your answer"
        )
        return "\n\n".join(filter(None, [reply, working, "Run `practice()` for another."]))


def weight(streak: int) -> float:
    """How likely a question is to come. A miss makes it 4 times so, and a right answer half."""
    return 2.0 ** min(1 - streak, 4) if streak < 0 else 0.5 ** min(streak, 3)


def questions_from(lesson: str | int | None) -> dict[str, Outline]:
    """Those of one lesson, or else all that the learner's saved notebooks have an answer to."""
    outlines = {each.name: each for each in course_outlines()}
    if lesson is None:
        folder = own_folder()
        found = {name: each for each in outlines.values() for name in answered_in(folder, each)}
    else:
        outline = outlines[lesson_named(str(lesson), [*outlines])]
        found = dict.fromkeys(outline.answers, outline)
    return {
        name: outline
        for name, outline in found.items()
        if isinstance(exercises_of(outline.name).get(name), ByHand | Quiz) and not kit_with(name)
    }


def answered_in(folder: Path, outline: Outline) -> list[str]:
    with suppress(Problem):
        notebook = read_notebook(folder / f"{outline.name}.ipynb")
        return [*Match(outline, notebook).answering]
    return []


def shuffled(statement: str, quiz: Quiz, rng: np.random.Generator) -> tuple[str, Quiz]:
    """A quiz with its options in another order, so that remembering a letter is no help."""
    options = dict(OPTION.findall(statement))
    was = dict(zip(options, rng.permutation([*options]).tolist(), strict=True))
    text = OPTION.sub(lambda found: f"- **({found[1]})** {options[was[found[1]]]}", statement)
    right = next(letter for letter in was if was[letter] == quiz.right)
    return text, Quiz(quiz.name, right, {x: quiz.replies[was[x]] for x in was}, quiz.hints)


def read_history() -> dict[str, int]:
    """Nothing but the choice of questions rests on it, so a damaged one is started afresh."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        data = json.loads((own_folder() / HISTORY).read_bytes())
        return {name: int(streak) for name, streak in data.items()}
    return {}


def remember(name: str, passed: bool) -> None:
    history = read_history()
    streak = history.get(name, 0)
    history[name] = max(streak, 0) + 1 if passed else min(streak, 0) - 1
    with suppress(OSError):
        write_whole(own_folder() / HISTORY, json.dumps(history))


practice = Practice(np.random.default_rng())
