"""Searching for a small change to the learner's code that makes it pass every case."""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from time import perf_counter
from typing import NamedTuple

from dtcourse.checking.attempt import Outcome
from dtcourse.checking.diagnosis.edits import calls, statements, steps, swaps
from dtcourse.checking.diagnosis.edits.brackets import brackets
from dtcourse.checking.diagnosis.edits.twins import in_twins
from dtcourse.checking.diagnosis.known import RIGHT, Targets
from dtcourse.checking.diagnosis.program import Program
from dtcourse.checking.diagnosis.sandbox import Sandbox
from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.slips import MESSAGES, slips
from dtcourse.checking.diagnosis.syntax import Edit
from dtcourse.checking.diagnosis.watching import watch

Edits = Callable[[Scene], Iterator[Edit]]
SMALL: list[Edits] = [
    slips,
    statements.exits,
    swaps.bounds,
    swaps.operators,
    calls.functions,
    calls.arguments,
    brackets,
    swaps.constants,
    statements.updates,
    swaps.names,
    swaps.orders,
    swaps.opposite_pairs,
    statements.branches,
    statements.moves,
]
"""Edits that keep about all that the learner wrote. The likeliest come first."""
LARGER: list[Edits] = [
    calls.more_arguments,
    steps.fewer_steps,
    statements.removals,
    statements.sorting,
    in_twins(swaps.operators, calls.functions, calls.arguments, brackets, swaps.bounds),
    steps.more_steps,
    statements.more_conditions,
    steps.lookups,
    statements.special_cases,
    steps.summaries,
    swaps.sizes,
    in_twins(swaps.names, steps.fewer_steps, steps.more_steps, steps.lookups, swaps.sizes),
    steps.more_terms,
]
NEUTRAL = {*MESSAGES, "brackets", "logarithm"}
"""Slips whose mending can't itself bring in a known mistake."""
CUTTING = {"name", "order", "key"}
"""Those whose edits often do, since they cut a value out of the calculation."""
MOST_STEPS = 100_000
SECOND_TRIES = 4
MOST_SPOILT = 1
"""Of the cases that passed. A wrong answer can pass one by luck, which half a repair then fails."""


class Repair(NamedTuple):
    edits: tuple[Edit, ...]
    known: str = RIGHT
    """The known mistake that is left after the edits, if any."""


class Improvement(NamedTuple):
    edit: Edit
    outcomes: list[Outcome]
    failing: set[int]


