"""Options that several commands share. The engine checks their values."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from trueladder.warehouse.home import Home

Command = TypeVar("Command", bound=Callable[..., Any])


def named_home(context: click.Context, path: Path | None) -> Path | None:
    """--home may stand before or after the command's name."""
    before = context.find_root().params.get("home")
    return path or (Path(before) if before else None)


home_option = click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    callback=lambda context, _, path: Home.locate(named_home(context, path)),
    help="The warehouse.  [default: $TRUELADDER_HOME, else ./data]",
)
format_option = click.option(
    "--format",
    "format_",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the rows.",
)
season_option = click.option(
    "--season", metavar="SEASON", help="Such as 2023 or 2023-24.  [default: the latest]"
)
ranker_option = click.option("--model", metavar="NAME", help="Such as davidson.  [default: steady]")
forecaster_option = click.option(
    "--model", metavar="NAME", help="form or market.  [default: market, for football]"
)
until_option = click.option("--until", metavar="YYYY-MM-DD", help="Use the matches up to this day.")


def seasons_option(default: str) -> Callable[[Command], Command]:
    forms = f"2023, 2023-24, 2015..2023, 2015.. or all.  [default: {default}]"
    return click.option("--seasons", "--season", metavar="SEASONS", help=forms)


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several decorators as one. The help lists them in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


# How to read a user's file.
file_options = together(
    click.option(
        "--column",
        multiple=True,
        metavar="FIELD=HEADER",
        help="The file's header for a field, such as home_team=Hosts. Repeatable.",
    ),
    click.option(
        "--date-order",
        type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False),
        help="How the file writes dates, where they do not show it.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read."),
)
