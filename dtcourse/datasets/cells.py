"""What a column's distinct cells could mean: missing, numbers, booleans or dates."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

MISSING = frozenset(
    {"", "?", "-", "--", "–", "—", "NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NaT"}
    | {"null", "NULL", "\\N", "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
)
# Among text these may be a category or a name. Among numbers or dates they can only be gaps.
MISSING_UNLESS_TEXT = MISSING | {"None", "none", "NONE", "Null", "Nan", "NAN", "na", "N/a"}
MISSING_UNLESS_TEXT |= {".", "..", "missing", "Missing", "unknown", "Unknown"}

GROUPING = " '’\u00a0\u202f\u2009"
NUMBER = {
    point: re.compile(
        rf"[-+−]?(?:(?:\d+(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?"
        rf"|[1-9]\d{{0,2}}(?:(?:[{other}{GROUPING}]\d{{3}})+|(?:[{other}]\d\d)+[{other}]\d{{3}})"
        rf"(?:[{point}]\d*)?|[iI]nf(?:inity)?)",
        re.ASCII,
    )
    for point, other in (".,", ",.")
}
PLAIN = {
    ".": str.maketrans("−", "-", "," + GROUPING),
    ",": str.maketrans("−,", "-.", "." + GROUPING),
}
LEADING_ZERO = re.compile(r"^0\d+$", re.MULTILINE)
NOT_WHOLE = re.compile(r"[.eEn]")

ISO_DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?(?:[ T]\d.*)?")
NUMERIC_DATE = re.compile(r"(?:\d\d?([-/.])\d\d?\1\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d)(?: .*)?")
WORDY_DATE = re.compile(r"(?:\d\d?[ -][A-Za-z]{3,9}[ -]|[A-Za-z]{3,9} \d\d?, )\d{2,4}(?: .*)?")
WORDY_FORMATS = ["%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y", "%d-%b-%y"]
TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
GLANCE = 30


@dataclass(frozen=True)
class Readings:
    """A column's values under each choice of an option, with NaN where a cell does not fit."""

    kind: str
    option: str
    values: dict[Any, pd.Series]

    def complete(self) -> dict[Any, pd.Series]:
        return {choice: values for choice, values in self.values.items() if values.notna().all()}


def readings(cells: pd.Series) -> Readings | None:
    """The ways to read distinct, stripped, present cells, or None where they are plainly text."""
    glance = cells.iloc[:GLANCE]
    if _mostly(glance.str.lower(), re.compile("true|false")):
        truth = cells.str.lower().map({"true": True, "false": False})
        return Readings("true or false", "", {None: truth.astype("boolean")})
    if _mostly(glance, *NUMBER.values()):
        return _number_readings(cells)
    if _mostly(glance, ISO_DATE, NUMERIC_DATE, WORDY_DATE):
        return _date_readings(cells)
    return None


def missing_in_text(cells: pd.Series) -> pd.Series:
    """Which cells of a text column are gaps: not `NA` among codes, nor `-` beside `+`."""
    missing = cells.isin(MISSING)
    others = cells[~missing]
    if (others == "+").any():
        missing &= cells != "-"
    if len(others) and (cells == "NA").any():
        codes = others.str.fullmatch("[A-Z]{2}|EMEA|APAC|LATAM").all()
        if codes:
            missing &= cells != "NA"
    return missing


def _mostly(cells: pd.Series, *patterns: re.Pattern[str]) -> bool:
    fitting = sum(any(pattern.fullmatch(cell) for pattern in patterns) for cell in cells)
    return 2 * fitting >= len(cells) > 0


def _number_readings(cells: pd.Series) -> Readings | None:
    joined = "\n".join(cells.tolist())
    if LEADING_ZERO.search(joined):
        return None
    points = ".," if "." in joined or "," in joined else "."
    values = {point: _numbers(cells, point) for point in points}
    if any(numbers is None for numbers in values.values()):
        return None
    return Readings("a number", "decimal" if len(points) > 1 else "", values)


def _numbers(cells: pd.Series, point: str) -> pd.Series | None:
    """Numbers under one decimal mark, or None for ids that a float would round."""
    fits = np.fromiter(map(bool, map(NUMBER[point].fullmatch, cells.tolist())), bool, len(cells))
    joined = "\n".join(cells[fits].tolist()).translate(PLAIN[point])
    numbers = pd.Series(np.array(joined.split(), dtype=float), index=cells.index[fits])
    if not NOT_WHOLE.search(joined):
        if (numbers.abs() >= 2**53).any():
            return None
        numbers = numbers.astype(np.int64)
    return numbers.reindex(cells.index)


def _date_readings(cells: pd.Series) -> Readings:
    iso = cells[cells.str.fullmatch(ISO_DATE)]
    zoned = iso.str.contains(r":\d\d(?:\.\d+)? ?(?:Z|[-+]\d)").any()
    certain = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
    if not zoned or len(iso) < len(cells):
        certain = certain.dt.tz_localize(None)
    rest = cells.drop(iso.index)
    if rest.empty:
        return Readings("a date", "", {None: certain})
    wordy = _dates(rest[rest.str.fullmatch(WORDY_DATE)], WORDY_FORMATS)
    certain = pd.concat([certain, wordy])
    numeric = rest[rest.str.fullmatch(NUMERIC_DATE)].str.replace("-", "/")
    values = {}
    for dayfirst, order in ((True, "%d/%m/"), (False, "%m/%d/")):
        # No country writes the month first with dots.
        formats = [order + "%Y", order + "%y", "%d.%m.%Y", "%d.%m.%y"]
        values[dayfirst] = pd.concat([certain, _dates(numeric, formats)]).reindex(cells.index)
    return Readings("a date", "dayfirst", values)


def _dates(cells: pd.Series, formats: list[str]) -> pd.Series:
    dates = pd.Series(pd.NaT, index=cells.index, dtype="datetime64[us]")
    for form in (day + time for time in TIMES for day in formats):
        unread = cells[dates.isna()]
        if unread.empty:
            break
        dates = dates.fillna(pd.to_datetime(unread, format=form, errors="coerce").dt.as_unit("us"))
    return dates
