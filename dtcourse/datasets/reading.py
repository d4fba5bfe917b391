"""A user's CSV, TSV or xlsx file as a DataFrame."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from dtcourse.datasets.bundled import EXACT_FLOATS
from dtcourse.datasets.cells import MISSING_UNLESS_TEXT
from dtcourse.datasets.columns import Column, Context, convert
from dtcourse.datasets.files import check_cells
from dtcourse.datasets.layout import Row, extent, filled, find_header, is_all_numbers
from dtcourse.datasets.sources import SAMPLE_ROWS, Source, lines, naming, open_source, to_csv

TOTAL = re.compile(r"\s*(grand total|totals?|sum|average):?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Body:
    """The rows under the header, all of one width, ready for pandas' parser."""

    source: Source
    width: int
    rows: pd.Index  # the index in the file of each row that is not a blank line

    def parse(self, **options: Any) -> pd.DataFrame:
        if self.rows.empty:
            return pd.DataFrame(columns=range(self.width), dtype=object)
        frame = pd.read_csv(
            io.BytesIO(self.source.data),
            names=range(self.width),
            keep_default_na=False,
            **self.source.dialect,
            **EXACT_FLOATS,
            **options,
        )
        return frame.set_axis(self.rows[: len(frame)])


def read_table(
    path: str | Path,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    text: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, working out how it was saved.

    `sheet` is a name or a position from 0. `decimal` ("." or ",") and `dayfirst` settle numbers
    and dates that the file leaves ambiguous. With `text`, every cell is stripped text and an
    empty one is "". A file that cannot be read with certainty raises a ValueError that says why.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if dayfirst not in (None, True, False):
        raise ValueError(f"dayfirst must be True or False, not {dayfirst!r}.")
    path = Path(path).expanduser()
    with naming(path):
        source = open_source(path, sheet, encoding, decimal or ".")
        header, body = _split(source)
        names = _names(header)
        points = {} if text else _plain_fractions(body, decimal)
        frame = _drop_empty(_parse(body, points), header)
        if text:
            stripped = {names[i]: list(map(str.strip, frame[i].tolist())) for i in frame}
            return pd.DataFrame(stripped, dtype=str)
        _warn_of_total(frame, source)
        options = {"decimal": decimal, "dayfirst": dayfirst}
        return _typed(frame, names, source, options, set(points.values()))


def _split(source: Source) -> tuple[Row, Body]:
    sample = list(islice(source.records(), SAMPLE_ROWS))
    start = find_header([record.cells for record in sample]) + 1
    header = sample[start - 1].cells
    if is_all_numbers(header) and filled(header) != list(map(str, range(len(filled(header))))):
        raise ValueError(
            f"{source.place(start - 1)} holds only numbers. Add a row of column names."
        )
    data = source.data[sum(len(record.text.encode("utf-8")) for record in sample[:start]) :]
    widths = _widths(replace(source, data=data))
    if widths is None or len(header) == 1 or not np.isin(widths, (0, len(header))).all():
        data = to_csv(_evened(source, start, header), source.separator)
        widths = np.fromiter(map(len, csv.reader(lines(data), **source.dialect)), int)
    check_cells(int(np.count_nonzero(widths)), len(header))
    # pandas loses cells after a bare carriage return.
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data
    rows = pd.Index(start + np.flatnonzero(widths))
    return header, Body(replace(source, data=data), len(header), rows)


def _widths(source: Source) -> np.ndarray | None:
    """The number of cells on each line, or None where quotes need a closer look."""
    reader = csv.reader(lines(source.data), strict=True, **source.dialect)
    try:
        return np.fromiter(map(len, reader), int)
    except csv.Error:
        return None


def _evened(source: Source, start: int, header: Row) -> Iterator[Row]:
    """The rows from `start` at the header's width, which only empty cells may differ from."""
    width, named = len(header), extent(header)
    for index, (row, _, _) in enumerate(islice(source.records(), start, None), start):
        reach = extent(row)
        if reach and (reach > width or len(row) < named):
            raise ValueError(
                f"{source.place(index)} has {len(row)} cell{'s' * (len(row) > 1)} but the header "
                f"has {named}: {source.separator.join(row)[:60]!r}. Give it a cell for each "
                f"column, and put quotes round any value that holds {source.separator!r}."
            )
        check_cells(index, width)
        yield row[:width] + [""] * (width - len(row)) if reach else []


def _names(header: Row) -> Row:
    names = [cell.strip() or f"column {n}" for n, cell in enumerate(header, start=1)]
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} columns are called {name!r}. Give each its own name.")
    return names


def _plain_fractions(body: Body, decimal: str | None) -> dict[int, str]:
    """The columns of a long file whose first rows prove one decimal mark, with that mark.

    Their cells are nearly all distinct, so pandas converts them several times faster than we do.
    """
    if len(body.rows) <= SAMPLE_ROWS:
        return {}
    sample = body.parse(dtype=object, nrows=SAMPLE_ROWS)
    proofs = {i: Column.of("", sample[i]).evidence() for i in sample}
    for point in decimal or ".,":
        if plain := {i: point for i, proof in proofs.items() if proof == ("decimal", point)}:
            return plain
    return {}


def _parse(body: Body, points: dict[int, str]) -> pd.DataFrame:
    """Floats in those columns of `points` where pandas can read every cell, and text elsewhere."""
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = body.parse(
            dtype={i: object for i in range(body.width) if i not in points},
            na_values={i: list(MISSING_UNLESS_TEXT) for i in points},
            decimal=next(iter(points.values()), "."),
        )
    if failed := [i for i in points if frame[i].dtype != float]:
        frame[failed] = body.parse(dtype=object, usecols=failed)
    return frame


def _drop_empty(frame: pd.DataFrame, header: Row) -> pd.DataFrame:
    """Drop the rows that hold nothing, and the columns that have neither name nor content."""
    empty = frame
    for i in frame:
        empty = empty[_is_blank(empty[i])]
    frame = frame.drop(index=empty.index) if len(empty) else frame
    unused = [i for i in frame if not header[i].strip() and _is_blank(frame[i]).all()]
    return frame.drop(columns=unused)


def _is_blank(cells: pd.Series) -> pd.Series:
    if cells.dtype == float:
        return cells.isna()
    return cells.isin([cell for cell in cells.unique() if not cell.strip()])


def _warn_of_total(frame: pd.DataFrame, source: Source) -> None:
    if len(frame) > 1 and TOTAL.fullmatch(str(frame.iat[-1, 0])):
        message = f"{source.place(frame.index[-1])} looks like a total, but is read as a row."
        warnings.warn(message, stacklevel=3)


def _typed(
    frame: pd.DataFrame, names: Row, source: Source, options: dict[str, Any], points: set[str]
) -> pd.DataFrame:
    columns = {i: Column.of(names[i], frame[i]) for i in frame if frame[i].dtype != float}
    evidence = {proof for column in columns.values() if (proof := column.evidence())}
    evidence |= {("decimal", point) for point in points}
    context = Context(options, evidence, source.separator == ",", source.place)
    return pd.DataFrame(
        {
            names[i]: convert(columns[i], context) if i in columns else frame[i].to_numpy()
            for i in frame
        }
    )
