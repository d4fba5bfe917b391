"""Every claim is on the page of sources, and is either recomputed or excused there."""

import re
from pathlib import Path

from tests.claims.values import VALUES

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs" / "sources.md").read_text(encoding="utf-8")
RECOMPUTED, _, EXCUSED = PAGE.partition("\n## Not recomputed\n")


def rows_of(text):
    """The cells of each table row that starts with a claim's id."""
    rows = re.findall(r"^\| `(\w+\.\w+)` \|(.*)\|$", text, re.MULTILINE)
    return [[claim, *map(str.strip, rest.split("|"))] for claim, rest in rows]


def ids_in(text):
    return [row[0] for row in rows_of(text)]


def used_by_tests():
    code = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_l*.py"))
    return set(re.findall(r'\bclaimed\(\s*"([\w.]+)"', code))


def test_each_of_the_93_claims_has_one_row():
    assert len(VALUES) == 93
    assert sorted(ids_in(PAGE)) == sorted(VALUES)


def test_each_claim_is_used_by_a_test_or_excused_but_not_both():
    assert used_by_tests() == VALUES.keys() - ids_in(EXCUSED)


def test_each_row_gives_its_figures_or_its_reason():
    assert [row[0] for row in rows_of(RECOMPUTED) if len(row) != 6 or not all(row[:5])] == []
    assert [row[0] for row in rows_of(EXCUSED) if len(row) != 3 or not all(row)] == []


def test_the_page_counts_its_claims_rightly():
    words = " ".join(PAGE.split())
    assert f"There are {len(VALUES)}. The tests recompute {len(used_by_tests())} " in words
    assert f"The other {len(ids_in(EXCUSED))} are" in words
