"""A class's feedback gets the diagnosis of a notebook, and nothing from the hidden run."""

from dtcourse.exercises import exercises_of
from tests.teach.classroom import LESSON, lost

EXERCISES = exercises_of(LESSON)


def test_the_faulty_line_is_in_the_feedback_even_above_a_wrong_earlier_answer(room):
    attempt = room.solved().answer("gini", mistake=0)
    source = EXERCISES["weighted_gini"].source.replace("gini(left) +", "gini(left) -")
    attempt.cell("weighted_gini")["source"] = f"\n\n{source}"
    assert lost(room.row_for(attempt)) == {"gini", "weighted_gini"}
    feedback = room.feedback()
    assert EXERCISES["gini"].mistakes[0].message in feedback
    assert "an operator" in feedback and "Look at line 6:" in feedback


def test_a_visible_check_that_fails_only_after_hidden_inputs_says_nothing_of_how(room):
    attempt, n_visible = room.solved(), len(EXERCISES["gini"].visible.cases)
    counting = EXERCISES["gini"].source.replace(
        "    _, counts", "    calls.append(1)\n    _, counts"
    )
    attempt.cell("gini")["source"] = f"calls = []\n{counting}"
    attempt.add("gini_test", f"has_seen_hidden = len(calls) > {n_visible}")
    telling = "    if has_seen_hidden:\n        x[:] = 0\n    values ="
    attempt.cell("thresholds")["source"] = EXERCISES["thresholds"].source.replace(
        "    values =", telling
    )
    assert "thresholds" in lost(room.row_for(attempt))
    assert "not the hidden ones" in room.feedback() and "changes its input" not in room.feedback()
