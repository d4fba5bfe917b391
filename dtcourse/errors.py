"""The exceptions that a user sees."""


class Problem(Exception):
    """Something that the user can put right. The command line shows it without a traceback."""


class CheckFailed(AssertionError):
    """An answer is not right yet. The message says why.

    `mistake` is the name of what was diagnosed, or "". `line` is the line that the message points
    at, counted from 1 in its cell, or None.
    """

    def __init__(self, message: str = "", mistake: str = "", line: int | None = None) -> None:
        super().__init__(message)
        self.mistake, self.line = mistake, line

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()
