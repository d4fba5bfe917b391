"""`teach release`, which may come after work has been graded and marked by hand."""

from pathlib import Path

from dtcourse.teach.course.folder import Course
from dtcourse.teach.course.keys import Key, is_released, read_key
from dtcourse.teach.course.release import is_edited, write_release
from dtcourse.teach.grades.syncing import keep_entries


def release(course: Course, lesson: str, update_checks: bool = False) -> Path:
    """Return the zip to post."""
    if is_released(course, lesson):
        keep_entries(course, lesson)
    return write_release(course, lesson, update_checks)


def current_key(course: Course, lesson: str) -> Key:
    """The key, after releasing the lesson again if it was edited, so that a mended test counts."""
    if is_edited(course, read_key(course, lesson)):
        release(course, lesson)
    return read_key(course, lesson)
