"""What grading leaves to read: the table of marks, each student's feedback, the class report."""

import re
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from dtcourse.autograder.outline import Item, Outline
from dtcourse.notebooks import write_whole
from dtcourse.teach.course import Course
from dtcourse.teach.pages import as_csv, page
from dtcourse.teach.standings import Standing

MOST_MISTAKES, MOST_BARS = 6, 16


def write_reports(course: Course, outline: Outline, standings: list[Standing]) -> None:
    lesson, names = outline.name, [item.name for item in outline.items]
    rows = [
        [s.student, s.status, s.score, s.out_of, " ".join(s.notes)]
        + ([line.entry.score for line in s.lines] or [None] * len(names))
        for s in standings
    ]
    header = ["student_id", "status", "score", "max_score", "notes", *names]
    write_whole(course.root / "grades" / f"{lesson}.csv", as_csv(header, rows))
    write_whole(course.root / "reports" / f"{lesson}.html", class_report(outline, standings))
    for each in standings:
        if each.status != "missing":
            write_whole(feedback_path(course, lesson, each.student), feedback(lesson, each))


def feedback_path(course: Course, lesson: str, student: str) -> Path:
    return course.notebook("feedback", lesson, student).with_suffix(".html")


def feedback(lesson: str, standing: Standing, late: str = "") -> str:
    return page("feedback", lesson=lesson, standing=standing, late=late)


def class_report(outline: Outline, standings: list[Standing]) -> str:
    graded = [each for each in standings if each.status == "graded"]
    scores, out_of = [each.score or 0 for each in graded], sum(i.points for i in outline.items)
    return page(
        "report",
        lesson=outline.name,
        statuses=Counter(each.status for each in standings),
        n_unmarked=sum(len(each.unmarked) for each in graded),
        median=median(scores) if scores else None,
        out_of=out_of,
        spread=spread(scores, out_of),
        exercises=[
            pass_rate(i, item, graded) for i, item in enumerate(outline.items) if not item.written
        ],
        mistakes=commonest_mistakes(graded),
        guides={i.name: guide(outline.full[i.grade_id]) for i in outline.items if i.written},
    )


def spread(scores: list[float], out_of: float) -> list[tuple[str, int]]:
    """The label and the count of each bar."""
    width = int(out_of // MOST_BARS) + 1
    counts = Counter(int(min(score, out_of) // width) for score in scores)
    ranges = [(low, min(low + width - 1, int(out_of))) for low in range(0, int(out_of) + 1, width)]
    labels = [f"{low}–{high}" if high > low else str(low) for low, high in ranges]
    return [(label, counts[i]) for i, label in enumerate(labels)]


def pass_rate(position: int, item: Item, graded: list[Standing]) -> dict[str, Any]:
    lines = [each.lines[position] for each in graded]
    passed = sum(
        x.mark.state == "passed" if x.mark else x.entry.score == item.points for x in lines
    )
    blank = sum(bool(line.mark and line.mark.state == "blank") for line in lines)
    return {
        "name": item.name,
        "passed": passed,
        "blank": blank,
        "wrong": len(lines) - passed - blank,
    }


def commonest_mistakes(graded: list[Standing]) -> list[tuple[Item, str, str, int]]:
    """The exercise, the mistake, what its students were told, and how many they are."""
    made = [(x.item, x.mark) for each in graded for x in each.lines if x.mark and x.mark.mistake]
    told = {(item, mark.mistake): mark.summary for item, mark in made}
    counts = Counter((item, mark.mistake) for item, mark in made)
    return [(*key, told[key], count) for key, count in counts.most_common(MOST_MISTAKES)]


def guide(source: str) -> str:
    """A model answer and its marking guide."""
    text = re.sub(r"=== BEGIN MARK SCHEME ===", "**Marking guide.**", source)
    return re.sub(r"=== END MARK SCHEME ===", "", text)
