"""The text of the cell, or the file, that a piece of the learner's code came from."""

import linecache
import sys
from typing import NamedTuple


class CellText(NamedTuple):
    lines: list[str]
    """As Python ran them."""
    skipped: int
    """The empty lines at the top of the cell, which IPython drops and an editor counts."""

    def line(self, number: int) -> tuple[int, str]:
        """Given Python's number for a line: the editor's number for it, and its text."""
        return number + self.skipped, "".join(self.lines[number - 1 : number]).strip()


def cell_of(filename: str) -> CellText:
    lines = linecache.getlines(filename)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    typed = shell.history_manager.input_hist_raw if shell else []
    ran = "".join(lines).strip()
    cell = next((each for each in reversed(typed) if each.strip() == ran), "")
    return CellText(lines, cell.removesuffix(cell.lstrip()).count("\n"))
