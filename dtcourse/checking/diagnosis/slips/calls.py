"""Slips in calls, and in what becomes of their results."""

import ast
from typing import Any

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.slips.slip import Found, slip
from dtcourse.checking.diagnosis.syntax import called_name, changed, filled, in_order

IN_PLACE = {"sort": "sorted(e)", "reverse": "e[::-1]", "append": "[*e, a]", "extend": "[*e, *a]"}


@slip(
    "None from an in-place method",
    "You use the result of a method that works in place. It changes its list or array, and "
    "returns None.",
)
def in_place_result(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Call(ast.Attribute(owner, name), args) if scene.kinds(node) == {"None"}:
            if isinstance(scene.parent(node), ast.Expr):
                return
            if name in IN_PLACE:
                yield filled(IN_PLACE[name], node, e=owner, a=args[0] if args else owner)
            elif name == "shuffle":
                yield changed(node, func=changed(node.func, attr="permutation"))


@slip("method not called", "You name a method without calling it, so you don't get its result.")
def uncalled_method(node: Any, scene: Scene) -> Found:
    if isinstance(node, ast.Attribute) and "function" in scene.kinds(node):
        yield filled("e()", node, e=node)


@slip(
    "global random numbers",
    "You draw from `np.random`, and not from the generator that you are given. The caller can "
    "then not repeat your result.",
)
def global_generator(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Attribute(ast.Attribute(attr="random"), name) if name != "default_rng":
            method = {"randint": "integers", "rand": "random"}.get(name, name)
            yield from (
                filled(f"{each}.{method}", node) for each in scene.names_at(node, {"other"})
            )


@slip("== for =", "`==` compares two values. It does not assign one.")
def comparison_for_assignment(node: Any, scene: Scene) -> Found:
    match node:
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield filled("t = e", node, t=target, e=value)


@slip("result not kept", "You work out a value, and neither keep it nor return it.")
def discarded_result(node: Any, scene: Scene) -> Found:
    if isinstance(node, ast.Expr) and not scene.is_only_text(node.value):
        is_own = called_name(node.value) in scene.program.definitions
        if has_value := scene.kinds(node.value) - {"None"}:
            parts = [x for x in in_order(node.value) if isinstance(x, ast.Name | ast.Subscript)]
            for target in [x for x in parts if scene.kinds(x) - {"function", "other"}][:4]:
                yield filled("t = e", node, t=target, e=node.value)
        if has_value or is_own:
            yield filled("return e", node, e=node.value)
