"""From a file on disk to its bytes and its text, within the size limits."""

import codecs
from pathlib import Path

from charset_normalizer import from_bytes

MAX_BYTES = 250_000_000
MAX_CELLS = 50_000_000

# Left to choose among all code pages, the library reads a short list of names as Urdu or Chinese.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"PAR1\x15": "a Parquet file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"{\\rtf": "a rich-text document",
    b"<!doctype": "a web page",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML file",
    b'{"': "a JSON file",
    b"[{": "a JSON file",
}
REMEDY = "Save the table as CSV UTF-8 or xlsx."


def read_bytes(path: Path) -> bytes:
    """The content of a file that could be a table."""
    if path.is_dir():
        raise ValueError("this is a folder. Name the CSV, TSV or xlsx file in it.")
    check_bytes(path.stat().st_size, "the file holds")
    data = path.read_bytes()
    start = b"".join(data[:100].removeprefix(codecs.BOM_UTF8).split())
    for signature, kind in OTHER_KINDS.items():
        if start.startswith(signature):
            raise ValueError(f"this is {kind}, not a table. {REMEDY}")
    return data


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with its byte-order mark if any, and the codec that gives the same bytes back."""
    codec = codecs.lookup(encoding or _detect(data)).name.removesuffix("-sig")
    if codec == "utf-16":
        codec += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
    text = data.decode(codec)
    if "\0" in text:
        raise _not_text()
    return text, codec


def check_bytes(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{subject} {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:,.0f} MB. "
            "Save a sample of its rows."
        )


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"{rows:,} rows by {columns:,} columns is over the limit of {MAX_CELLS:,} cells. "
            "Delete any stray cell far from the table, or save a sample of its rows."
        )


def _detect(data: bytes) -> str:
    # A table is mostly digits and punctuation, which the default threshold takes for noise.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        raise _not_text()
    return best.encoding


def _not_text() -> ValueError:
    return ValueError(
        f"this is not text in UTF-8, UTF-16 or Windows-1252. {REMEDY} "
        "Or name its encoding, such as encoding='cp1251' or encoding='utf-16-le'."
    )
