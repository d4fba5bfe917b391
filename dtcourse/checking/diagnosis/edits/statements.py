"""Edits that move a whole statement, remove one, or add one."""

import ast
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import LOOPS, Edit, changed, edit, filled, in_order
from dtcourse.checking.diagnosis.watching import ARRAYS, NUMBERS, SEQUENCES

BRANCHING = (*LOOPS, ast.If)


def moves(scene: Scene) -> Iterator[Edit]:
    for node in scene.statements:
        block = scene.block_of(node)
        at = block.index(node)
        for outer in scene.above(node):
            if not isinstance(outer, BRANCHING):
                break
            slip = "place in a loop" if isinstance(outer, LOOPS) else "place in a branch"
            yield Edit(slip, node.lineno, {node: [], outer: [node, outer]})
            yield Edit(slip, node.lineno, {node: [], outer: [outer, node]})
            if len(rest := block[at:]) > 1:
                yield Edit(slip, node.lineno, {each: [] for each in rest} | {outer: [outer, *rest]})
        for other in block:
            if other is not node and isinstance(other, BRANCHING):
                yield from moves_into(node, other)
        for other in block[max(at - 3, 0) : at] + block[at + 2 : at + 5]:
            yield Edit("order of statements", node.lineno, {node: [], other: [node, other]})


def moves_into(node: Any, other: Any) -> Iterator[Edit]:
    """To the start of the loops or branches below it, or to the end of those above it."""
    for inner in in_order(other):
        if isinstance(inner, BRANCHING):
            slip = "place in a loop" if isinstance(inner, LOOPS) else "place in a branch"
            first, last = inner.body[0], inner.body[-1]
            yield Edit(slip, node.lineno, {node: [], last: [last, node]})
            if node.lineno < other.lineno:
                yield Edit(slip, node.lineno, {node: [], first: [node, first]})


def exits(scene: Scene) -> Iterator[Edit]:
    """`break`, `continue` and `return`, for one another or for going on."""
    for node in filter(scene.loops_around, scene.statements):
        if isinstance(node, ast.Break | ast.Continue | ast.Pass | ast.Return):
            for other in ("break", "continue"):
                yield edit("way out of a loop", node, filled(other, node))
        if isinstance(node, ast.Return) and node.value:
            last = scene.loops_around(node)[-1]
            for name in scene.names_like(node.value, node):
                kept = filled("v = e", node, v=name, e=node.value)
                changes = {node: kept, last: [last, filled("return v", node, v=name)]}
                yield Edit("return inside a loop", node.lineno, changes)


def branches(scene: Scene) -> Iterator[Edit]:
    for node in scene.statements:
        match node:
            case ast.If(test, body, []) if not isinstance(body[-1], ast.Break):
                loop = ast.copy_location(ast.While(test, body, []), node)
                yield edit("repeated or not", node, loop)
            case ast.If(orelse=[ast.If() as other]):
                yield Edit("logic", other.lineno, {node: [changed(node, orelse=[]), other]})


def removals(scene: Scene) -> Iterator[Edit]:
    for node in scene.statements:
        yield edit("extra statement", node, [])
        if isinstance(node, ast.If):
            yield edit("extra condition", node, node.body)


def updates(scene: Scene) -> Iterator[Edit]:
    """What is forgotten when a new best is found or a loop goes round, or a missing `return`."""
    for node in scene.statements:
        if isinstance(node, ast.If) and scene.loops_around(node):
            first, last = node.body[0], node.body[-1]
            for test in (each for each in in_order(node.test) if isinstance(each, ast.Compare)):
                for best, score in permutations([test.left, test.comparators[0]]):
                    if isinstance(best := getattr(best, "left", best), ast.Name):
                        new = filled("a = b", node, a=best.id, b=score)
                        yield Edit("missing update", node.lineno, {last: [last, new]})
            for name in scene.names_at(node, {"list"}):
                new = filled("v = []", node, v=name)
                yield Edit("missing update", node.lineno, {first: [new, first]})
        if isinstance(node, ast.While) and "endless" in scene.seen.outcome:
            last, tested = node.body[-1], {getattr(x, "id", "") for x in in_order(node.test)}
            for name, sign in product(sorted(tested & {*scene.names_at(node, {"whole"})}), "+-"):
                new = filled(f"{name} {sign}= 1", node)
                yield Edit("loop that stands still", node.lineno, {last: [last, new]})
    if scene.seen.ran_off_the_end:
        last = scene.program.definitions[scene.program.name].body[-1]  # type: ignore[attr-defined]
        end = changed(last, lineno=last.end_lineno)
        for name in scene.names_at(last):
            yield Edit(
                "missing return", end.lineno, {last: [last, filled("return e", end, e=name)]}
            )


