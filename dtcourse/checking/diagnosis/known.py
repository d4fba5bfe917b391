"""Telling whether an answer's results are those of a known mistake."""

import json
import re
from functools import cached_property
from typing import Any

from dtcourse.checking.attempt import Outcome
from dtcourse.checking.compare import difference
from dtcourse.checking.judge import Case, Check, Known
from dtcourse.checking.values import decode

RIGHT = ""
"""The name of the right answer, among those of the known mistakes."""
FEWEST_RESULTS = 4


def known_mistake(check: Check, outcomes: list[Outcome], code: str) -> Known | None:
    """The first that gives the same result on every case, and whose sign is in the code."""
    for known in check.known():
        results = zip(outcomes, known.outcomes, check.cases, strict=True)
        if all(agree(check, *each) for each in results) and known.fits(code):
            return known
    return None


def agree(check: Check, one: Outcome, other: Outcome, case: Case) -> bool:
    if "value" in one and "value" in other:
        mine, theirs = (check.seen(outcome, case.args) for outcome in (one, other))
        return not difference(mine, theirs, check.tolerance)
    if "error" in one and "error" in other:
        return gist(one) == gist(other)
    return "changed" in one and one["changed"] == other.get("changed")


def gist(error: Outcome) -> tuple[str, str]:
    """An exception's type and words, without quoted names, which vary with the code."""
    is_key = error["error"] == "KeyError"
    return error["error"], error["text"] if is_key else re.sub("'.*?'", "", error["text"])


class Targets:
    """What an edited answer is compared with: the right results, and each mistake's."""

    def __init__(self, check: Check) -> None:
        self.check, self.known = check, {each.name: each for each in check.known()}
        self.remembered: dict[tuple[int, str], frozenset[str]] = {}
        self.theirs: dict[int, list[tuple[Any, set[str]]]] = {}

    def hit_by(self, outcome: Outcome, i: int) -> frozenset[str]:
        """The names of those that agree with this outcome on case number `i`."""
        if "value" not in outcome:
            return frozenset()
        if (key := (i, repr(outcome["value"]))) not in self.remembered:
            mine = self.check.seen(outcome, self.check.cases[i].args)
            alike = (
                names
                for value, names in self.values_on(i)
                if not difference(mine, value, self.check.tolerance)
            )
            self.remembered[key] = frozenset().union(*alike)
        return self.remembered[key]

    def values_on(self, i: int) -> list[tuple[Any, set[str]]]:
        """Each different result on a case, and the names of those that give it."""
        if i not in self.theirs:
            case = self.check.cases[i]
            found = {repr(right := decode(case.expected)): (right, {RIGHT})}
            for name, known in self.known.items():
                if "value" in known.outcomes[i]:
                    value = self.check.seen(known.outcomes[i], case.args)
                    found.setdefault(repr(known.outcomes[i]), (value, set()))[1].add(name)
            self.theirs[i] = [*found.values()]
        return self.theirs[i]

    def failing(self, name: str) -> list[int]:
        """The cases that a known mistake gets wrong."""
        outcomes = enumerate(self.known[name].outcomes)
        return [i for i, outcome in outcomes if RIGHT not in self.hit_by(outcome, i)]

    @cached_property
    def telling(self) -> list[str]:
        """The mistakes whose results vary too much to be met by chance."""
        results = {name: {*map(repr, known.outcomes)} for name, known in self.known.items()}
        return [name for name in results if len(results[name]) >= FEWEST_RESULTS]

    @cached_property
    def keys(self) -> list[str]:
        """Those of the dictionaries in the first few cases."""
        return [*dict.fromkeys(re.findall(r'\["(\w\w+)", ', json.dumps(self.check.cases[:4])))]
