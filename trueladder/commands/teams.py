"""`team` and `compare`: one club through time, and two side by side."""

import math
from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import Any

import click

from trueladder.commands import ranking_views as shared
from trueladder.commands.options import (
    file_options,
    format_option,
    home_option,
    ranker_option,
    season_option,
    seasons_option,
    until_option,
)
from trueladder.commands.output import (
    Formatted,
    Row,
    View,
    chance_among,
    conclude,
    number,
    say,
    show,
)
from trueladder.engine import chances
from trueladder.warehouse.home import Home

_TEAM_VIEW: View = {
    "Round": itemgetter("round"),
    "Date": itemgetter("date"),
    "Opponent": itemgetter("opponent"),
    "Ground": itemgetter("ground"),
    "Result": itemgetter("result"),
    "Score": lambda row: row["result"] and Formatted("{scored:g}-{conceded:g}".format_map(row)),
    "Rank": itemgetter("rank"),
    **shared.STRENGTH,
    "Ladder": itemgetter("position"),
    "Pts": itemgetter("points"),
    **shared.LUCK,
}
_SEASONS_VIEW: View = {
    "Season": itemgetter("season_label"),
    **shared.COMPETITION,
    **shared.ON_THE_LADDER,
    **shared.LUCK,
    "Rank": itemgetter("rank"),
    **shared.STRENGTH,
    **shared.SHARE,
    "One scale": number("pool_strength", "z.2f"),
}


@click.command()
@click.argument("competition")
@click.argument("name")
@season_option
@click.option(
    "--seasons", metavar="SEASONS", help="A row for each of these, such as all, in any division."
)
@ranker_option
@format_option
@home_option
def team_command(home: Home, format_: str, **asked: Any) -> None:
    """Show one club's season round by round, or its history."""
    from trueladder.engine.questions.team import team

    answer = team(home, **asked)
    rows, fit = answer.rows, answer.rows[0]
    if format_ != "table":
        show(rows, format_)
        return
    subject = "season by season" if asked["seasons"] else f"in {answer.title}"
    say(f"{fit['team']} {subject}, by the {fit['model']} model", bold=True)
    say()
    show(rows, format_, _SEASONS_VIEW if asked["seasons"] else _TEAM_VIEW)
    say()
    shared.explain_luck(rows)
    if asked["seasons"]:
        say("Rank and strength: within that season's division, after its last match.")
        if fit["points_share"] is not None:
            shared.explain_share()
        if fit["pool_strength"] is not None:
            say("One scale: the forecaster's strength then, which compares across divisions.")


@click.command()
@click.argument("target", metavar="COMPETITION|FILE")
@click.argument("team")
@click.argument("opponent")
@seasons_option("the latest, or all of a file")
@until_option
@click.option(
    "--model",
    metavar="NAME",
    help="A forecaster, or a ranking such as steady.  [default: the one that predict uses]",
)
@file_options
@format_option
@home_option
def compare_command(home: Home, format_: str, **asked: Any) -> None:
    """Show one team's chances against another, and which is stronger."""
    from trueladder.engine.questions.compare import compare

    answer = compare(home, **asked)
    if format_ == "table":
        _explain_compare(answer.rows, answer.title)
    else:
        show(answer.rows, format_)
    conclude(answer)


def _explain_compare(rows: Sequence[Row], title: str) -> None:
    row = rows[0]
    view: dict[str, Any] = {f"{row['team']} at": itemgetter("ground")}
    for place, heading in enumerate(("Win", "Draw", "Loss")):
        if heading != "Draw" or row["p_draw"]:
            view[heading] = partial(chance_among, ("p_win", "p_draw", "p_loss"), place)
    say(f"{row['team']} against {row['opponent']}, by the {row['model']} model", bold=True)
    say()
    show(rows, "table", view)
    say()
    if not row["p_draw"]:
        say("This model counts a draw as half a win.")
    if not math.isnan(row["difference_se"]):
        say(f"Which has been stronger in {title}, by the {row['strength_model']} model", bold=True)
        say(
            f"The difference in strength is {row['difference']:+.2f},"
            f" with standard error {row['difference_se']:.2f}."
        )
        likelihood = chances.percent(row["p_stronger"], 1)
        say(f"The chance that {row['team']} is the stronger: {likelihood}.")
