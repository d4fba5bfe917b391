"""The library's page in docs/ stays true."""

import doctest
from pathlib import Path

from dtcourse import trees

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_print_what_the_page_shows():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_page_names_every_parameter():
    kinds = trees.TreeClassifier, trees.ForestClassifier, trees.GradientBoostingRegressor
    page = PAGE.read_text(encoding="utf-8")
    assert [name for kind in kinds for name in kind().get_params() if f"`{name}" not in page] == []