def sorting(scene: Scene) -> Iterator[Edit]:
    """Sorting the arguments by one of them, for code that takes them to be in order."""
    answer: Any = scene.program.definitions[scene.program.name]
    given = [each.arg for each in answer.args.args] if isinstance(answer, ast.FunctionDef) else []
    arrays = [name for name in given if "array" in scene.kinds(name)]
    for key in arrays:
        first = next((x for x in scene.program.nodes if getattr(x, "id", "") == key), answer)
        for names in dict.fromkeys([key, ", ".join(arrays)]):
            new = filled(f"[{names}] = [a[np.argsort({key})] for a in [{names}]]", answer)
            yield Edit("order of the rows", first.lineno, {answer.body[0]: [new, answer.body[0]]})


def special_cases(scene: Scene) -> Iterator[Edit]:
    """A test for what is empty, zero, None or all alike, before the line that can't take it."""
    for node in scene.statements:
        if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
            continue
        returns = ["return 0", "return None", *map(ast.unparse, early_returns(scene))]
        ways_out = ["continue"] if scene.loops_around(node) else returns
        for test in dict.fromkeys(tests_before(node, scene)):
            for way_out in dict.fromkeys(ways_out):
                guard = filled(f"if {test}: {way_out}", node)
                yield edit("special case", node, [guard, node])


def early_returns(scene: Scene) -> list[ast.Return]:
    found = (each for each in scene.program.nodes if isinstance(each, ast.Return))
    return [each for each in found if isinstance(scene.parent(each), ast.If)][:2]


def tests_before(node: ast.stmt, scene: Scene) -> Iterator[str]:
    parts = [x for x in ast.iter_child_nodes(node) if isinstance(x, ast.expr)]
    for value in (each for part in parts for each in in_order(part) if each in scene.value_set):
        if isinstance(value, ast.Name | ast.Subscript | ast.Call):
            yield from tests_of(ast.unparse(value), scene.kinds(value))
    if node is scene.block_of(node)[-1] or scene.has_raised(node):
        for name in scene.names_at(node):
            yield from tests_of(name, scene.kinds(name))


def tests_of(value: str, kinds: set[str]) -> Iterator[str]:
    if "None" in kinds:
        yield f"{value} is None"
    if kinds & NUMBERS:
        yield f"{value} == 0"
    if "mask" in kinds:
        yield from (f"not {value}.any()", f"{value}.all()", f"{value}.all() or not {value}.any()")
    elif kinds & (SEQUENCES | {"dict", "set"}):
        yield f"len({value}) == 0"
    if kinds & (ARRAYS - {"mask"}):
        yield f"len(np.unique({value})) < 2"


def more_conditions(scene: Scene) -> Iterator[Edit]:
    """A special case that a test which is there already should have caught too."""
    for node in scene.statements:
        if isinstance(node, ast.If):
            for name in scene.names_at(node):
                for test in tests_of(name, scene.kinds(name)):
                    for form in (f"{test} or e", f"not ({test}) and e"):
                        yield edit("special case", node.test, filled(form, node, e=node.test))
    for node in scene.values:
        match node:
            case ast.BinOp(ast.Name(name)) if "None" in scene.kinds(name):
                same = (x for x in scene.program.nodes if isinstance(x, ast.BinOp))
                changes = {
                    each: filled("None if v is None else e", each, v=name, e=each)
                    for each in same
                    if ast.dump(each) == ast.dump(node)
                }
                yield Edit("special case", node.lineno, changes)
