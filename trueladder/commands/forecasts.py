"""`predict`: what will happen in a match, and what was said of past ones."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import click

from trueladder.commands.options import forecaster_option, format_option, home_option
from trueladder.commands.output import Row, conclude, remark, say, show
from trueladder.warehouse import catalog
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from trueladder.engine.questions.predict import Slate

_TABLE_DAYS = timedelta(days=7)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="COMPETITION... | COMPETITION HOME AWAY")
@click.option("--neutral", is_flag=True, help="The two teams meet on neutral ground.")
@forecaster_option
@click.option("--scores", is_flag=True, help="The chance of each scoreline, in football.")
@click.option("--total", type=float, metavar="X", help="Over and under X goals or points.")
@click.option(
    "--line", type=float, metavar="X", help="A handicap added to the home score, such as -0.75."
)
@click.option("--season", metavar="SEASON", help="That season's forecasts, beside the results.")
@click.option(
    "--round", type=int, metavar="N", help="One round's, of the latest season by default."
)
@click.option("--all", "in_full", is_flag=True, help="Show more than the next week's fixtures.")
@format_option
@home_option
def predict_command(
    home: Home, names: tuple[str, ...], in_full: bool, format_: str, **options: Any
) -> None:
    """Forecast the coming fixtures or any two teams, or show past tips beside the results."""
    from trueladder.engine.questions.predict import predict

    answer = predict(home, names, **options)
    if format_ != "table":
        show(answer.rows, format_, columns=answer.columns)
    for place, slate in enumerate(answer.slates):
        if format_ == "table":
            if place:
                say()
            is_period = options["season"] is not None or options["round"] is not None
            _explain(slate, slate.matches if in_full or is_period else _a_week(slate), options)
        for line in _tallies(slate):
            say(line) if format_ == "table" else remark(line)
    conclude(answer)


def _a_week(slate: "Slate") -> Sequence[Row]:
    """With the rest of a round that begins in it, but for any match that is put off."""
    if not (start := slate.matches[0]["date"]):
        return slate.matches
    near = [row for row in slate.matches if row["date"] and row["date"] < start + 2 * _TABLE_DAYS]
    week = [row for row in near if row["date"] < start + _TABLE_DAYS]
    rounds = {row["round"] for row in week} - {None}
    return week + [row for row in near[len(week) :] if row["round"] in rounds]


def _explain(slate: "Slate", rows: Sequence[Row], options: dict[str, Any]) -> None:
    from trueladder.commands import forecast_views as views

    first = rows[0]
    is_football = catalog.get(first["competition"]).sport.has_draws
    tables = [views.chances(rows) if is_football else views.tips(rows)]
    if options["total"] is not None:
        tables.append(views.total(rows))
    if options["line"] is not None:
        tables.append(views.line(rows))
    if options["scores"]:
        tables.append(views.grid(first) if len(rows) == 1 else views.likeliest(rows))
    is_whole_season = slate.tallies and options["round"] is None
    if len(tables) == 1 and not is_whole_season:
        tables.append(views.odds(rows) if is_football else views.grounds(rows))
    say(f"{slate.title}, by the {first['model']} model", bold=True)
    for table in tables:
        say()
        show(table.rows, "table", table.view)
        say()
        for line in table.legend:
            say(line)
    if first["match_id"] is None:
        say(f"It is not listed, so it is priced as their next match, in season {first['season']}.")
    if len(rows) < len(slate.matches):
        say(f"--all shows the {len(slate.matches) - len(rows)} later fixtures too.")
    if slate.tallies:
        say()


def _tallies(slate: "Slate") -> list[str]:
    sport = catalog.get(slate.matches[0]["competition"]).sport
    lines = []
    for tally in slate.tallies:
        line = f"{tally.of}: {tally.correct} of {tally.matches} tips right"
        line += f" ({tally.correct / tally.matches:.1%})"
        if tally.draws and not sport.has_draws:
            line += f", or {tally.correct + tally.draws} if draws count"
        if any(row["expected_home_score"] is not None for row in slate.matches):
            line += f". Mean margin error {tally.margin_error:.1f}"
        lines.append(f"{line}.")
    rule = "The tip is the likeliest result, so a draw counts as wrong unless it was tipped."
    return [*lines, rule] if lines else []
