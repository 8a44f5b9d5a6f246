"""`rank`: who has been strongest."""

from collections.abc import Sequence
from operator import itemgetter
from textwrap import wrap
from typing import Any

import click

from trueladder.commands import ranking_views as shared
from trueladder.commands.options import format_option, home_option, ranker_option, season_option
from trueladder.commands.output import (
    Formatted,
    Row,
    View,
    conclude,
    figure,
    narrowed,
    number,
    say,
    show,
)
from trueladder.engine.questions import Answer
from trueladder.engine.text import AGAINST_ALL, PENALISED, Z_95
from trueladder.warehouse import catalog
from trueladder.warehouse.home import Home
from trueladder.warehouse.sports import STEADY

_SIDES_SHOWN = 25


def _mle(row: Row) -> Formatted | None:
    if row["model"] != STEADY or row["mle_rank"] is None:
        return None
    return Formatted(f"{row['mle_strength']:z.3f} {'(' + str(row['mle_rank']):>3})")


_RANK_VIEW: View = {
    "Rank": itemgetter("rank"),
    "Move": lambda row: figure(row["movement"] or None, "+"),
    "Team": itemgetter("team"),
    **shared.ON_THE_LADDER,
    "%": number("percentage", ".1f"),
    **shared.LUCK,
    **shared.STRENGTH,
    "±95%": lambda row: figure(Z_95 * row["se"], ".2f") if row["se"] else None,
    "MLE": _mle,
    **shared.SCHEDULE,
    "To come": number("remaining_difficulty", "+z.2f"),
}
# The first to go if the table is too wide. The strengths and the ladder say much the same.
_SPARE = (AGAINST_ALL, "%", "To come", "Faced")
_SCHEDULE_LEGEND = {
    AGAINST_ALL: "points a match to expect from playing every other team, home and away",
    "Faced": "points a match that the opponents so far have cost, so positive is harder",
    "To come": "the same for the matches left",
}
_COUNTRY_VIEW: View = {
    "Rank": itemgetter("rank"),
    "Team": itemgetter("team"),
    "Strength": number("strength", "z.2f"),
    **shared.COMPETITION,
    "As of": itemgetter("as_of"),
    **shared.ON_THE_LADDER,
    **shared.LUCK,
}
_STRONGEST_VIEW: View = {
    "Rank": itemgetter("rank"),
    "Team": itemgetter("team"),
    "Season": itemgetter("season_label"),
    **shared.SHARE,
    **shared.ON_THE_LADDER,
    **shared.LUCK,
}


@click.command()
@click.argument("competition", metavar="COMPETITION|COUNTRY")
@season_option
@click.option("--round", type=int, metavar="N", help="After this round.")
@click.option("--date", metavar="YYYY-MM-DD", help="From every match up to this day.")
@ranker_option
@click.option("--version", type=int, metavar="N", help="As this version published it.")
@click.option(
    "--seasons", metavar="SEASONS", help="The strongest sides of these, such as all or 2015..2023."
)
@format_option
@home_option
def rank_command(home: Home, format_: str, **asked: Any) -> None:
    """Show a published ranking beside the ladder.

    A country, such as England, shows the clubs of all its divisions on the forecaster's one scale.
    """
    from trueladder.engine.questions.rank import rank

    answer = rank(home, **asked)
    if format_ != "table":
        show(answer.rows, format_)
    elif asked["seasons"]:
        _explain_strongest(answer)
    elif "previous_rank" not in answer.rows[0]:
        _explain_country(answer)
    else:
        _explain_ranking(answer)
    conclude(answer)


def _explain_country(answer: Answer) -> None:
    rows, unit = answer.rows, catalog.get(answer.rows[0]["competition"]).sport.score_unit
    say(f"{answer.title}: {len(rows):,} clubs on one scale", bold=True)
    say(f"Model {rows[0]['model']}, version {answer.version}")
    say()
    show(rows, "table", _COUNTRY_VIEW)
    say()
    say(f"Strength: the gap between two clubs is the margin in {unit} to expect on neutral ground.")
    shared.explain_luck(rows)
    newest = max(row["season"] for row in rows)
    if waiting := sum(row["season"] < newest for row in rows):
        say(f"{waiting} of them have no result in {newest}, and stand as they did before it.")


def _explain_strongest(answer: Answer) -> None:
    rows, seasons = answer.rows[:_SIDES_SHOWN], [row["season"] for row in answer.rows]
    say(f"{answer.title}: the strongest sides of {min(seasons)} to {max(seasons)}", bold=True)
    say(f"Model {rows[0]['model']}, version {answer.version}")
    say()
    show(rows, "table", _STRONGEST_VIEW)
    say()
    shared.explain_share()
    say("It measures a side against its own league, and cannot say who would win across eras.")
    shared.explain_luck(rows)
    if len(rows) < len(seasons):
        say(f"--format csv gives all {len(seasons):,}.")


def _explain_ranking(answer: Answer) -> None:
    rows, fit = answer.rows, answer.rows[0]
    day = f" ({fit['as_of']})" if fit["as_of"] else ""
    say(f"{answer.title}, after round {fit['round']}{day}", bold=True)
    say(f"Model {fit['model']} ({fit['estimator']}), version {answer.version}")
    say()
    view, left_out = narrowed(rows, _RANK_VIEW, _SPARE)
    show(rows, "table", view)
    say()
    if moved := next((row for row in rows if row["previous_rank"]), None):
        ended = f", which ended on {moved['previous_as_of']}" if moved["previous_as_of"] else ""
        opening = "Move:" if any(row["movement"] for row in rows) else "No rank has moved"
        say(f"{opening} since the round before{ended}.")
    shared.explain_luck(rows)
    if "±95%" in view:
        say("±95%: how far the strength's 95% interval reaches each way.")
    if fit["estimator"] == "filtered":
        say("Strength: the margin expected against an average team.")
    else:
        _explain_fit(rows, view)
    if left_out:
        say(f"A wider terminal also shows {', '.join(left_out)}. --format csv has every column.")


def _explain_fit(rows: Sequence[Row], view: View) -> None:
    fit = rows[0]
    if fit["model"] == STEADY:
        lack = "" if fit["mle_rank"] else " These results have none."
        say(f"MLE: the maximum-likelihood strength and rank, from this season alone.{lack}")
    for heading, meaning in _SCHEDULE_LEGEND.items():
        if heading in view:
            say(f"{heading}: {meaning}.")
    faced = {row["team"]: row["schedule_strength"] or 0 for row in rows}
    if max(faced.values()) >= 0.005:
        hardest, easiest = (pick(faced, key=faced.__getitem__) for pick in (max, min))
        say(f"Hardest fixtures so far: {hardest}. Easiest: {easiest}.")
    if fit["estimator"] == "penalised" and fit["model"] in ("bradley-terry", "davidson"):
        for line in wrap(PENALISED, 100):
            say(line)
