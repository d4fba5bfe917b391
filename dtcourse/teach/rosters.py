"""Reading a class list as people save one: their own table, or an LMS's grade sheet."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dtcourse.checking.kit import plain_id
from dtcourse.errors import Problem
from dtcourse.teach.people import FOLDER_NAME, Student, letters

if TYPE_CHECKING:
    from dtcourse.datasets.sheets import Sheet

# Headers without case, spaces or accents. The first kind of id that every student has is theirs.
HEADERS = {
    "id": "studentid id studentnumber studentno idnumber orgdefinedid sisuserid matrikelnummer "
    "username userid sisloginid login lmsuserid netid",
    "email": "email emailaddress mail emailadresse",
    "first": "firstname first givenname forename vorname prenom",
    "last": "lastname last surname familyname nachname nom",
    "name": "name fullname student studentname vollstandigername",
    "group": "group groups groupname team gruppe",
}


def open_sheet(path: Path) -> Sheet:
    from dtcourse.datasets import read_sheet  # which brings pandas, and takes half a second

    try:
        return read_sheet(path)
    except (ValueError, OSError) as error:
        raise Problem(str(error)) from None


def read_roster(path: Path) -> list[Student]:
    rows = people_in(open_sheet(path))
    if not rows:
        raise Problem(f"{path.name} lists no students.")
    students: dict[str, Student] = {}
    for row, student in rows.items():
        where = f"{path.name}, row {row + 1}"
        if not student.id:
            raise Problem(f"{where}: {student.name} has no id.")
        if not FOLDER_NAME.fullmatch(student.id):
            raise Problem(f"{where}: the id {student.id!r} can't be a folder's name.")
        if students.setdefault(student.id.casefold(), student).name != student.name:
            raise Problem(f"{where}: the id {student.id} is given to two students.")
    return without_shared_ids([*students.values()])


def people_in(sheet: Sheet) -> dict[int, Student]:
    """The person in each row that has one."""
    columns = {kind: columns_for(sheet.header, names) for kind, names in HEADERS.items()}
    # A line with no separator, under a table that has them, is a footnote.
    rows = {i: row for i, row in enumerate(sheet.rows) if i > sheet.header_row}
    rows = {i: row for i, row in rows.items() if len(row) > 1 or len(sheet.header) < 3}
    if participants := participant_numbers(sheet):  # Moodle's, which change with the assignment
        columns["id"], columns["name"] = [j for j in columns["id"] if j], [1]
    cells = {
        i: {kind: [text_at(row, j) for j in where] for kind, where in columns.items()}
        for i, row in rows.items()
    }
    if not (columns["id"] or columns["email"] or participants):
        raise Problem(
            f"No column holds the students' ids. The header is: {', '.join(sheet.header)}. Name "
            "one column `id`."
        )
    people = {i: row for i, row in cells.items() if is_person(row) or i in participants}
    ids = {i: [*row["id"], *row["email"], participants.get(i, "")] for i, row in people.items()}
    complete = [all(column) for column in zip(*ids.values(), strict=True)]
    main = complete.index(True) if any(complete) else 0
    return {i: student_from(row, ids[i][main], ids[i]) for i, row in people.items()}


def columns_for(header: list[str], names: str) -> list[int]:
    return [j for name in names.split() for j, text in enumerate(header) if letters(text) == name]


def text_at(row: list[str], column: int) -> str:
    """Brightspace puts # before an id, and spreadsheets ' or ="…" around one."""
    text = row[column].strip() if column < len(row) else ""
    return re.sub(r"^[#']|^=\"(.*)\"$", r"\1", text)


def participant_numbers(sheet: Sheet) -> dict[int, str]:
    """By row, if this is Moodle's worksheet, in any language."""
    rows = {i: r for i, r in enumerate(sheet.rows) if i > sheet.header_row and any(r)}
    found = {i: re.fullmatch(r"(\D{6,})(\d+)", row[0].strip()) for i, row in rows.items()}
    prefixes = {each and each[1] for each in found.values()}
    if len(sheet.header) < 6 or len(prefixes) != 1:
        return {}
    return {i: each[2] for i, each in found.items() if each}


def is_person(row: dict[str, list[str]]) -> bool:
    """Canvas adds rows of its own, and a test student."""
    name = letters("".join(row["name"] + row["last"] + row["first"]))
    if name in ("pointspossible", "studenttest"):
        return False
    return bool(name or any(row["id"] + row["email"]))


def student_from(row: dict[str, list[str]], main: str, ids: list[str]) -> Student:
    first, last, name, email, group = (
        next(iter(row[kind]), "") for kind in ("first", "last", "name", "email", "group")
    )
    if "," in name and not (first or last):
        last, _, first = name.partition(",")
    elif not last:
        first, _, last = (name or first).rpartition(" ")
    others = dict.fromkeys([*ids, email.partition("@")[0]])
    other_ids = [each for each in others if each not in ("", main)]
    return Student(main, first.strip(), last.strip(), email, group, other_ids)


def without_shared_ids(students: list[Student]) -> list[Student]:
    """An id that two students could claim identifies neither."""
    claims = Counter(each for student in students for each in {*map(plain_id, student.ids)})
    return [
        replace(student, other_ids=[i for i in student.other_ids if claims[plain_id(i)] == 1])
        for student in students
    ]
