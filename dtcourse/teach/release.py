"""`teach release`: the students' copy of a lesson, its entry in the gradebook, and its kit."""

import json
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbgrader.nbgraderformat import ValidationError

from dtcourse.autograder.outline import Outline
from dtcourse.checking.kit import read_kit
from dtcourse.errors import Problem
from dtcourse.notebooks import digest, read_notebook, write_whole
from dtcourse.teach.course import Course
from dtcourse.teach.gradebook import Book
from dtcourse.teach.kits import kit_for, kit_zip
from dtcourse.teach.seeds import put_seed


def release(course: Course, lesson: str) -> Path:
    """Write release/<lesson>/ and the zip to post. A student's tables stay as they were."""
    source = course.notebook("source", lesson)
    if put_seed(edited := read_notebook(source), course.from_secret(f"cases {lesson}")):
        write_whole(source, json.dumps(edited, indent=1, ensure_ascii=False) + "\n")
    released = students_copy(source)
    outline = Outline.of(lesson, json.loads(json.dumps(released)), read_notebook(source))
    refuse_orphan_checks(outline)
    before = read_kit(course.kit(lesson)) if course.kit(lesson).exists() else None
    kit = json.dumps(asdict(kit_for(course, outline, before)), separators=(",", ":"))
    with Book(course) as book:
        book.gradebook.update_or_create_assignment(lesson)
    students_copy(source, {"db_url": course.database, "assignment": lesson, "notebook": lesson})
    released.metadata["dtcourse"] = {"source": digest_of(source)}
    files = {
        each.as_posix(): (source.parent / each).read_bytes() for each in course.handouts(lesson)
    }
    files[course.kit(lesson).name] = kit.encode()
    files[source.name] = (nbformat.writes(released) + "\n").encode()
    write_whole(course.kit(lesson), kit)
    write_whole(posted := course.root / "release" / f"{lesson}.zip", kit_zip(outline, files))
    for name, content in files.items():
        write_whole(course.root / "release" / lesson / name, content)
    return posted


def students_copy(source: Path, gradebook: dict[str, str] | None = None) -> nbformat.NotebookNode:
    from dtcourse.lessons.strip import for_learners  # slow to import, and grading seldom needs it

    read_notebook(source)  # for its plain message, if the file is damaged
    try:
        return for_learners(nbformat.read(source, as_version=4), gradebook)
    except (RuntimeError, ValidationError) as error:
        if "submissions associated" in str(error):
            raise Problem(
                f"Work on {source.stem} has been graded, so its answer, test and read-only cells "
                "can be changed but not added or removed. Undo that in source/. To drop an "
                "exercise, give it 0 points."
            ) from None
        raise Problem(f"nbgrader refuses source/{source.stem}/{source.name}: {error}") from None


def refuse_orphan_checks(outline: Outline) -> None:
    for item in outline.items:
        for name, _ in item.checks:
            if name not in outline.answers:
                raise Problem(
                    f"The cell {item.grade_id} checks {name}, which has no answer cell. To drop "
                    "an exercise, delete both of its cells."
                )


def digest_of(source: Path) -> str:
    """Of what matters in a lesson, so that running it and saving is no change."""
    cells = [(c["source"], c["metadata"].get("nbgrader")) for c in read_notebook(source)["cells"]]
    return digest(cells)


def keep_current(course: Course, lesson: str) -> None:
    """Release a lesson again if it has been edited, so that a mended test takes effect."""
    released = course.notebook("release", lesson)
    metadata = read_notebook(released)["metadata"] if released.exists() else {}
    if metadata.get("dtcourse", {}).get("source") != digest_of(course.notebook("source", lesson)):
        release(course, lesson)
