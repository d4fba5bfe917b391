"""The source of an exercise's answer cell, with nbgrader's markers."""

import ast

from dtcourse.checking.code import Code
from dtcourse.checking.questions import ByHand, Quiz
from dtcourse.exercises import Exercise

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def answer_cell(exercise: Exercise) -> str:
    if isinstance(exercise, Code):
        return with_markers(exercise.source)
    if isinstance(exercise, ByHand | Quiz):
        value = exercise.right if isinstance(exercise, Quiz) else exercise.typed(exercise.table)
        typed = repr(value).replace("'", '"')
        return f"{exercise.name} = ...\n{BEGIN}\n{exercise.name} = {typed}\n{END}"
    return (
        f"{exercise.answer}\n\n=== BEGIN MARK SCHEME ===\n\n{exercise.guide}\n\n"
        "=== END MARK SCHEME ==="
    )


def with_markers(source: str) -> str:
    """Mark all that follows the docstring of a function, or of each method that has one."""
    [top], lines = ast.parse(source).body, source.splitlines()
    for node in reversed(top.body) if isinstance(top, ast.ClassDef) else [top]:
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            docstring = node.body[0]
            assert node.end_lineno and docstring.end_lineno
            lines.insert(node.end_lineno, " " * docstring.col_offset + END)
            lines.insert(docstring.end_lineno, " " * docstring.col_offset + BEGIN)
    if len(lines) == len(source.splitlines()):
        raise ValueError(f"This answer needs a docstring, which the learner will see:\n{source}")
    return "\n".join(lines)
