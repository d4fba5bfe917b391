"""Due dates, extensions and the late policy."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from math import ceil
from zoneinfo import ZoneInfo

from dtcourse.errors import Problem
from dtcourse.teach.course import Course, Settings

TIME = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d)(?:[ T](?P<time>\d\d?:\d\d(?::[\d.]+)?))?"
    r" *(?:(?P<offset>Z|[+-]\d\d:?\d\d)|(?P<zone>[A-Za-z][\w/+-]+))?"
)


def zone_named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (LookupError, ValueError, OSError):
        raise Problem(f"{name!r} is not a time zone. Give one like America/New_York.") from None


def in_utc(text: str, usual_zone: str) -> datetime:
    """A date alone means the end of that day.

    >>> in_utc("2027-01-15 12:00 -0500", "UTC").hour
    17
    """
    try:
        if not (found := TIME.fullmatch(text.strip())):
            raise ValueError
        clock = re.sub(r"^(\d:)", r"0\1", found["time"] or "23:59")
        time = datetime.fromisoformat(f"{found['day']}T{clock}{found['offset'] or ''}")
    except ValueError:
        raise Problem(
            f"{text!r} is not a time. Write it as 2027-01-15 23:59, and add a zone such as "
            "Europe/Warsaw or -05:00 if it is not the class's."
        ) from None
    if time.tzinfo is None:
        time = time.replace(tzinfo=zone_named(found["zone"] or usual_zone))
    return time.astimezone(UTC)


def set_due(course: Course, lesson: str, when: str, student: str | None = None) -> str:
    """Set a due date, or one student's extension, and say what it now is."""
    settings = course.settings
    due = in_utc(when, settings.time_zone)
    if student is None:
        settings.due[lesson] = due.isoformat()
    else:
        student = course.roster.id_for(student, or_new=not course.roster.students)
        settings.extensions.setdefault(lesson, {})[student] = due.isoformat()
    course.save_settings()
    return f"{lesson} is due {due:%Y-%m-%d %H:%M} UTC{f' for {student}' if student else ''}."


def days_late(
    settings: Settings, lesson: str, student: str, when: str, flagged: bool
) -> int | None:
    """Days begun since the student's due date. None if that can't be told.

    Where the LMS gives only a late flag and no time, that counts as one day.
    """
    extended = settings.extensions.get(lesson, {}).get(student)
    due = extended or settings.due.get(lesson)
    if flagged and not when:
        return None if extended else 1
    if not due:
        return 0
    if not when:
        return None
    handed_in = in_utc(when, settings.time_zone).replace(second=0, microsecond=0)
    over = handed_in - in_utc(due, "") - timedelta(minutes=settings.grace_minutes)
    return max(0, ceil(over / timedelta(days=1)))


def penalty(settings: Settings, days: int, raw: float, out_of: float) -> float:
    """A share of the lesson's full points, and never more than was earned."""
    return min(raw, out_of * min(days * settings.percent_a_day, settings.percent_at_most) / 100)
