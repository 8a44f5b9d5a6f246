"""`demo`, `refresh`, `serve`, `import` and `remove`: bringing results in, and taking them out."""

import shlex
from pathlib import Path
from typing import Any

import click

from trueladder.commands import forecasts, rankings, season_odds
from trueladder.commands.options import file_options, home_option, named_home, seasons_option
from trueladder.commands.output import remark, say
from trueladder.warehouse.catalog import DEMO
from trueladder.warehouse.followed import is_address
from trueladder.warehouse.home import Home


@click.command()
@click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="The demo's own warehouse.  [default: the usual one's name with -demo, so ./data-demo]",
)
@click.pass_context
def demo_command(context: click.Context, home: Path | None) -> None:
    """Run the whole pipeline on a simulated league, with no network."""
    from trueladder.commands.running import carry_out
    from trueladder.engine import demo

    with demo.planned(named_home(context, home)) as plan:
        folder = str(plan.home.root)
        remark(
            f"The demo league is simulated: its clubs and results are made up. It goes in {folder}"
        )
        carry_out(plan)
    for shown in rankings.rank_command, forecasts.predict_command, season_odds.simulate_command:
        say()
        say(f"$ trueladder {shown.name} {DEMO}")
        shown.main([DEMO, "--home", folder], standalone_mode=False)
    say()
    say(f"To try any command on the demo league, add --home {shlex.quote(folder)}")


@click.command()
@click.argument("competitions", nargs=-1, metavar="[COMPETITION]...")
@seasons_option("those in the settings, else the newest five")
@click.option("--mirror", metavar="FOLDER|URL", help="Read a copy of the sites, for this run only.")
@click.option("--recheck", is_flag=True, help="Fetch closed seasons again.")
@click.option(
    "--contact", metavar="ADDRESS", help="Your email address, sent to the sources. It is kept."
)
@click.option(
    "--allow-removals", is_flag=True, help="Accept files that no longer list stored results."
)
@click.option("--release-held", is_flag=True, help="Take in again what a rollback undid.")
@home_option
def refresh_command(home: Home, **asked: Any) -> None:
    """Fetch new results, refit, and publish a version.

    Competitions (E0, "la liga", AFL, all) and seasons are added to the settings, so that a bare
    refresh keeps them current. If you name none, a new warehouse starts with E0 and AFL.
    """
    from trueladder.commands.running import carry_out
    from trueladder.flows.launch import refreshing

    with refreshing(home, **asked) as plan:
        carry_out(plan)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=4200,
    show_default=True,
    help="The port of the UI and API. 0 picks a free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Any but loopback needs a password, "
    "set as PREFECT_SERVER_API_AUTH_STRING=name:password.",
)
@home_option
def serve_command(home: Home, port: int, host: str) -> None:
    """Run the Prefect server, its UI and the schedule.

    The schedule is in trueladder.toml. A refresh that was missed while this was not running is
    made up once. With PREFECT_API_URL set, that server or Prefect Cloud is used instead.
    """
    from trueladder.flows.orchestration.serving import serve

    serve(home, host, port)


def _file_or_address(context: click.Context, parameter: click.Parameter, typed: str) -> object:
    file = click.Path(exists=True, dir_okay=False, allow_dash=True)
    return typed if is_address(typed) else file.convert(typed, parameter, context)


@click.command()
@click.argument("source", type=click.Path(readable=False), callback=_file_or_address)
@click.option("--competition", required=True, metavar="NAME", help="What to call the competition.")
@click.option("--season", metavar="SEASON", help="The season of a file that has no such column.")
@click.option(
    "--replace", is_flag=True, help="The file is the whole of each season that it covers."
)
@click.option(
    "--append", is_flag=True, help="Every row is a new match, even if it repeats a stored one."
)
@click.option("--follow", is_flag=True, help="Keep the source, and read it again at every refresh.")
@file_options
@home_option
def import_command(home: Home, source: str, **options: Any) -> None:
    """Add your own results, to be ranked like any other.

    SOURCE is a file or an http(s) address with CSV, TSV, Excel or Parquet. A stored match is
    updated, never counted twice.
    """
    from trueladder.commands.running import carry_out
    from trueladder.engine.steps import plan

    carry_out(plan.import_results(home, source, **options))


@click.command()
@click.argument("competition")
@click.option(
    "--season",
    "--seasons",
    "season",
    metavar="SEASON",
    help="Such as 2023 or 2015..2019.  [default: the whole competition]",
)
@home_option
def remove_command(home: Home, competition: str, season: str | None) -> None:
    """Publish a version without a competition or some seasons.

    It leaves the settings too, so a refresh does not bring it back. Earlier versions keep it.
    """
    from trueladder.commands.running import carry_out
    from trueladder.engine.steps import plan

    carry_out(plan.remove(home, competition, season))
