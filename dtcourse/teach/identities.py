"""Which students a sender is. Between two, this never guesses."""

import re
from collections import Counter
from typing import NamedTuple

from dtcourse.teach.people import FOLDER_NAME, Roster, letters
from dtcourse.teach.senders import Sender


class Identity(NamedTuple):
    students: list[str]
    doubt: str = ""
    """Why there are none."""
    candidates: tuple[str, ...] = ()


def identify(
    senders: set[Sender], roster: Roster, matches: dict[str, list[str]]
) -> dict[Sender, Identity]:
    namesakes = Counter(letters(each.name) for each in senders)
    # Under anonymous marking, Moodle gives everyone the same word for a name.
    hidden = len(namesakes) == 1 and not any(roster.named(each.name) for each in senders)
    found = {}
    for sender in senders:
        if settled := matches.get(sender.label) or matches.get(sender.key):
            found[sender] = Identity(settled)
        elif sender.is_anonymous:
            found[sender] = Identity([sender.key])
        elif (
            sender.system == "Moodle"
            and hidden
            and (len(senders) > 1 or sender.name == "Participant")
        ):
            found[sender] = as_new(f"{sender.name}_{sender.key}")
        elif roster.students:
            found[sender] = on_roster(sender, roster)
        elif sender.system in ("Moodle", "Brightspace"):  # their numbers are known to no student
            found[sender] = as_new(
                sender.name if namesakes[letters(sender.name)] == 1 else sender.label
            )
        else:
            found[sender] = as_new(sender.key)
    return without_rivals(found, matches)


def as_new(student_id: str) -> Identity:
    if FOLDER_NAME.fullmatch(student_id):
        return Identity([student_id])
    return Identity([], "can't be a student's id")


def on_roster(sender: Sender, roster: Roster) -> Identity:
    if group := roster.in_group(sender.name or sender.key):
        return Identity(group)
    by_key, by_name = roster.with_id(sender.key), roster.named(sender.name or sender.key)
    if sender.system == "Brightspace":  # some sites put the student's number beside the name
        by_key = [s for word in re.findall(r"\S*\d\S*", sender.name) for s in roster.with_id(word)]
        by_name = by_name or roster.named(re.sub(r"\S*\d\S*", "", sender.name))
    if sender.system in ("folders", "Blackboard"):
        fitting = by_key or by_name
    elif sender.system == "Moodle" or (by_key and by_name):  # the number may be a coincidence
        fitting = [each for each in by_name if each in by_key] or by_name
    else:
        fitting = by_name or by_key
    if len(fitting) == 1:
        return Identity(fitting)
    if fitting:
        return Identity([], f"could be {' or '.join(fitting)}", tuple(fitting))
    return (
        as_new(sender.key) if sender.system == "folders" else Identity([], "is not on the roster")
    )


def without_rivals(
    found: dict[Sender, Identity], matches: dict[str, list[str]]
) -> dict[Sender, Identity]:
    """Two senders can't both be one student, unless the instructor has said so."""
    unsettled = {s for s in found if s.label not in matches and s.key not in matches}
    keys: dict[str, set[str]] = {}
    for sender in found:
        for student in found[sender].students:
            keys.setdefault(student, set()).add(sender.key)
    for sender in unsettled:
        students = found[sender].students
        if students != [sender.key] and (both := [s for s in students if len(keys[s]) > 1]):
            found[sender] = Identity([], f"fits {both[0]}, as does another sender", (both[0],))
    return found
