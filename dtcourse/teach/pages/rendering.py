"""HTML pages and CSV tables, in which whatever a student wrote stays text."""

import csv
import io
from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def page(template: str, **values: Any) -> str:
    return environment().get_template(f"{template}.html").render(**values)


@cache
def environment() -> Environment:
    found = Environment(
        loader=PackageLoader("dtcourse.teach.pages"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters.update(markdown=markdown, number=number)
    return found


@cache
def markdown(text: str) -> Markup:
    """The course's own Markdown. Mathematics becomes MathML, which needs no script."""
    return Markup(renderer().render(text))


@cache
def renderer() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def mathml(tex: str, options: dict[str, bool]) -> str:
        from latex2mathml.converter import convert  # slow to import, and feedback seldom needs it

        return str(convert(tex, display="block" if options["display_mode"] else "inline"))

    plain = MarkdownIt("js-default").disable(["link", "image", "autolink"])
    return plain.use(dollarmath_plugin, renderer=mathml, double_inline=True)


def number(value: float | None) -> str:
    """
    >>> number(17.0), number(2 / 3), number(None)
    ('17', '0.67', '')
    """
    return "" if value is None else f"{round(value, 2):g}"


def as_csv(header: list[str], rows: Iterable[Iterable[Any]]) -> str:
    """A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe."""

    def cell(value: Any) -> str:
        if not isinstance(value, str):
            return number(value)
        return f"'{value}" if value.lstrip(" ").startswith(tuple("=+-@\t\r")) else value

    writer = csv.writer(text := io.StringIO())
    writer.writerows(map(cell, row) for row in [header, *rows])
    return text.getvalue()
