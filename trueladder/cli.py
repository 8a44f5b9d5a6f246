"""The `trueladder` command."""

import io
import logging
import os
import sys
from typing import Any

import click

from trueladder.commands import (
    backtest,
    contents,
    fitting,
    forecasts,
    loading,
    rankings,
    reports,
    season_odds,
    teams,
    versions,
)
from trueladder.commands.output import remark
from trueladder.engine import garbage
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.names import choose

_MODULES = (
    *(loading, rankings, teams, fitting, forecasts, season_odds),
    *(backtest, reports, contents, versions),
)
COMMANDS = {
    str(command.name): command
    for module in _MODULES
    for command in vars(module).values()
    if isinstance(command, click.Command)
}


class _Remarks(logging.Handler):
    """What Python callers get as a logged warning goes to standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        remark(record.getMessage())


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)  # in their own order, not the alphabet's

    def invoke(self, ctx: click.Context) -> Any:
        logger, remarks = logging.getLogger("trueladder"), _Remarks(logging.WARNING)
        logger.addHandler(remarks)
        ctx.call_on_close(lambda: logger.removeHandler(remarks))
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (TrueladderError, OSError) as error:
            for line in f"Error: {error}".splitlines():
                remark(line)
            ctx.exit(2 if isinstance(error, UsageError) else 1)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not (ctx.resilient_parsing or args[0].startswith("-")):
            args[0] = choose(args[0], COMMANDS, "command")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="trueladder")
@click.option("--home", metavar="FOLDER", hidden=True)  # each command lists it, and takes it too
def trueladder(home: str | None) -> None:
    """Rank football and AFL teams by strength, allowing for whom they have played.

    Start with `trueladder demo`, which needs no network.
    """


def main() -> None:
    # Matrices here are small, and starting a thread for each core costs more than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # CSV and JSON are UTF-8 whatever the locale, which under cron may be ASCII.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    garbage.collect_rarely()
    trueladder(prog_name="trueladder")
