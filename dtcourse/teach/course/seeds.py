"""Putting a class's secret seed in place of the public one, in its copy of a lesson."""

import ast

from dtcourse.autograder.outline import call_of_check, role_of
from dtcourse.autograder.statements import as_python, valid_statements
from dtcourse.notebooks import Notebook

PUBLIC_SEED = 1


def put_seed(lesson: Notebook, seed: int) -> bool:
    """Change each hidden call of `check` that has the public seed. Say whether there was any."""
    tests = [cell for cell in lesson["cells"] if role_of(cell) == "test"]
    before = [cell["source"] for cell in tests]
    for cell in tests:
        cell["source"] = with_seed(cell["source"], seed)
    return before != [cell["source"] for cell in tests]


def with_seed(source: str, seed: int) -> str:
    r"""
    >>> with_seed('check("é", é,\n      seed = 1 )  # seed=1\n\n', 77)
    'check("é", é,\n      seed = 77 )  # seed=1\n\n'
    """
    calls = {each.node: call_of_check(each.node) for each in valid_statements(source)}
    public = [node for node, call in calls.items() if call and call[1] == PUBLIC_SEED]
    if not public:
        return source
    lines = as_python(source).encode().splitlines(keepends=True)  # the parser counts bytes
    for node in reversed(public):
        constants = [each for each in ast.walk(node) if isinstance(each, ast.Constant)]
        [at] = [each for each in constants if each.value == PUBLIC_SEED]
        line = lines[at.lineno - 1]
        lines[at.lineno - 1] = line[: at.col_offset] + b"%d" % seed + line[at.end_col_offset :]
    return b"".join(lines).decode()
