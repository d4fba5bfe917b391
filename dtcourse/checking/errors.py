"""The exception of a failed check."""


class CheckFailed(AssertionError):
    """An answer is not right yet. The message says why."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()
