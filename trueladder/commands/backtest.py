"""`backtest`: how good past forecasts were."""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter
from textwrap import wrap
from typing import Any

import click

from trueladder.commands.options import format_option, home_option, seasons_option
from trueladder.commands.output import (
    Formatted,
    Row,
    View,
    conclude,
    figure,
    number,
    say,
    show,
)
from trueladder.warehouse import catalog
from trueladder.warehouse.home import Home


def _interval(name: str, spec: str) -> Callable[[Row], Formatted | None]:
    def cell(row: Row) -> Formatted | None:
        if row[f"{name}_high"] is None or math.isnan(reach := row[f"{name}_high"] - row[name]):
            return figure(row[name], f"+z{spec}")
        return Formatted(f"{row[name]:+z{spec}} ±{reach:{spec}}")

    return cell


_SCORES: View = {
    "Played": itemgetter("over_2_5_matches"),
    "Over 2.5": number("over_2_5_log_loss", ".4f"),
    "Less bookmakers": _interval("over_2_5_log_loss_vs_bookmakers", ".4f"),
    "Exact score": number("score_log_loss", ".4f"),
    "Total error": number("total_error", ".2f"),
    "Margin error": number("margin_error", ".2f"),
}
_BETS: View = {
    "Market": itemgetter("market"),
    "Bets": itemgetter("bets"),
    "Mean odds": number("mean_odds", ".2f"),
    "Return": _interval("return", ".1%"),
    "Beat close": number("beat_closing", ".1%"),
    "v close": number("odds_vs_closing", "+z.1%"),
    "v fair": number("odds_vs_fair_closing", "+z.1%"),
}
_CALIBRATION: View = {
    "Competition": lambda row: row["competition"] or "all",
    "Model": itemgetter("model"),
    "Chances": lambda row: Formatted(f"{row['low']:.0%} to {row['high']:4.0%}"),
    "Forecasts": itemgetter("forecasts"),
    "Predicted": number("predicted", ".1%"),
    "Happened": number("observed", ".1%"),
}


@click.command()
@click.argument("competitions", nargs=-1, required=True)
@seasons_option("all that are loaded")
@click.option(
    "--calibration", is_flag=True, help="Show how often the chances in each tenth came true."
)
@click.option(
    "--bets", is_flag=True, help="Show what backing the models' edges would have returned."
)
@format_option
@home_option
def backtest_command(
    home: Home, competitions: tuple[str, ...], format_: str, **options: Any
) -> None:
    """Score past forecasts beside the bookmakers and the steady fits."""
    from trueladder.engine.questions.backtest import backtest

    answer = backtest(home, competitions, **options)
    rows = answer.rows
    if options["calibration"] or format_ != "table":
        show(rows, format_, _CALIBRATION)
    elif options["bets"]:
        _explain_bets(rows)
    else:
        for sport in dict.fromkeys(row["sport"] for row in rows):
            _explain_backtest([row for row in rows if row["sport"] == sport])
        say("Lower is better, except for Right. Differences come with 95% intervals.")
        say("Miscal: the mean gap between a chance and how often such chances came true.")
    conclude(answer)


def _grouped(rows: Sequence[Row], title: str) -> tuple[Sequence[Row], View]:
    """Prints the title. Several competitions are shown by season and by competition, not both."""
    codes = list(dict.fromkeys(row["competition"] for row in rows if row["competition"]))
    if len(codes) > 1:
        rows = [row for row in rows if None in (row["competition"], row["season"])]
    if len({row["season"] for row in rows} - {None}) == 1:  # its rows equal the overall ones
        rows = [row for row in rows if row["season"] is None]
    labels = ("competition", "season")[len(codes) == 1 :]
    for line in wrap(f"{title} {', '.join(catalog.get(code).name for code in codes)}", 100):
        say(line, bold=True)
    say()
    return rows, {
        "Of": lambda row: " ".join(str(row[name]) for name in labels if row[name]) or "all",
        "Model": itemgetter("model"),
    }


def _explain_backtest(rows: Sequence[Row]) -> None:
    """One sport's rows."""
    has_draws = catalog.get(rows[0]["competition"]).sport.has_draws
    rows, labels = _grouped(rows, "Forecasts of")
    score, heading = ("rps", "RPS") if has_draws else ("log_loss", "log loss")
    results: View = {
        "Played": itemgetter("matches"),
        "Log loss": number("log_loss", ".4f"),
        "RPS": number("rps", ".4f"),
        "Brier": number("brier", ".4f"),
        "Right": number("accuracy", ".1%"),
        "Miscal": number("calibration_error", ".1%"),
        "Less bookmakers": _interval(f"{score}_vs_bookmakers", ".4f"),
        "Less steady": _interval(f"{score}_vs_steady", ".4f"),
    }
    show(rows, "table", {**labels, **results})
    say()
    say(f"Right: how often the likeliest result happened. Less: the difference in {heading}.")
    if any(row["model"] == "bookmakers" for row in rows):
        say("Bookmakers: closing odds, else pre-match ones. Matches without odds are left out.")
    if not has_draws:
        say("The log loss counts a draw as half a win to each side.")
    say()
    if any(row["total_error"] is not None for row in rows):
        scored = [row for row in rows if row["over_2_5_matches"] or row["total_error"] is not None]
        show(scored, "table", {**labels, **_SCORES})
        say()
        if has_draws:
            say("Over 2.5 and Exact score are log losses. Played: the matches scored for over 2.5.")
        say("Total and margin error: the mean distance of the expected one from the real one.")
        say()


def _explain_bets(rows: Sequence[Row]) -> None:
    rows, labels = _grouped(rows, "Bets on")
    show(rows, "table", {**labels, **_BETS})
    say()
    say("One unit on every outcome whose pre-match odds were longer than the model's fair odds.")
    say("Return: the profit on each unit, with its 95% interval.")
    if any(row["closing_bets"] for row in rows):
        say("Beat close: how often the odds taken were longer than the closing ones.")
        say("v close: by how much, on average. v fair: the same, with their margin taken out.")
    say()
    for row in rows:
        if row["bets"] and (row["competition"], row["season"]) == (rows[-1]["competition"], None):
            say(f"{row['market'].capitalize()}, by {row['model']}: {_verdict(row)}")


def _verdict(row: Row) -> str:
    made = "a loss" if row["profit"] < 0 else "a profit"
    is_clear = row["return_low"] is not None and row["return_low"] * row["return_high"] > 0
    return (
        f"{made} of {abs(row['profit']):,.1f} units on {row['bets']:,} staked"
        f" ({abs(row['return']):.1%}){'' if is_clear else ', which may be luck'}."
    )