class Search:
    """Tries edits of one program, whose `outcomes` on the cases are known.

    Most edits are dropped after one run, on the probe: a case that any repair must change.
    """

    def __init__(
        self, program: Program, outcomes: list[Outcome], targets: Targets, sandbox: Sandbox
    ) -> None:
        self.program, self.outcomes, self.cases = program, outcomes, targets.check.cases
        self.targets, self.sandbox = targets, sandbox
        self.hit = [targets.hit_by(outcome, i) for i, outcome in enumerate(outcomes)]
        self.failing = [i for i, names in enumerate(self.hit) if RIGHT not in names]
        self.order = sorted(range(len(outcomes)), key=self.promise)
        seen = watch(program, sandbox, self.cases[self.order[0]].args)
        self.scene = Scene(program, seen, targets.keys)
        self.steps_on_probe = 300 + 10 * seen.steps if "value" in seen.outcome else 1_500
        self.near: list[Repair] = []
        """Edits after which the results are a known mistake's."""
        self.hopeful: list[Edit] = []
        """Edits that mend the probe."""

    def promise(self, case: int) -> tuple[bool, bool]:
        """Failing cases come first, and among them those that no known mistake explains."""
        return case not in self.failing, bool(self.hit[case])

    def single(self, kinds: Sequence[Edits], until: float) -> Repair | None:
        """The first edit that makes the program right."""
        for edits in kinds:
            for edit in edits(self.scene):
                if perf_counter() > until:
                    return None
                if RIGHT in (reached := self.targets_after(edit, with_known=edits in SMALL)):
                    return Repair((edit,))
                self.near += [Repair((edit,), x) for x in reached if self.is_also_made(x, edit)]
        return None

    def targets_after(self, edit: Edit, with_known: bool) -> frozenset[str]:
        """The names of the targets whose results the edited program gives on every case."""
        if self.scene.is_reckless(edit):
            return frozenset()
        answer = self.sandbox.answer_of(self.program.after(edit))
        reached = frozenset([RIGHT, *(self.targets.telling if with_known else ())])
        for case in self.order:
            is_probe = case == self.order[0]
            most = self.steps_on_probe if is_probe else MOST_STEPS
            outcome = self.sandbox.run(answer, self.cases[case].args, most)
            if not (reached := reached & self.targets.hit_by(outcome, case)):
                break
            if is_probe and RIGHT in reached:
                self.hopeful.append(edit)
        return reached

    def is_also_made(self, mistake: str, edit: Edit) -> bool:
        """Whether a mistake that shows after an edit was there before, and is not the edit's."""
        wrong = self.targets.failing(mistake)
        showed_before = any(mistake in self.hit[case] for case in wrong)
        return (
            {*wrong} <= {*self.failing}
            and (edit.slip in NEUTRAL or (showed_before and edit.slip not in CUTTING))
            and self.targets.known[mistake].fits(self.program.text)
            and self.places_read(self.program) <= self.places_read(self.program.after(edit))
        )

    def places_read(self, program: Program) -> set[tuple[int, int]]:
        """Where a program reads a variable, on the largest case. An edit may cut off a branch."""
        seen = watch(program, self.sandbox, self.cases[-1].args)
        return {(x.lineno, x.col_offset) for x in seen.kinds if isinstance(x, ast.Name)}

    def double(self) -> Repair | None:
        """Two edits, of which the first mends some cases by itself."""
        firsts, searches = self.improvements()[:SECOND_TRIES], []
        for edit, outcomes, _ in firsts:
            search = Search(self.program.after(edit), outcomes, self.targets, self.sandbox)
            searches += [(edit, search)] * bool(search.failing)
        for kinds in (SMALL, LARGER):
            for edit, search in searches:
                if second := search.single(kinds, self.sandbox.deadline):
                    return Repair((edit, *second.edits))
        return None

    def improvements(self) -> list[Improvement]:
        """The hopeful edits after which fewer cases fail. The best is first."""
        found, until, most = [], self.sandbox.after(0.3), len(self.failing) - 1
        for edit in takewhile(lambda _: perf_counter() < until, self.hopeful):
            answer, outcomes, failing = self.sandbox.answer_of(self.program.after(edit)), {}, set()
            for case in reversed(self.order):
                outcomes[case] = self.sandbox.run(answer, self.cases[case].args, MOST_STEPS)
                if RIGHT not in self.targets.hit_by(outcomes[case], case):
                    failing.add(case)
                if len(failing) > most or len(failing - {*self.failing}) > MOST_SPOILT:
                    break
            else:
                found.append(Improvement(edit, [outcomes[i] for i in sorted(outcomes)], failing))
        return sorted(found, key=lambda each: len(each.failing))

    def known_in_part(self) -> Repair | None:
        """A known mistake that explains every failure, though the code avoids it in a few cases."""
        for name in self.targets.telling:
            alike = all(name in self.hit[case] for case in self.failing)
            enough = len(self.failing) >= max(3, len(self.targets.failing(name)) / 2)
            if alike and enough and self.targets.known[name].fits(self.program.text):
                return Repair((), name)
        return None

    def repair(self) -> Repair | None:
        """The simplest explanation that is found in time."""
        return (
            self.single(SMALL, self.sandbox.after(0.6))
            or self.known_in_part()
            or self.single(LARGER, self.sandbox.after(0.6))
            or min(self.near, key=lambda each: each.edits[0].slip not in NEUTRAL, default=None)
            or self.double()
        )
