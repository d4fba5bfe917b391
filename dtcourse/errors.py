"""The exceptions that a user sees."""


class Problem(Exception):
    """Something that the user can put right. The command line shows it without a traceback."""


class CheckFailed(AssertionError):
    """An answer is not right yet. The message says why."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()
