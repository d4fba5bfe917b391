"""A table file as rows of text, which can be written back with only chosen cells changed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dtcourse.datasets.layout import Row, find_header
from dtcourse.datasets.sources import BOM, SAMPLE_ROWS, naming, open_source, to_csv


@dataclass(frozen=True)
class Sheet:
    """Every row of a file, with titles, blank rows and a `sep=` line, and how it was saved.

    Rows may differ in length. A workbook is described as the UTF-8 CSV that it would export to.
    """

    rows: list[Row]
    header_row: int
    encoding: str
    bom: bool
    separator: str
    line_ending: str
    is_workbook: bool
    padded_quotes: bool = field(repr=False)
    texts: list[str] = field(repr=False)  # each row as written, with its quotes and line ending

    @property
    def header(self) -> Row:
        return self.rows[self.header_row]

    def to_bytes(self, changes: Mapping[tuple[int, int], str] | None = None) -> bytes:
        """The file again, byte for byte, but for new text in the given (row, column) cells."""
        texts = list(self.texts)
        for (row, column), value in (changes or {}).items():
            texts[row] = self._replace(texts[row], column, value)
        return (BOM * self.bom + "".join(texts)).encode(self.encoding)

    def _replace(self, text: str, column: int, value: str) -> str:
        body = text.rstrip("\r\n")
        mark, padding = re.escape(self.separator), " *" * self.padded_quotes
        cells = re.findall(f'((?:{padding}"(?:[^"]|"")*")?[^{mark}]*){mark}', body + self.separator)
        cells += [""] * (column + 1 - len(cells))
        if cells[column].startswith('"'):
            cells[column] = '"' + value.replace('"', '""') + '"'
        else:
            cells[column] = value and to_csv([[value]], self.separator).decode("utf-8")[:-2]
        return self.separator.join(cells) + text[len(body) :]


def read_sheet(
    path: str | Path, sheet: str | int | None = None, *, encoding: str | None = None
) -> Sheet:
    """Read a CSV, TSV or xlsx file without converting, stripping or dropping anything."""
    path = Path(path).expanduser()
    with naming(path):
        source = open_source(path, sheet, encoding)
        records = list(source.records())
        rows = [record.cells for record in records]
        header_row = find_header(rows[:SAMPLE_ROWS])
    ending = re.search(r"(\r\n|\r|\n)\Z", records[header_row].text)
    return Sheet(
        rows=rows,
        header_row=header_row,
        encoding=source.encoding,
        bom=source.bom,
        separator=source.separator,
        line_ending=ending[0] if ending else "\n",
        is_workbook=source.is_workbook,
        padded_quotes=source.padded_quotes,
        texts=[record.text for record in records],
    )
