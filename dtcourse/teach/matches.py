"""`teach match`: the instructor says whose work a sender's is, for the term or for one lesson."""

from collections.abc import Iterator

from dtcourse.errors import Problem
from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.people import Roster, Student
from dtcourse.teach.lms.system import Identity, Sender
from dtcourse.teach.submissions.attempts import read_inbox
from dtcourse.teach.submissions.counting import sort_out

Identities = dict[str, dict[Sender, Identity]]
"""By lesson."""


def identities_in(course: Course, lesson: str | None = None) -> Identities:
    lessons = filter(course.has_attempts, [lesson] if lesson else course.lessons())
    return {x: sort_out(course, x, read_inbox(course, x)).identities for x in lessons}


def label_for(text: str, known: Identities) -> str:
    """The sender that is meant. A name or a key will do if only one sender has it."""
    senders = {sender for each in known.values() for sender in each}
    labels = sorted({each.label for each in senders if text in (each.name, each.key)})
    if any(text == each.label for each in senders) or not labels:
        return text
    if len(labels) > 1:
        raise Problem(f"{text} could be {' or '.join(map(repr, labels))}. Give one of those.")
    return labels[0]


def set_match(
    course: Course, sender: str, students: list[str], lesson: str | None
) -> Iterator[str]:
    """No students means that the work is nobody's. An id that the roster lacks joins it."""
    ids = [*dict.fromkeys(course.roster.id_for(each, or_new=True) for each in students)]
    label = label_for(sender, known := identities_in(course, lesson))
    found = {x: who for x, each in known.items() for s, who in each.items() if s.label == label}
    if lesson is None and len(ids) > 1 and found:
        lesson = lesson_for_group(label, found)
    for id in ids:
        is_new = course.roster.is_complete and id not in course.roster.students
        if is_new:
            course.save_roster(course.roster.with_student(Student(id)))
        name = "(now added to the roster)" if is_new else course.roster.name_of(id)
        yield f"{label} is {id} {name}".strip() + f", in {lesson}" * bool(lesson)
    for own in [] if lesson else course.settings.lessons.values():
        own.matches.pop(label, None)
    (course.settings.of(lesson) if lesson else course.settings).matches[label] = ids
    course.save_settings()
    if not ids:
        yield f"The work of {label} is set aside."
    if not found:
        yield f"No work from {label} has been graded so far. Is that how `grade` names them?"


def lesson_for_group(label: str, found: dict[str, Identity]) -> str:
    """Groups change from lesson to lesson, so one is matched for a single lesson."""
    lessons = [lesson for lesson, who in found.items() if who.doubt] or [*found]
    if len(lessons) > 1:
        raise Problem(f"{label} has work in {', '.join(lessons)}. Say which, with --lesson.")
    return lessons[0]


def undo_match(course: Course, sender: str, lesson: str | None) -> str:
    settings = course.settings
    places = {"every lesson": settings.matches} | {
        x: s.matches for x, s in settings.lessons.items()
    }
    places = {lesson: places.get(lesson, {})} if lesson else places
    every = {label for each in places.values() for label in each}
    label = sender if sender in every else label_for(sender, identities_in(course, lesson))
    if not (where := [name for name, each in places.items() if label in each]):
        raise Problem(f"{sender} is not matched. These are: {', '.join(sorted(every)) or 'none'}.")
    if len(where) > 1:
        raise Problem(f"{label} is matched for {', '.join(where)}. Say which, with --lesson.")
    del places[where[0]][label]
    course.save_settings()
    return f"{label} is no longer matched by hand."


def keep_groups(course: Course, new: Roster) -> Iterator[str]:
    """Before the roster's groups change: work that is handed in stays with those who did it."""
    if all(new.students[id].group == each.group for id, each in course.roster.students.items()):
        return
    for lesson, identities in identities_in(course).items():
        groups = {
            s.label: who.students
            for s, who in identities.items()
            if who.is_group and not who.member
        }
        course.settings.of(lesson).matches.update(groups)
        if groups:
            yield f"{lesson} keeps its groups. To change one, use `match` with --lesson."
    course.save_settings()
