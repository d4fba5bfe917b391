"""The `dtcourse teach` commands. All but `init` and `demo` act on the current folder."""

import shlex
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from dtcourse.errors import Problem

PATH = click.Path(path_type=Path)
SYSTEMS = ["canvas", "moodle", "blackboard", "brightspace", "folders"]


@click.group()
def teach() -> None:
    """For instructors: init, release, grade and export."""


def course_here() -> Any:
    """The class in this folder, locked until the command ends."""
    from dtcourse.teach.course import Course

    course = Course.here()
    click.get_current_context().with_resource(course.locked())
    return course


def say(text: str) -> None:
    """Students' names and files get here, so control characters don't reach the terminal."""
    click.echo("".join(each if each.isprintable() or each == "\n" else "?" for each in text))


def wrote(*paths: Path) -> None:
    for path in paths:
        say(f"Wrote {path.relative_to(Path.cwd())}")


@teach.command()
@click.argument("folder", type=PATH)
@click.option("--roster", type=PATH, help="A class list, or the LMS's grade sheet: CSV or xlsx.")
@click.option("--time-zone", default="", help="Such as Europe/Warsaw. By default, this computer's.")
def init(folder: Path, roster: Path | None, time_zone: str) -> None:
    """Make a class's folder or, in one that exists, replace the roster."""
    from dtcourse.teach import setup, times
    from dtcourse.teach.rosters import read_roster

    times.zone_named(time_zone)
    course = setup.init(folder, read_roster(roster) if roster else None, time_zone)
    say(f"{folder} has {len(course.lessons())} lessons and {len(course.roster.students)} students.")
    say(f"Next: cd {shlex.quote(str(folder))}, then dtcourse teach release 00")


@teach.command()
@click.argument("lesson")
@click.option("--due", "when", help='Such as "2027-01-15 23:59", with a zone or in the class\'s.')
def release(lesson: str, when: str | None) -> None:
    """Write the zip to post for LESSON, a number or a name."""
    from dtcourse.teach import release, times

    course = course_here()
    lesson = course.lesson(lesson, released=False)
    if when:
        say(times.set_due(course, lesson, when))
    wrote(release.release(course, lesson))


@teach.command()
@click.argument("lesson")
@click.argument("source", type=PATH)
@click.option("--again", is_flag=True, help="Grade unchanged work too.")
@click.option("--unconfined", is_flag=True, help="Run students' code with all your own rights.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 3600),
    help="The lesson's time limit from now on, for a statement or a case. 0 is automatic.",
)
def grade(lesson: str, source: Path, again: bool, unconfined: bool, seconds: float | None) -> None:
    """Grade SOURCE: an LMS's download, or a zip or folder with a folder for each student."""
    from dtcourse.running.process import Confined, NoConfinement, Unconfined

    course = course_here()
    lesson = course.lesson(lesson)
    if seconds is not None:
        course.settings.seconds[lesson] = seconds
        course.save_settings()
    try:
        with closing(Unconfined() if unconfined else Confined([course.root, source])) as launcher:
            from rich.progress import track  # the launcher starts up meanwhile

            from dtcourse.teach import grading, summary

            def progress(results: Any, total: int) -> Any:
                return track(results, "Grading", total, transient=True, refresh_per_second=4)

            run = grading.grade(course, lesson, source, launcher.proved(), progress, again)
    except NoConfinement as why:
        raise Problem(
            f"Students' code can't be confined here: {why}. It needs Linux 5.13 or later, with "
            "Landlock and libseccomp. --unconfined runs it with all your own rights."
        ) from None
    say("\n".join(summary.conclude(course, lesson, run)))


