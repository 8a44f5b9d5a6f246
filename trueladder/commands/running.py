"""Running a flow from the terminal: a progress bar while it works, and a summary when it ends."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from trueladder.commands.output import remark, say
from trueladder.engine.steps import progress
from trueladder.engine.text import printable
from trueladder.flows import launch
from trueladder.warehouse import catalog, changes
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from trueladder.engine.steps.outcome import Outcome
    from trueladder.engine.steps.plan import Plan

_LISTED = 8  # notes, before a summary only counts the rest


def carry_out(plan: "Plan") -> None:
    with showing_progress():
        outcome = launch.run(plan)
    _summarise(plan, outcome)
    if outcome.ui_url:
        remark(f"The run is in the Prefect UI at {outcome.ui_url}")
    outcome.require_success()


@contextmanager
def showing_progress() -> Iterator[None]:
    """A log has no use for a bar, and gets a line for each step."""
    if not sys.stderr.isatty():
        with progress.heard_by(lambda doing, _done, _total: remark(f"{doing} ...")):
            yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = (
        SpinnerColumn(),
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)

        def update(doing: str, done: int, total: int) -> None:
            bar.tasks[0].total = total if total > 1 else None  # without a total the bar pulses
            bar.update(task, description=printable(doing), completed=done)

        with progress.heard_by(update):
            yield


def _summarise(plan: "Plan", outcome: "Outcome") -> None:
    notes, last = outcome.notes[:-1], outcome.notes[-1:]  # the last may be the report's failure
    for note in notes[:_LISTED] + last:
        remark(f"Note: {note}")
    if len(notes) > _LISTED:
        remark(f"The run's log has {len(notes) - _LISTED} more notes.")
    if not outcome.version or (outcome.failures and not outcome.published):
        return
    said = "Published version {}." if outcome.published else "Nothing new. Version {} stands."
    say(said.format(outcome.version), bold=True)
    if plan.removal and not outcome.failures:
        earlier = f", which version {outcome.version - 1} still has" if outcome.published else ""
        say(f"  Removed {plan.removal}{earlier}.")
    codes = dict.fromkeys([*outcome.competitions, *outcome.changes])
    ranked = [code for code in codes if code in outcome.rankings.keys() - outcome.failures.keys()]
    for code in ranked:
        say(_lead(code, outcome))
    if plan.removal:
        return
    home = plan.home
    program = "trueladder" if shutil.which("trueladder") else _typed(Path(sys.argv[0]).absolute())
    command = program + ("" if home == Home.locate() else f" --home {_typed(home.root)}")
    example = shlex.quote(next(iter(ranked or outcome.rankings), "E0"))
    say()
    say(f"See a ranking:  {command} rank {example}")
    if (index := home.report / "index.html").exists():
        say(f"The report:     {_typed(index)}")
    say(f'Query it:       {command} sql "from current_rankings"')
    say(f"From DuckDB:    duckdb -readonly {_typed(home.database)}")


def _lead(code: str, outcome: "Outcome") -> str:
    rows, change, name = outcome.rankings[code], outcome.changes.get(code), catalog.get(code).name
    teams = [row["team"] for row in rows if row["rank"] == 1]
    title = code if name == code else f"{code}, {name}"
    news = f"{changes.phrase(change)}. " if change else ""
    who = f"{len(teams)} teams share the lead" if len(teams) > 2 else f"{' and '.join(teams)} lead"
    return f"  {title}: {news}{who} {rows[0]['season_label']} after round {rows[0]['round']}."


def _typed(path: Path) -> str:
    here = Path.cwd()
    return shlex.quote(str(path.relative_to(here) if path.is_relative_to(here) else path))
