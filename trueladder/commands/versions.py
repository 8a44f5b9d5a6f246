"""`versions`, `diff`, `rollback` and `verify`: the published versions."""

import textwrap
from operator import itemgetter

import click

from trueladder.commands.options import format_option, home_option
from trueladder.commands.output import View, conclude, remark, say, show
from trueladder.warehouse.home import Home

_VERSIONS_VIEW: View = {
    "Version": itemgetter("version"),
    "Published (UTC)": itemgetter("published_at"),
    "What changed": lambda row: textwrap.shorten(row["summary"], 70, placeholder=" ..."),
}


@click.command()
@format_option
@home_option
def versions_command(home: Home, format_: str) -> None:
    """List the published versions and what each changed."""
    from trueladder.engine.questions.overview import versions

    show(versions(home).rows, format_, _VERSIONS_VIEW)


_SECTIONS = {
    "cause": ("Why", "Of", "Cause"),
    "match": ("Matches", "Match", "Change"),
    "rank": ("Ranks that moved, at each season's last round", "Team", "Move"),
}


@click.command()
@click.argument("first", type=int, required=False, metavar="[V1")
@click.argument("second", type=int, required=False, metavar="[V2]]")
@format_option
@home_option
def diff_command(home: Home, first: int | None, second: int | None, format_: str) -> None:
    """Show why two versions differ, and which ranks moved.

    V2 defaults to the latest version, and V1 to the one before it.
    """
    from trueladder.engine.questions.diff import COLUMNS, diff

    answer = diff(home, first, second)
    rows = answer.rows
    if format_ != "table":
        show(rows, format_, columns=COLUMNS)
        return
    say(answer.title, bold=True)
    for kind, (title, subject, change) in _SECTIONS.items():
        if section := [row for row in rows if row["kind"] == kind]:
            headings = ("Competition", "Season", subject, change, "Before", "After")
            view: View = dict(zip(headings, map(itemgetter, COLUMNS[1:]), strict=True))
            say()
            say(title, bold=True)
            show(section, format_, view)
    if not any(row["kind"] == "rank" for row in rows):
        say()
        say("No rank moved." if rows else "They have the same matches, settings and ranks.")


@click.command()
@click.argument("version", type=int)
@click.option("--competition", metavar="NAME", help="Roll back only this one.  [default: all]")
@home_option
def rollback_command(home: Home, version: int, competition: str | None) -> None:
    """Publish an earlier version's tables again, as a new version.

    Refreshes pass over the input that this undoes until its results change again.
    """
    from trueladder.commands.running import showing_progress
    from trueladder.engine.upkeep import rollback
    from trueladder.report.site import keep_up

    with showing_progress():
        manifest, notes = rollback(home, version, competition)
    if manifest is None:
        say(f"The tables already equal version {version}'s. Nothing was published.")
    else:
        say(f"Published version {manifest.version}. {manifest.summary}.")
        say(f"To undo this: trueladder rollback {manifest.version - 1}")
    for note in notes + keep_up(home):
        remark(f"Note: {note}")


@click.command()
@click.option("--rebuild", is_flag=True, help="First build the DuckDB file again from Parquet.")
@format_option
@home_option
def verify_command(home: Home, rebuild: bool, format_: str) -> None:
    """Check every stored file against its checksum."""
    from trueladder.commands.running import showing_progress
    from trueladder.engine.upkeep import verify

    with showing_progress():
        answer = verify(home, rebuild)
    show(answer.rows, format_)
    conclude(answer)
