"""Find the separator and the header from a file's first lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterable

Row = list[str]

# In order of preference: a comma is the likeliest of these to be part of a value.
SEPARATORS = "\t;|,"
SEPARATOR_LINE = re.compile(r'"?sep=([^\w\s"]|\t)"?[,;\t]*\s*', re.IGNORECASE)
NUMERIC = re.compile(r"\s*[-+]?\.?\d[\d.,:/ -]*(?:[eE][-+]?\d+\s*)?")
REMARK = re.compile(r"#.+|.+:")
MAX_NOTES = 50


def extent(row: Row) -> int:
    """The number of cells up to the last that holds something."""
    return next((n for n in range(len(row), 0, -1) if row[n - 1].strip()), 0)


def filled(row: Row) -> Row:
    return [cell.strip() for cell in row if cell.strip()]


def is_all_numbers(row: Row) -> bool:
    return all(map(NUMERIC.fullmatch, filled(row)))


def find_separator(lines: list[str]) -> str:
    """The separator that a `sep=` line names, or that cuts the most lines into equal parts."""
    if named := SEPARATOR_LINE.fullmatch(lines[0]):
        return named[1]
    tables = {separator: _split(lines, separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=lambda separator: _agreement(tables[separator]))
    if _agreement(tables[best]):
        return best
    # A single column: take a separator that leaves its cells whole.
    return min(",;\t|", key=lambda separator: sum(map(len, tables[separator])))


def find_header(rows: list[Row]) -> int:
    """The index of the first row that is not blank, a title or a note."""
    used = [i for i, row in enumerate(rows) if extent(row)]
    if used and SEPARATOR_LINE.fullmatch(rows[0][0] + ";"):
        used = used[1:]
    if not used:
        raise ValueError("the file is empty.")
    reach = _commonest(extent(rows[i]) for i in used)
    # One name is enough for a header of two columns whose first is an unnamed index.
    wide = [i for i in used if len(filled(rows[i])) > 1 or extent(rows[i]) == reach == 2]
    header = wide[0] if wide else used[0]
    for n, i in enumerate(wide[1:MAX_NOTES], start=1):
        above, below = [rows[j] for j in wide[:n]], [rows[j] for j in wide[n + 1 :][:MAX_NOTES]]
        after_gap = not extent(rows[i - 1]) and i + 1 in used
        if below and _ends_notes(rows[i], above, below, after_gap):
            return i
    return header


def _ends_notes(row: Row, above: list[Row], below: list[Row], after_gap: bool) -> bool:
    """Whether `row` is the header, and the rows of several cells above it are only notes."""
    if _has_number(row):
        return False
    remarks = all(REMARK.fullmatch(filled(note)[0]) for note in above)
    numbers_below = any(map(_has_number, below))
    notes_reach = max(map(extent, above))
    if extent(row) > notes_reach:
        body_is_wider = _commonest(map(extent, below)) > notes_reach
        return after_gap or remarks or (numbers_below and body_is_wider)
    if remarks and (after_gap or (numbers_below and not _has_number(above[-1]))):
        return not REMARK.fullmatch(filled(row)[0])
    return after_gap and len(above) == 1 and len(above[0]) != len(row) == len(below[0])


def _split(lines: list[str], separator: str) -> list[Row]:
    try:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return [row for row in rows if extent(row)]
    except csv.Error:
        return []


def _agreement(rows: list[Row]) -> int:
    """How many rows have the commonest number of cells, or 0 where they make no table."""
    cut = [i for i, row in enumerate(rows) if len(row) > 1]
    if not cut:
        return 0
    first = cut[0]
    if first > 0:
        # Commas under a header that has none may be decimal commas, or part of a few names.
        mostly_whole = len(cut) < 2 or 2 * len(cut) < len(rows) - first
        if mostly_whole or is_all_numbers(rows[first]):
            return 0
    return max(Counter(len(rows[i]) for i in cut).values())


def _has_number(row: Row) -> bool:
    return any(map(NUMERIC.fullmatch, row))


def _commonest(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count))
