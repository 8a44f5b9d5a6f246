"""The refresh flow."""

from contextlib import closing
from datetime import UTC, datetime
from functools import partial

from prefect import flow, get_run_logger
from prefect.runtime import deployment, flow_run

from flows import progress
from flows.outcome import Outcome
from flows.pipeline import Pipeline, attempt, pipeline
from flows.plan import Plan, plan
from warehouse import catalog, settings, supporting
from warehouse.checks import Checks
from warehouse.errors import TrueladderError
from warehouse.fetching.client import Client
from warehouse.fetching.downloads import Downloads
from warehouse.home import Home
from warehouse.ingest import Ingested, Run, ingest, ingest_supporting
from warehouse.store.inputs import COMPETITIONS


def _run_name() -> str:
    """A deployment's run keeps the name that it was scheduled, or started from the UI, under."""
    if deployment.id:
        return str(flow_run.name)
    asked = flow_run.parameters
    return " ".join(["refresh", *asked["competitions"], asked["seasons"]]).strip()


# Empty defaults, not None, make the UI's form show a plain field for each parameter.
@flow(name="refresh", flow_run_name=_run_name, persist_result=False)
def refresh(
    competitions: list[str] = [],  # noqa: B006
    seasons: str = "",
    recheck: bool = False,
    mirror: str = "",
    contact: str = "",
    allow_removals: bool = False,
    release_held: bool = False,
) -> Outcome:
    """Fetch new results, refit the seasons that they change, and publish a version.

    Args:
        competitions: Codes or names, such as E0 or AFL, or all. Empty for those in the settings.
        seasons: 2023, 2015..2023, 2015.. or all. Empty for those in the settings.
        recheck: Fetch closed seasons again.
        mirror: A folder or address with a copy of the sites, for this run only.
        contact: An address at which the sources can reach you. It is kept in the settings.
        allow_removals: Accept a file that no longer lists some stored results.
        release_held: Take in again what a rollback undid.
    """
    home, now = Home.locate(), datetime.now(UTC)
    planned = plan(home, competitions, seasons, mirror, contact)
    outcome = Outcome(list(planned.seasons))
    with pipeline(home, outcome) as running, closing(Client(planned.settings)) as client:
        running.take_settings(release=planned.seasons if release_held else None)
        checks = Checks.load(home)
        downloads = Downloads(home, client, checks)
        run = Run(
            running.draft, downloads, checks, planned.settings, now.date(), recheck, allow_removals
        )
        ingested = _ingest_all(running, run, planned)
        supports = _ingest_supporting(running, run, ingested)
        running.transform_and_refit()
        _remember(running, planned, ingested, contact)
        running.publish()
        # Only now is it safe to call a season closed.
        for code in planned.seasons:
            checks.note(
                code,
                now,
                outcome.failures.get(code),
                ingested[code].closed if code in ingested else {},
            )
        for code in supports.keys() - outcome.failures.keys():
            checks.close(code, supports[code].closed)
        checks.save(home)
    return outcome


def _ingest_all(running: Pipeline, run: Run, planned: Plan) -> dict[str, Ingested]:
    ingested = {}
    for done, code in enumerate(planned.seasons):
        progress.report(f"Fetching {code}", done, len(planned.seasons))
        work = partial(_ingest, run, code, planned)
        if result := running.for_competition("ingest", code, work):
            ingested[code] = result
            running.outcome.notes += [f"{code}: {note}" for note in result.notes]
    empty = [
        code for code, result in ingested.items() if not (result.has_results or result.is_held)
    ]
    if empty and len(empty) == len(ingested) and not run.draft.ledger.version:
        for code in empty:
            running.fail(code, _nothing_found(planned, code))
    elif empty:
        running.outcome.notes.append(f"The sources have no results for {', '.join(empty)}.")
    return ingested


def _ingest_supporting(
    running: Pipeline, run: Run, ingested: dict[str, Ingested]
) -> dict[str, Ingested]:
    asked = {
        code: each.seasons for code, each in ingested.items() if each.seasons and each.has_results
    }
    supports = {
        code: Ingested(seasons)
        for code, seasons in supporting.needed(run.draft, asked, run.today).items()
        if code not in running.outcome.failures
    }
    if supports:
        progress.report("Fetching what the forecasts need")
    for code, result in supports.items():
        work = partial(ingest_supporting, run, catalog.get(code), result)
        attempt(f"support {code}", work, partial(_note_lack, running.outcome))
    return supports


def _note_lack(outcome: Outcome, cause: str) -> None:
    outcome.notes.append(f"{cause} It was wanted only to improve the forecasts.")


def _ingest(run: Run, code: str, planned: Plan) -> Ingested:
    result = ingest(run, catalog.get(code), planned.seasons[code])
    if not (result.has_results or result.is_held) and code in planned.named:
        raise TrueladderError(_nothing_found(planned, code))
    changed = sorted(
        season for each, season in run.draft.replaced(*run.draft.layout.sources) if each == code
    )
    get_run_logger().info("Seasons with changed rows: %s", ", ".join(map(str, changed)) or "none")
    return result


def _nothing_found(planned: Plan, code: str) -> str:
    place = "The mirror" if planned.settings.mirror else "The source"
    seasons = planned.seasons[code]
    return f"{place} has no results for it{f' (seasons: {seasons})' if seasons else ''}."


def _remember(
    running: Pipeline, planned: Plan, ingested: dict[str, Ingested], contact: str
) -> None:
    """Add what was asked for to the settings, unless none of it worked."""
    home = running.draft.home
    if planned.seasons.keys() <= running.outcome.failures.keys():
        return
    listed = dict(settings.load(home).competitions)
    for code, asked in planned.seasons.items():
        seasons, before = ingested[code].seasons if code in ingested else asked, listed.get(code)
        listed[code] = seasons | before if seasons and before else seasons or before
    settings.remember(home, listed, contact)
    running.draft.record(
        COMPETITIONS, {code: str(seasons or settings.RECENT) for code, seasons in listed.items()}
    )
