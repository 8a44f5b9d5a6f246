"""`simulate` and `stakes`: what will happen in a season, and which matches will decide it."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import click

from trueladder.commands.options import (
    forecaster_option,
    format_option,
    home_option,
    season_option,
    together,
)
from trueladder.commands.output import Formatted, Row, conclude, figure, say, show, show_tuples
from trueladder.engine import chances
from trueladder.engine.questions import joined
from trueladder.engine.simulation_limits import RUNS, SEED
from trueladder.engine.text import STAKES
from trueladder.warehouse.home import Home

_WHAT_IFS = {"Now": "now", "Win": "if_win", "Draw": "if_draw", "Loss": "if_loss"}
_MOST_TEAMS_IN_A_RACE = 6
_start_options = together(
    click.argument("competitions", nargs=-1, required=True),
    season_option,
    click.option(
        "--round", type=int, metavar="N", help="Start after this round, knowing nothing later."
    ),
    click.option(
        "--date", metavar="YYYY-MM-DD", help="Start after this day, knowing nothing later."
    ),
    forecaster_option,
    click.option("--seed", default=SEED, show_default=True, metavar="N", help="For other draws."),
    click.option("--runs", default=RUNS, show_default=True, metavar="N", help="Seasons to play."),
)


@click.command()
@_start_options
@click.option(
    "--given",
    nargs=3,
    multiple=True,
    callback=lambda _context, _option, typed: typed or None,
    metavar="HOME AWAY H|D|A",
    help="Take a coming match as a home win, a draw or an away win. Repeatable.",
)
@click.option("--by-round", is_flag=True, help="Show the chances after each round.")
@click.option("--positions", is_flag=True, help="Show the chance of each finishing position.")
@format_option
@home_option
def simulate_command(home: Home, format_: str, **asked: Any) -> None:
    """Play the rest of a season many times, for each team's chances."""
    from trueladder.engine.questions.simulate import Odds, simulate

    answers = simulate(home, **asked, with_before=format_ == "table")
    if format_ != "table":
        show(joined(answers).rows, format_)
    for odds in (each for each in answers if isinstance(each, Odds) and format_ == "table"):
        say(odds.title, bold=True)
        if odds.given:
            say(f"Given that {', and '.join(odds.given)}")
        say(f"{asked['runs']:,} seasons" + ", in per cent" * asked["positions"])
        if odds.before:
            cause = "that this makes" if odds.given else f"since round {odds.before[0]['round']}"
            say(f"Beside each chance is the change {cause}, in whole percentage points")
        say()
        if asked["positions"]:
            _show_positions(odds.rows)
        elif asked["by_round"]:
            _show_races(odds.rows)
        else:
            _show_summary(odds.rows, odds.before)
        say()
    conclude(joined(answers))


@click.command()
@_start_options
@click.option(
    "--stake",
    metavar="NAME",
    help="Judge by one race, such as title, promotion, relegation or finals."
    "  [default: each side's biggest]",
)
@format_option
@home_option
def stakes_command(home: Home, format_: str, **asked: Any) -> None:
    """Order the coming matches by how much hangs on them."""
    from trueladder.engine.questions.stakes import as_one, stakes

    answers = stakes(home, **asked)
    if format_ != "table":
        every = as_one(answers)
        show(every.rows, format_, columns=every.columns)
    for answer in (each for each in answers if each.rows and format_ == "table"):
        say(answer.title, bold=True)
        say(f"Each side's chance now and after each result, from {asked['runs']:,} seasons")
        say()
        lines = [_side(row, side) for row in answer.rows for side in ("home", "away")]
        show(lines, format_, {heading: itemgetter(heading) for heading in lines[0]})
        say()
    conclude(joined(answers))


def _side(match: Row, side: str) -> Row:
    is_first, team = side == "home", match[f"{side}_team"]
    cells: dict[str, object] = {
        "#": match["rank"] if is_first else None,
        "Date": match["date"] if is_first else None,
        "Match": team if is_first else f"  v {team}",
        "At stake": match[f"{side}_stake"] or "next to nothing",
    }
    for heading, name in _WHAT_IFS.items():
        text = chances.of_match_stake(match, f"{side}_{name}", 1)
        cells[heading] = text and Formatted(text)
    return cells


def _show_positions(rows: list[dict[str, Any]]) -> None:
    odds = [
        own[0] | {"p_positions": [row["probability"] for row in own]}
        for own in (list(alike) for _, alike in groupby(rows, itemgetter("team")))
    ]
    lines = [
        [row["team"], *(None if text == "0%" else Formatted(text[:-1]) for text in texts)]
        for row, texts in zip(odds, chances.of_positions(odds), strict=True)
    ]
    show_tuples(["Team", *map(str, range(1, len(lines) + 1))], lines, "table")


def _show_summary(rows: Sequence[Row], before: Sequence[Row]) -> None:
    """A chance is blank if it is gone."""
    columns: list[tuple[str, Sequence[object]]] = [
        ("Team", [row["team"] for row in rows]),
        ("Points", [figure(row["expected_points"], ".1f") for row in rows]),
        ("Position", [figure(row["expected_position"], ".1f") for row in rows]),
    ]
    for heading, texts in chances.of_stakes(rows, 1).items():
        columns.append((heading, [None if text == "0%" else Formatted(text) for text in texts]))
        if any(moves := chances.moves(rows, before, STAKES[heading])):
            columns.append(("", [figure(move or None, "+d") for move in moves]))
    headings, cells = zip(*columns, strict=True)
    show_tuples(headings, zip(*cells, strict=True), "table")


def _show_races(rows: Sequence[Row]) -> None:
    """A table for each stake, of the teams in the thick of its race."""
    rounds = [list(alike) for _, alike in groupby(rows, itemgetter("round"))]
    for heading, name in STAKES.items():
        if name not in chances.at_stake(rows):
            continue
        teams, lines = chances.contenders(rows, name, _MOST_TEAMS_IN_A_RACE), []
        for odds in rounds:
            texts = chances.of_stake(odds, name, 1)
            shown = {row["team"]: text for row, text in zip(odds, texts, strict=True)}
            cells = (None if shown[team] == "0%" else Formatted(shown[team]) for team in teams)
            lines.append([odds[0]["round"], *cells])
        say(heading, bold=True)
        show_tuples(["Round", *teams], lines, "table")
        say()
    say("These are the teams in the thick of each race. --format csv gives them all.")
