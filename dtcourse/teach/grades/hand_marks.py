"""Marks, extra credit and comments that a person gave. Each is kept for good.

One belongs to an answer: to who sent it, and to its text. So it follows work that is matched to
another student, is shared by a group, waits for review while the answer is revised, and returns if
the revision is undone. It is kept with the points that it was out of, and scaled if those change.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from dtcourse.teach.grades.gradebook import Comment, Grade, LessonBook, Page

MARK, EXTRA, COMMENT = "mark", "extra", "comment"
EARLIER = "an earlier answer"


class HandMark(NamedTuple):
    student: str
    """Under whom it was entered."""
    sender: str
    cell: str
    answer: str
    """The digest of the answer's text."""
    field: str
    value: Any
    """None if it was taken back."""
    out_of: float


class Shown(NamedTuple):
    """What Formgrader was last given to show for one student."""

    page: Page
    sender: str
    answers: dict[str, str]

    @classmethod
    def from_json(cls, page: list[Any], sender: str, answers: dict[str, str]) -> "Shown":
        grades, comments, *rest = page
        grades = {name: Grade(*each) for name, each in grades.items()}
        comments = {name: Comment(*each) for name, each in comments.items()}
        return cls(Page(grades, comments, *rest), sender, answers)


class HandMarks:
    def __init__(self, book: LessonBook) -> None:
        self.book = book
        self.by_place: dict[tuple[str, str, str], list[tuple[int, HandMark]]] = {}
        query = (
            f"SELECT id, {', '.join(HandMark._fields)} FROM dtcourse_hand_marks WHERE lesson = ?"
        )
        for id, *fields in book.db.execute(query, [book.lesson]):
            self.index(id, HandMark(*fields))

    def index(self, id: int, mark: HandMark) -> None:
        self.by_place.setdefault((mark.sender, mark.cell, mark.field), []).append((id, mark))

    def add(self, mark: HandMark) -> None:
        columns = ", ".join(["lesson", *HandMark._fields])
        statement = f"INSERT INTO dtcourse_hand_marks ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self.index(self.book.db.execute(statement, [self.book.lesson, *mark]).lastrowid or 0, mark)

    def take_in(self, student: str, now: Page, shown: Shown) -> None:
        """Keep whatever someone has entered on a student's page since it was shown."""
        for cell, field, value, is_confirmed in entered(now, shown.page):
            out_of = self.book.points.get(cell, 0)
            if out_of or field != MARK or cell not in shown.page.grades:
                answer = shown.answers.get(cell, "") if is_confirmed else EARLIER
                self.add(HandMark(student, shown.sender, cell, answer, field, value, out_of))

    def latest(
        self, student: str, senders: Collection[str], cell: str, field: str, answer: str
    ) -> HandMark | None:
        """One on this very answer if there is any; and the student's own before the group's."""
        found = [x for each in senders for x in self.by_place.get((each, cell, field), ())]
        if not found:
            return None
        return max(found, key=lambda x: (x[1].answer == answer, x[1].student == student, x[0]))[1]


def entered(now: Page, shown: Page) -> Iterator[tuple[str, str, Any, bool]]:
    """The cell, the field and its new value, and whether that is meant for the present answer."""
    for cell, grade in now.grades.items():
        was = shown.grades.get(cell, Grade())
        is_resolved = was.queued and not grade.queued and grade.by_hand is not None
        if grade.by_hand != was.by_hand or is_resolved:
            yield cell, MARK, grade.by_hand, cell in shown.grades or not grade.queued
        if grade.extra != was.extra:
            yield cell, EXTRA, grade.extra, True
    for cell, comment in now.comments.items():
        if comment.by_hand != shown.comments.get(cell, Comment()).by_hand:
            yield cell, COMMENT, comment.by_hand, True


def on_points(mark: HandMark, points: float) -> float:
    """A mark as a share of the present points, and never beyond them."""
    scaled = mark.value * points / mark.out_of if mark.out_of not in (0, points) else mark.value
    return float(min(max(round(scaled, 4), 0), points))
