"""`fit`: one fit with its inference, of a competition or of a file."""

from operator import itemgetter
from typing import Any

import click

from trueladder.commands import ranking_views as shared
from trueladder.commands.options import (
    file_options,
    format_option,
    home_option,
    seasons_option,
    until_option,
)
from trueladder.commands.output import View, as_json, number, remark, say, show
from trueladder.warehouse.home import Home

_FIT_VIEW: View = {
    "Rank": itemgetter("rank"),
    "Team": itemgetter("team"),
    **shared.STRENGTH,
    "SE": number("se", ".3f"),
    "Quasi-SE": number("quasi_se", ".3f"),
    **shared.SCHEDULE,
}


@click.command()
@click.argument("target", metavar="COMPETITION|FILE")
@seasons_option("the latest, or all of a file")
@until_option
@click.option(
    "--draws",
    type=click.Choice(["model", "half", "drop", "home-loss"], case_sensitive=False),
    help="Model draws as Davidson does, count them as half a win, drop them, or count them as"
    " home losses.  [default: model for football, else half]",
)
@click.option(
    "--draw-weight", type=float, metavar="W", help="A modelled draw's worth, as a share of a win."
)
@click.option("--no-home-advantage", is_flag=True, help="Fit no home advantage.")
@click.option(
    "--link",
    type=click.Choice(["logit", "probit", "cauchit"], case_sensitive=False),
    help="[default: logit]",
)
@click.option("--handicap", type=float, metavar="X", help="The home side must win by more than X.")
@click.option(
    "--half-life", type=float, metavar="DAYS", help="Halve a match's weight every so many days."
)
@click.option("--steady", is_flag=True, help="Add the prior of the steady model.")
@click.option("--reference", metavar="TEAM", help="Pin this team's strength at zero.")
@file_options
@format_option
@home_option
def fit_command(home: Home, target: str, format_: str, **options: Any) -> None:
    """Make one fit with its inference, and publish nothing.

    FILE is your own results in CSV, TSV, Excel or Parquet, or - for standard input. It needs no
    warehouse.
    """
    from trueladder.engine.questions.fit import fit, rows_of

    made = fit(home, target, **options)
    for note in made.chosen.how_read():
        remark(note)
    teams = rows_of(made.teams())
    if format_ == "json":
        click.echo(as_json(made.summary() | {"teams": teams}, indent=2))
    elif format_ == "csv":
        show(teams, format_)
    else:
        title, method = made.heading()
        say(title, bold=True)
        say(method)
        say()
        show(teams, format_, _FIT_VIEW)
        for line in ["", *made.findings()]:
            say(line)
