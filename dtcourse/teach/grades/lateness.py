"""How late an attempt was, and what that costs."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.settings import Settings
from dtcourse.teach.course.times import in_utc
from dtcourse.teach.lms.dates import is_time
from dtcourse.teach.submissions.attempts import Attempt

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Lateness:
    days: int | None
    """Days begun since the student's due date. None if that can't be told."""
    percent: float | None
    """Of the lesson's points. None if it depends on a duration that isn't known."""


def handed_in(settings: Settings, lesson: str, attempt: Attempt) -> datetime | None:
    """The instructor's word comes first, then the download's, then the LMS's sheet's."""
    own = settings.of(lesson)
    times = (
        own.handed_in.get(attempt.work),
        attempt.origin.when,
        own.lms_handed_in.get(attempt.work),
    )
    return next((in_utc(x, settings.time_zone) for x in times if x and is_time(x)), None)


def extension_for(course: Course, lesson: str, students: list[str]) -> datetime | None:
    """A group has the latest extension that any of its members has."""
    own = course.settings.of(lesson)
    ids = [id for each in students for id in course.roster.ids_of(each)]
    for granted in (own.extensions, own.lms_extensions):
        if found := [in_utc(granted[id], course.settings.time_zone) for id in ids if id in granted]:
            return max(found)
    return None


def due_for(course: Course, lesson: str, students: list[str]) -> datetime | None:
    """An extension never comes before the class's own due date, if that is put off."""
    usual = course.settings.of(lesson).due
    dates = [extension_for(course, lesson, students), in_utc(usual, "") if usual else None]
    return max(filter(None, dates), default=None)


def lateness(course: Course, lesson: str, attempt: Attempt, students: list[str]) -> Lateness:
    """A duration is never invented. Where none is known, only work called late is in doubt."""
    settings, due = course.settings, due_for(course, lesson, students)
    when, stated = (
        handed_in(settings, lesson, attempt),
        settings.of(lesson).days_late.get(attempt.work),
    )
    if when and due:
        grace = timedelta(minutes=settings.grace_minutes)
        days = max(0, ceil((when.replace(second=0, microsecond=0) - due - grace) / DAY))
    elif stated and stated[0] and stated[1] and due:
        days = max(0, stated[0] + ceil((in_utc(stated[1], "") - due) / DAY))
    elif stated:
        days = 0 if extension_for(course, lesson, students) else stated[0]
    elif attempt.origin.late:
        return Lateness(None, None if percent_for(settings, 1) else 0)
    elif due and attempt.origin.late is None:
        return Lateness(None, 0)
    else:
        days = 0
    return Lateness(days, percent_for(settings, days))


def percent_for(settings: Settings, days: int) -> float:
    return min(days * settings.percent_a_day, settings.percent_at_most)
