"""`sql`, `competitions`, `status`: what the warehouse holds."""

from datetime import datetime
from itertools import chain, islice
from operator import itemgetter

import click

from trueladder.commands.options import format_option, home_option
from trueladder.commands.output import View, conclude, number, remark, show, show_tuples
from trueladder.warehouse.home import Home

_TABLE_ROWS = 10_000


@click.command()
@click.argument("query")
@format_option
@home_option
def sql_command(home: Home, query: str, format_: str) -> None:
    """Query the warehouse, read-only. "show tables" lists what there is."""
    from trueladder.engine.questions.sql import sql

    with sql(home, query) as result:
        header = [column[0] for column in result.description]
        batches = iter(lambda: result.fetchmany(_TABLE_ROWS), [])
        rows = chain.from_iterable(batches)
        show_tuples(header, islice(rows, _TABLE_ROWS) if format_ == "table" else rows, format_)
        if next(rows, None):
            remark(f"Only the first {_TABLE_ROWS:,} rows are shown. --format csv prints them all.")


_COMPETITIONS_VIEW: View = {
    "Code": itemgetter("competition"),
    "Name": itemgetter("name"),
    "Country": itemgetter("country"),
    "Since": itemgetter("available_from"),
    "Loaded": lambda row: (
        "{first_season}..{last_season}".format_map(row) if row["loaded"] else None
    ),
    "Matches": number("matches", ","),
}


@click.command()
@format_option
@home_option
def competitions_command(home: Home, format_: str) -> None:
    """List the competitions that are available, and what is loaded."""
    from trueladder.engine.questions.overview import competitions

    show(competitions(home).rows, format_, _COMPETITIONS_VIEW)


def _minute(moment: datetime | None) -> str | None:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else None


_STATUS_VIEW: View = {
    "Competition": itemgetter("competition"),
    "Last result": itemgetter("last_result"),
    "Last check": lambda row: _minute(row["last_check"]),
    "Version": itemgetter("version"),
    "Next run": lambda row: _minute(row["next_run"]) or "none",
    "State": lambda row: ": ".join(filter(None, (row["state"], row["detail"]))),
}


@click.command()
@format_option
@home_option
def status_command(home: Home, format_: str) -> None:
    """Show how fresh each competition is. Exits with 1 if one is stale or has failed."""
    from trueladder.engine.questions.overview import status
    from trueladder.flows.orchestration.schedule import next_run

    answer = status(home, *next_run(home))
    show(answer.rows, format_, _STATUS_VIEW)
    conclude(answer)