@teach.command()
@click.argument("lesson", required=False)
@click.option("--sheet", type=PATH, help="The LMS's grade sheet, to fill in a copy of.")
@click.option("--column", help="The lesson's column in that sheet, if it can't be told.")
@click.option("--missing-as-zero", is_flag=True, help="Give 0 to those who handed in nothing.")
@click.option("--unmarked-as-zero", is_flag=True, help="Count unmarked written answers as 0.")
def export(lesson: str | None, **given: Any) -> None:
    """Write final marks and feedback for LESSON or, without one, a table of the whole term."""
    from dtcourse.teach.exporting import Options, export_lesson, export_term

    course, options = course_here(), Options(**given)
    if options.sheet and not lesson:
        raise Problem("--sheet needs a lesson: dtcourse teach export LESSON --sheet FILE")
    done = (
        export_lesson(course, course.lesson(lesson), options)
        if lesson
        else export_term(course, options)
    )
    for remark in done.remarks:
        say(remark)
    wrote(*done.files)


@teach.command()
@click.argument("sender")
@click.argument("students", nargs=-1, required=True)
def match(sender: str, students: tuple[str, ...]) -> None:
    """Settle whose work SENDER's is, as `grade` names them. Several STUDENTS are a group."""
    course = course_here()
    ids = [course.roster.id_for(each, or_new=True) for each in students]
    course.settings.matches[sender] = ids
    course.save_settings()
    for each in ids:
        known = each in course.roster.students or not course.roster.students
        say(f"{sender} is {each} {course.roster.name_of(each) if known else '(not on the roster)'}")
    say("Run `dtcourse teach grade` again.")


@teach.command()
@click.argument("lesson")
@click.argument("when")
@click.option("--student", help="Extend the date for this student alone.")
def due(lesson: str, when: str, student: str | None) -> None:
    """Set LESSON's due date to WHEN, such as "2027-01-15 23:59"."""
    from dtcourse.teach.times import set_due

    course = course_here()
    say(set_due(course, course.lesson(lesson, released=False), when, student))


@teach.command()
@click.option("--percent-a-day", type=click.FloatRange(0, 100), help="Of the lesson's points.")
@click.option("--percent-at-most", type=click.FloatRange(0, 100))
@click.option("--grace-minutes", type=click.FloatRange(0, 100_000))
def late(**given: float | None) -> None:
    """Set or show the penalty for late work, which `export` applies."""
    course = course_here()
    vars(policy := course.settings).update({k: v for k, v in given.items() if v is not None})
    course.save_settings()
    say(
        f"Late work loses {policy.percent_a_day:g}% for each day begun, up to "
        f"{policy.percent_at_most:g}%, after {policy.grace_minutes:g} minutes' grace."
    )


@teach.command()
@click.argument("lesson")
@click.option("--count", type=click.IntRange(1, 10_000), help="Numbered sheets, without names.")
def worksheets(lesson: str, count: int | None) -> None:
    """Write LESSON's by-hand questions to print, a sheet for each student, and their key."""
    from dtcourse.teach.worksheets import write_worksheets

    course = course_here()
    wrote(*write_worksheets(course, course.lesson(lesson), count))


@teach.command()
@click.argument("lesson")
def gradescope(lesson: str) -> None:
    """Write an autograder zip for LESSON. It holds the answers: don't post it."""
    from dtcourse.teach.gradescope import write_autograder
    from dtcourse.teach.release import keep_current

    course = course_here()
    keep_current(course, lesson := course.lesson(lesson))
    wrote(write_autograder(course, lesson))


@teach.command()
@click.argument("folder", type=PATH)
@click.option("--lesson", default="02", show_default=True)
@click.option("--students", type=click.IntRange(1, 3000), default=40, show_default=True)
@click.option("--lms", type=click.Choice(SYSTEMS), default="canvas", show_default=True)
def demo(folder: Path, lesson: str, students: int, lms: str) -> None:
    """Make a class of made-up students, with their work, to try the other commands on."""
    from dtcourse.teach.demo import make_demo

    lesson, download, sheet = make_demo(folder, lesson, students, lms)
    say(f"{folder} is a class of {students} made-up students who have done {lesson}. Try:\n")
    say(f"    cd {shlex.quote(str(folder))}\n    dtcourse teach grade {lesson[:2]} {download}")
    say(
        f"    dtcourse teach export {lesson[:2]} --unmarked-as-zero"
        + f" --sheet {sheet}" * bool(sheet)
    )
