"""The figures that a statement draws, for a marker to see."""

import ast
import sys
from base64 import b64encode
from io import BytesIO
from types import ModuleType

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from traitlets.config import Config

import dtcourse


def figures_from(source: str, filename: str, module: ModuleType, ends_cell: bool) -> list[str]:
    """PNGs in base 64. The value of a closing expression is printed, unless it is a picture."""
    if not InteractiveShell.initialized():
        InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        sys.modules["__main__"] = module
        dtcourse.draw_trees_in_notebooks()
    tree, names = ast.parse(source), vars(module)
    has_value = ends_cell and isinstance(tree.body[-1], ast.Expr) and not source.endswith(";")
    last = tree.body.pop() if has_value else None
    with capture_output(stdout=False, stderr=False) as captured:
        exec(compile(tree, filename, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), filename, "eval"), names)
            display(*[] if value is None else [value])
    bundles = [output.data for output in captured.outputs]
    print(*(each.get("text/plain", "") for each in bundles if "image/png" not in each), sep="\n")
    displayed = [each["image/png"] for each in bundles if "image/png" in each]
    return displayed + open_figures() if ends_cell else displayed


def open_figures() -> list[str]:
    if not (pyplot := sys.modules.get("matplotlib.pyplot")):
        return []
    found = []
    for number in pyplot.get_fignums():
        pyplot.figure(number).savefig(file := BytesIO(), format="png", bbox_inches="tight")
        found.append(b64encode(file.getvalue()).decode())
    pyplot.close("all")
    return found
