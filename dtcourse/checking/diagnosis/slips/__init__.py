"""Slips of Python and NumPy that any exercise can meet.

A slip is named only if mending it helps, so a harmless one is passed by.
"""

import ast
from collections.abc import Iterator

from dtcourse.checking.diagnosis.program import Program
from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.slips import arrays, calls, operators
from dtcourse.checking.diagnosis.slips.slip import Slip
from dtcourse.checking.diagnosis.syntax import Edit, changed

IN_ONE_NODE = [
    x for each in (operators, arrays, calls) for x in vars(each).values() if type(x) is Slip
]
MESSAGES = {each.name: each.message for each in IN_ONE_NODE} | {
    "mutable default": "A default value is made only once, when the function is defined. Yours "
    "changes, so each call starts with what the calls before it left there.",
    "kept between calls": "Your function changes a variable of the notebook, so each call starts "
    "with what the calls before it left there.",
    "a variable of the notebook": "You read a variable of the notebook where one of the function's "
    "own is needed. It stays the same, whatever the function is given.",
    "return inside a loop": "A `return` in your loop ends the function before the loop is done.",
    "loop that stands still": "What your loop tests doesn't move on towards its end.",
    "missing return": "Your function reaches its end without a `return`, so it gives None.",
}
"""By a slip's name."""


def slips(scene: Scene) -> Iterator[Edit]:
    """Each slip in one place, and then in all, since a learner tends to make it each time."""
    for name, _, replacements in IN_ONE_NODE:
        found = {node: [*replacements(node, scene)] for node in scene.program.parents}
        for node in scene.expressions + scene.statements:
            yield from (Edit(name, node.lineno, {node: new}) for new in found[node])
        if len(firsts := {node: new[0] for node, new in found.items() if new}) > 1:
            yield Edit(name, min(getattr(node, "lineno", 1) for node in firsts), firsts)
    yield from notebook_variables(scene)
    for node in scene.statements:
        for loop in scene.loops_around(node) if isinstance(node, ast.Return) else ():
            yield Edit("return inside a loop", node.lineno, {node: [], loop: [loop, node]})


def notebook_variables(scene: Scene) -> Iterator[Edit]:
    for node in scene.values:
        own = scene.names_at(node) if getattr(node, "id", "") in scene.program.variables else []
        if own and node.id not in own:
            same = [each for each in scene.program.nodes if getattr(each, "id", "") == node.id]
            for name in own:
                changes = {each: changed(each, id=name) for each in same}
                yield Edit("a variable of the notebook", node.lineno, changes)


def lasting_state(program: Program) -> Edit | None:
    """Where one call could leave something for the next. There is no edit to try for that."""
    for node in program.nodes:
        for default in node.defaults if isinstance(node, ast.arguments) else ():
            if isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
                return Edit("mutable default", default.lineno, {})
    for node in program.nodes:
        if isinstance(node, ast.Name) and node.id in program.variables:
            return Edit("kept between calls", node.lineno, {})
    return None
