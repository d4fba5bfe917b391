"""Running an explorer on a learner's function, which may not work yet."""

import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from math import isfinite
from numbers import Real
from typing import Any


def is_number(result: Any) -> bool:
    return isinstance(result, Real) and not isinstance(result, bool) and isfinite(result)


class Fallback:
    """Calls the learner's function until it first fails, and the library's from then on.

    `sensible` says whether a result can be drawn. Put `credit` in the caption.

    >>> half = Fallback("half", lambda x: None, lambda x: x / 2)
    >>> half(3), half.credit("the result")
    (1.5, "Your half returned nothing, so this uses the library's.")
    """

    def __init__(
        self,
        name: str,
        theirs: Callable[..., Any] | None,
        ours: Callable[..., Any],
        sensible: Callable[[Any], bool] = is_number,
    ) -> None:
        self.name, self.theirs, self.ours, self.sensible = name, theirs, ours, sensible
        self.fault = ""

    def __call__(self, *arguments: Any) -> Any:
        if self.theirs is not None and not self.fault:
            result, self.fault = self.attempt(self.theirs, arguments)
            if not self.fault:
                return result
        return self.ours(*arguments)

    def each(self, calls: list[tuple[Any, ...]]) -> list[Any]:
        """The result for each tuple of arguments: all the learner's, or all the library's."""
        results = [self(*arguments) for arguments in calls]
        return [self.ours(*arguments) for arguments in calls] if self.fault else results

    def attempt(self, function: Callable[..., Any], arguments: Any) -> tuple[Any, str]:
        """The result and what is wrong with it. The function works on copies, and in silence."""
        try:
            with warnings.catch_warnings(action="ignore"), redirect_stdout(StringIO()):
                result = function(*deepcopy(arguments))
                if self.sensible(result):
                    return result, ""
        except NotImplementedError:
            return None, "is still blank"
        except Exception as error:
            return None, f"raised {type(error).__name__}"
        return None, "returned nothing" if result is None else "returned what can't be drawn"

    @property
    def is_theirs(self) -> bool:
        """Whether the results so far have all come from the learner's function."""
        return self.theirs is not None and not self.fault

    def credit(self, what: str) -> str:
        """Whose function gave `what`, which names all that is worked out from it and nothing else.

        This is empty if the learner gave no function.
        """
        if self.fault:
            return f"Your {self.name} {self.fault}, so this uses the library's."
        return f"This uses your {self.name} for {what}." if self.is_theirs else ""
