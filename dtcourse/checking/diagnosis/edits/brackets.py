"""Edits that move a bracket."""

import ast
from collections.abc import Iterator
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import Edit, changed, edit


def brackets(scene: Scene) -> Iterator[Edit]:
    for node in scene.expressions:
        for new in regrouped(node):
            yield edit("brackets", node, new)


def regrouped(node: Any) -> Iterator[Any]:
    """The same text, with a bracket in another place."""
    if isinstance(node, ast.BinOp):
        a, b = node.left, node.right
        if isinstance(a, ast.BinOp):
            yield changed(a, right=changed(node, left=a.right))
            if isinstance(far := a.left, ast.BinOp):
                yield changed(far, right=changed(node, left=changed(a, left=far.right)))
        if isinstance(b, ast.BinOp):
            yield changed(b, left=changed(node, right=b.left))
        if isinstance(a, ast.UnaryOp):
            yield changed(a, operand=changed(node, left=a.operand))
        if inner := subject_of(a):
            yield with_subject(a, changed(node, left=inner))
        if inner := subject_of(b):
            yield with_subject(b, changed(node, right=inner))
    elif isinstance(inner := subject_of(node), ast.BinOp):
        yield changed(inner, left=with_subject(node, inner.left))
        yield changed(inner, right=with_subject(node, inner.right))
    elif inner and (innermost := subject_of(inner)):
        yield with_subject(inner, with_subject(node, innermost))


def subject_of(node: Any) -> Any:
    """`x` in `f(x)`, `np.f(x)`, `x.f()` and `-x`."""
    match node:
        case ast.Call(args=[subject, *_]) | ast.Call(ast.Attribute(subject)):
            return subject
        case ast.UnaryOp(operand=subject):
            return subject
    return None


def with_subject(node: Any, subject: Any) -> Any:
    if isinstance(node, ast.UnaryOp):
        return changed(node, operand=subject)
    if node.args:
        return changed(node, args=[subject, *node.args[1:]])
    return changed(node, func=changed(node.func, value=subject))
