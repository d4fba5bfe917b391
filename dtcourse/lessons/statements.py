"""A cell as separate statements, and which statements an answer needs. Nothing is run here."""

import ast
import re
import symtable
import threading
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

MAX_CELL_CHARACTERS = 500_000
ONLY_SHOW = {"print", "display", "check", "hint", "solution", "question", "help", "len", "type"}
RUNS_ITS_CODE = re.compile(r"^\s*%%(time|capture)\b.*|(?<![^\n])( *)%time +")
DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

parsing = threading.Lock()  # Python 3.11's parser keeps state that threads would share
warnings.filterwarnings("ignore", module="<cell>")


@dataclass(frozen=True)
class Statement:
    """The names are global ones, in the statement or in the functions that it defines."""

    source: str
    """After blank lines, so that it keeps its line numbers."""
    binds: frozenset[str]
    reads: frozenset[str]
    stores_in: frozenset[str]
    """`a` in `a.b = 1` or `a[0] = 1`."""
    hands_over: frozenset[str]
    """`a` in `a.f()` or `f(a)`, when made for its effect."""
    is_import: bool
    is_definition: bool
    is_stub: bool


@lru_cache(4096)
def statements_of(cell: str) -> tuple[Statement, ...] | str:
    """The statements or, if the cell is not Python, what is wrong with it."""
    if len(cell) > MAX_CELL_CHARACTERS:
        return f"it has more than {MAX_CELL_CHARACTERS:,} characters"
    with parsing:
        try:
            return tuple(split(as_python(re.sub(r"\r\n?", "\n", cell))))
        except SyntaxError as error:
            return f"{error.msg}, at line {error.lineno}"
        except (ValueError, RecursionError, MemoryError):
            return "Python can't read it"


def valid_statements(cell: str) -> tuple[Statement, ...]:
    """Empty, if the cell is not Python."""
    statements = statements_of(cell)
    return () if isinstance(statements, str) else statements


def as_python(cell: str) -> str:
    """Without IPython's additions, such as `%pip` and `!ls`."""
    try:
        ast.parse(cell, "<cell>")
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        bare = RUNS_ITS_CODE.sub(lambda found: found[2] or "", cell)
        return str(TransformerManager().transform_cell(bare))
    return cell


def split(cell: str) -> Iterator[Statement]:
    groups: list[list[ast.stmt]] = []
    for node in ast.parse(cell, "<cell>").body:
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)  # a; b
        else:
            groups.append([node])
    lines = cell.split("\n")
    for nodes in groups:
        first = min(each.lineno for each in [nodes[0], *getattr(nodes[0], "decorator_list", [])])
        source = "\n" * (first - 1) + "\n".join(lines[first - 1 : nodes[-1].end_lineno])
        yield described(source, nodes)


def described(source: str, nodes: list[ast.stmt]) -> Statement:
    symbols = [*global_symbols(symtable.symtable(source, "<cell>", "exec"))]
    reads = {each.get_name() for each in symbols if each.is_referenced()}
    binds = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    inside = [each for node in nodes for each in ast.walk(node)]
    stores = [n for n in inside if isinstance(n, ast.Attribute | ast.Subscript) and is_store(n)]
    calls = [n.value for n in inside if isinstance(n, ast.Expr) and isinstance(n.value, ast.Call)]
    if any(isinstance(each, ast.alias) and each.name == "*" for each in inside):
        binds.add("*")
    return Statement(
        source,
        frozenset(binds),
        frozenset(reads),
        frozenset(reads.intersection(map(base_name, stores))),
        frozenset(reads.intersection(base_name(each) for c in calls for each in exposed(c))),
        is_import=all(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes),
        is_definition=isinstance(nodes[0], DEFINITIONS),
        is_stub=len(nodes) == 1 and is_stub(nodes[0]),
    )


def global_symbols(table: symtable.SymbolTable, top: bool = True) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if top or symbol.is_global())
    for child in table.get_children():
        yield from global_symbols(child, top=False)


def is_store(node: ast.Attribute | ast.Subscript) -> bool:
    return not isinstance(node.ctx, ast.Load)


def base_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def exposed(call: ast.Call) -> list[ast.expr]:
    """What a call might change."""
    if isinstance(call.func, ast.Attribute):
        return [call.func] if base_name(call.func) == "plots" else [call.func, *call.args]
    return [] if base_name(call.func) in ONLY_SHOW else call.args


def is_stub(node: ast.stmt) -> bool:
    """`x = ...`, or a function or a class in which nothing has been written."""
    match node:
        case ast.Assign(value=ast.Constant(value=value)):
            return value is ...
        case ast.FunctionDef(body=[ast.Expr(ast.Constant()), only] | [only]):
            return ast.unparse(only) == "raise NotImplementedError()"
        case ast.ClassDef(body=body):
            asked = [n for n in body if isinstance(n, ast.FunctionDef) and ast.get_docstring(n)]
            return bool(asked) and all(map(is_stub, asked))
    return False


def needed(statements: list[Statement], names: set[str], anyway: set[int]) -> set[int]:
    """The positions of the statements that bear on these names, or on those that run anyway.

    Order is ignored, since a function reads a name when it is called. A statement that alters an
    imported module is never needed: no answer should, and it could blind an instructor's asserts.
    """
    imported = {name for each in statements if each.is_import for name in each.binds}
    imported -= {name for each in statements if not each.is_import for name in each.binds}
    functions = {name for each in statements if each.is_definition for name in each.binds}
    effects = {n: changes(each) for each in statements if each.is_definition for n in each.binds}
    affecting: dict[str, list[int]] = {}
    for i, each in enumerate(statements):
        if each.stores_in & imported and not each.is_definition:
            continue
        called = [effects[name] for name in each.reads if name in effects]
        changed = frozenset[str]() if each.is_definition else changes(each).union(*called)
        for name in (changed - imported - functions) | each.binds | (each.stores_in & functions):
            affecting.setdefault(name, []).append(i)
    kept, waiting = set(anyway), [*names, "*", *(n for i in anyway for n in statements[i].reads)]
    while waiting:
        for i in affecting.pop(waiting.pop(), []):
            kept.add(i)
            waiting += statements[i].reads
    return kept


def changes(statement: Statement) -> frozenset[str]:
    return statement.binds | statement.stores_in | statement.hands_over
