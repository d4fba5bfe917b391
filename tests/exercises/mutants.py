"""Small mechanical changes to an answer. A check should fail every one that changes behaviour."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
PAIRS = ["min max", "argmin argmax", "minimum maximum", "any all", "sum mean", "left right"]
NAMES = {a: b for pair in PAIRS for a, b in (pair.split(), pair.split()[::-1])}
NAMES |= {"log2": "log", "unique": "sort", "var": "std", "std": "var"}


def changed(node, **fields):
    copy = deepcopy(node)
    vars(copy).update(fields)
    return copy


def variants(node):
    """What this node of the syntax tree might have been."""
    match node:
        case ast.Compare(ops=[first, *rest]):
            return [changed(node, ops=[op(), *rest]) for op in OPERATORS.get(type(first), [])]
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            return [changed(node, op=op()) for op in OPERATORS.get(type(node.op), [])]
        case ast.UnaryOp():
            return [node.operand]
        case ast.Constant(value=bool()):
            return [ast.Constant(not node.value)]
        case ast.Constant(value=int() | float()):
            return [ast.Constant(node.value + 1), ast.Constant(node.value - 1)]
        case ast.Name(ctx=ast.Load()) if node.id in NAMES:
            return [changed(node, id=NAMES[node.id])]
        case ast.Attribute() if node.attr in NAMES:
            return [changed(node, attr=NAMES[node.attr])]
        case ast.If() | ast.IfExp():
            return [changed(node, test=ast.Constant(False))]
    return []


def bodies(tree):
    """Every node but those of signatures, which the learner is given."""
    given = [
        part
        for node in ast.walk(tree)
        for part in (getattr(node, "annotation", None), getattr(node, "returns", None))
        if part
    ]
    given += [node for node in ast.walk(tree) if isinstance(node, ast.arguments)]
    skipped = {id(node) for part in given for node in ast.walk(part)}
    return [node for node in ast.walk(tree) if id(node) not in skipped]


def mutants(source):
    """Each mutant's source, under its first changed line."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).splitlines()
    for node in bodies(tree):
        for variant in variants(node):
            text = ast.unparse(deepcopy(tree, {id(node): variant}))
            pairs = zip(text.splitlines(), lines, strict=False)
            yield next(new for new, old in pairs if new != old).strip(), text
