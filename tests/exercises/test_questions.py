"""By-hand questions, quizzes and hints, in every lesson."""

import json

import pytest

from dtcourse.checking.questions import ByHand, Quiz, as_typed
from dtcourse.exercises import exercises_of, lessons

pytestmark = pytest.mark.parametrize("lesson", lessons())


def all_of(kind, lesson):
    return [each for each in exercises_of(lesson).values() if isinstance(each, kind)]


def test_each_exercise_has_three_hints(lesson):
    for exercise in exercises_of(lesson).values():
        assert len(set(exercise.hints)) == 3, exercise.name


def test_by_hand_answers_pass_and_slips_are_named_on_any_table(lesson):
    for question in all_of(ByHand, lesson):
        assert question.slips, question.name
        assert question.judge(...).state == "blank"
        for slip in question.slips:
            found = question.judge(as_typed(slip.solve(question.table)))
            assert (question.name, found.mistake) == (question.name, slip.name)
        for table in [question.table, *question.pool(seed=1, size=20)]:
            assert question.judge(question.typed(table), table).passed, (question.name, table)
            assert question.working(table)


def test_a_class_gets_tables_of_one_size_with_many_different_answers(lesson):
    for question in all_of(ByHand, lesson):
        pool = question.pool(seed=1, size=200)
        sizes = {tuple(map(len, table.values())) for table in [question.table, *pool]}
        assert (len(pool), len(sizes)) == (200, 1), question.name
        answers = [json.dumps(question.typed(table)) for table in pool]
        assert max(map(answers.count, answers)) <= len(pool) / 4, question.name


def test_one_option_of_a_quiz_is_right_and_each_has_its_reply(lesson):
    for quiz in all_of(Quiz, lesson):
        assert "".join(quiz.replies) in ("abc", "abcd", "abcde"), quiz.name
        assert [letter for letter in quiz.replies if quiz.judge(letter).passed] == [quiz.right]
        assert len(set(quiz.replies.values())) == len(quiz.replies), quiz.name
