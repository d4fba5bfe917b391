"""The `dtcourse` command. Each command imports what it needs, so that `--help` is quick."""

from pathlib import Path
from typing import Any

import click

from dtcourse.lessons.files import Problem, lesson_named


class Commands(click.Group):
    """Shows a problem as a message, without a traceback."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except Problem as problem:
            raise click.ClickException(str(problem)) from None


@click.group(cls=Commands)
@click.version_option(package_name="dtcourse")
def main() -> None:
    """A course on decision trees, with exercises whose checks name your mistake."""


@main.command()
@click.argument("lessons", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing, and fail if anything is out of date.")
@click.option("--rerun", is_flag=True, help="Run the lessons even if their code is unchanged.")
def build(lessons: tuple[str, ...], check: bool, rerun: bool) -> None:
    """For authors: update solutions/ and notebooks/ in this checkout."""
    from dtcourse import exercises
    from dtcourse.lessons import build as building

    names = [lesson_named(each, exercises.lessons()) for each in lessons]
    if not Path("solutions").is_dir():
        raise Problem("There is no solutions/ here. Run this at the top of a checkout.")
    if not check:
        for path in building.build(Path(), names, rerun):
            click.echo(f"Wrote {path}")
    elif faults := list(building.drift(Path(), names)):
        raise Problem("\n".join([*faults, "Run `dtcourse build`."]))
    click.echo("The lessons are up to date.")
