"""The same edit in two places that look alike, as the code for a left and a right side does."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import Edit


def in_twins(*kinds: Callable[[Scene], Iterator[Edit]]) -> Callable[[Scene], Iterator[Edit]]:
    def edits(scene: Scene) -> Iterator[Edit]:
        for kind in kinds:
            by_node: dict[Any, list[Edit]] = defaultdict(list)
            for edit in kind(scene):
                if len(edit.changes) == 1:
                    by_node[next(iter(edit.changes))].append(edit)
            alike: dict[Any, list[list[Edit]]] = defaultdict(list)
            for node, its_edits in by_node.items():
                alike[shape_of(node), place_of(node, scene), len(its_edits)].append(its_edits)
            for group in (each for each in alike.values() if 1 < len(each) < 4):
                for together in zip(*group, strict=True):
                    changes = {node: new for each in together for node, new in each.changes.items()}
                    yield together[0]._replace(changes=changes)

    return edits


def shape_of(node: ast.AST) -> Any:
    """A tree without its names, its constants, and what tells one side of a cut from the other."""
    if isinstance(node, ast.UnaryOp):
        return shape_of(node.operand)
    parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
    return type(node), getattr(node, "attr", ""), *map(shape_of, parts)


def place_of(node: ast.AST, scene: Scene) -> Any:
    """A name or a constant has no shape of its own, so it goes by the expression around it."""
    if not isinstance(node, ast.Name | ast.Constant):
        return None
    return shape_of(parent := scene.parent(node)), [*ast.iter_child_nodes(parent)].index(node)
