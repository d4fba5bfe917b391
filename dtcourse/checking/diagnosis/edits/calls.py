"""Edits of a call: another function, or other arguments."""

import ast
import builtins
from collections.abc import Iterator

from dtcourse.checking.diagnosis.scene import Scene
from dtcourse.checking.diagnosis.syntax import Edit, called_name, changed, edit, filled

FAMILIES = [
    each.split()
    for each in """min max argmin argmax sum mean len; mean median average var std; sum cumsum
    prod; minimum maximum; any all; log log2 log10 exp; sqrt square abs; floor ceil round;
    sort argsort unique; sorted list set; zeros ones; append extend; keys values items; isnan
    isfinite; permutation choice; max nanmax; min nanmin; hstack vstack column_stack""".split(";")
]
"""Functions that are taken for one another."""
WITH_AN_AXIS = """all any argmax argmin argsort average concatenate count_nonzero cumsum max mean
    min sort stack sum unique var""".split()
BY_KEY = [
    "key={}.get",
    "key=list({}).count",
    "key=lambda item: item[0]",
    "key=lambda item: item[1]",
]
OPTIONS = {
    "argsort": ["kind='stable'"],
    "average": ["weights={}"],
    "bincount": ["minlength={}", "minlength=len({})", "weights={}"],
    "choice": ["replace=False", "replace=True"],
    "digitize": ["right=True"],
    "get": ["0", "{}"],
    "max": [*BY_KEY, "default=0", "default=None", "default=-np.inf"],
    "min": [*BY_KEY, "default=0", "default=None", "default=np.inf"],
    "reindex": ["fill_value=0"],
    "sample": ["random_state={}", "replace=True"],
    "searchsorted": ["side='right'"],
    "sorted": [*BY_KEY, "reverse=True"],
    "value_counts": ["normalize=True", "sort=False"],
    "std": ["ddof=0", "ddof=1"],
    "sum": ["keepdims=True"],
    "unique": ["return_counts=True"],
    "var": ["ddof=0", "ddof=1"],
}
"""By a function's name, arguments that are often left out. `{}` stands for any variable."""


def functions(scene: Scene) -> Iterator[Edit]:
    for node in filter(called_name, scene.expressions):
        name = called_name(node)
        others = {each: 0 for family in FAMILIES if name in family for each in family}
        for other in (each for each in others if each != name):
            slip = "logarithm" if name[:3] == other[:3] == "log" else "function"
            if isinstance(node.func, ast.Attribute) and other != "len":
                yield edit(slip, node, changed(node, func=changed(node.func, attr=other)))
            elif node.args:
                function = other if hasattr(builtins, other) else f"np.{other}"
                yield edit(slip, node, changed(node, func=filled(function, node)))
        for other in scene.program.definitions if name in scene.program.definitions else ():
            yield edit("function", node, changed(node, func=filled(other, node)))


def arguments(scene: Scene) -> Iterator[Edit]:
    """Another `axis` or other option, or one argument fewer."""
    for node in filter(called_name, scene.expressions):
        name = called_name(node)
        for axis in ("axis=0", "axis=1") if name in WITH_AN_AXIS else ():
            yield edit("axis", node, given(node, axis))
        for option in (each for each in OPTIONS.get(name, []) if "{}" not in each):
            yield edit("argument", node, given(node, option))
        for one in node.keywords:
            fewer = changed(node, keywords=[each for each in node.keywords if each is not one])
            yield edit("axis" if one.arg == "axis" else "argument", node, fewer)
        if len(node.args) > 1:
            yield edit("argument", node, changed(node, args=node.args[:-1]))


def more_arguments(scene: Scene) -> Iterator[Edit]:
    """A variable or a word that is not passed on."""
    for node in filter(called_name, scene.expressions):
        options = [each for each in OPTIONS.get(called_name(node), []) if "{}" in each]
        if called_name(node) in scene.program.definitions | scene.program.shared:
            options = [*map(repr, scene.words), "{}"]
        names = scene.names_at(node)
        for option in dict.fromkeys(each.format(name) for each in options for name in names):
            yield edit("argument", node, given(node, option))


def given(call: ast.Call, argument: str) -> ast.AST:
    """A call with a further argument, which replaces a keyword of the same name."""
    more = filled(f"f({argument})", call)
    keywords = {each.arg: each for each in call.keywords + more.keywords}
    new: ast.AST = changed(call, args=call.args + more.args, keywords=[*keywords.values()])
    return new
