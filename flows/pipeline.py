"""The pipeline, from the sources to the report.

The engine does the work. A task only names a step, logs it, and hands its result to the next,
which is what draws the edges in the UI's graph.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from prefect import State, flow, get_run_logger, task
from prefect.cache_policies import NO_CACHE
from prefect.exceptions import CancelledRun
from prefect.runtime import flow_run

from trueladder.engine.steps import cancelling, pools, progress, withdrawal
from trueladder.engine.steps import check as checking
from trueladder.engine.steps import forecast as forecasting
from trueladder.engine.steps import ingest as ingesting
from trueladder.engine.steps import plan as planning
from trueladder.engine.steps import publish as publishing
from trueladder.engine.steps import refit as refitting
from trueladder.engine.steps import removal as removing
from trueladder.engine.steps import transform as transforming
from trueladder.engine.steps.outcome import Outcome
from trueladder.engine.steps.run import Run, started
from trueladder.flows import artifacts
from trueladder.flows.conclusion import concluded, stop_if_cancelled
from trueladder.flows.orchestration import notify
from trueladder.report import site
from trueladder.transforms.runner import TestResult
from trueladder.warehouse import catalog
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home
from trueladder.warehouse.removal import Removal
from trueladder.warehouse.seasons import Seasons
from trueladder.warehouse.tables import Partition

if TYPE_CHECKING:
    from trueladder.warehouse.imports import Upload


def pipeline(plan: planning.Plan) -> Outcome:
    site.prepare(plan.home)
    with started(plan) as run:
        fetched, built = [], []
        for code in progress.through("Fetching", plan.seasons):
            with run.risking(code):
                fetched.append(ingest(run, code))
        for code in progress.through("Reading", plan.followed):
            with run.risking(code):
                fetched.append(follow(run, code))
        if plan.removal:
            fetched.append(remove(run, plan.removal))
        for upload in plan.uploads:
            with run.risking(upload.competition):
                fetched.append(import_results(run, upload))
        for code in ingesting.take_stock(run):
            with run.outcome.noting(ingesting.ONLY_SUPPORTING):
                fetched.append(support(run, code))

        matches = transform(run, wait_for=fetched)
        with suppress(TrueladderError):  # the competitions that failed are left out already
            data_tests(run, wait_for=[matches])

        due = refitting.due(run)
        for code in progress.through("Refitting", due):
            with run.risking(code):
                built.append(refit(run, code, due[code], wait_for=[matches]))

        def gathered(codes: tuple[str, ...]) -> forecasting.PoolJob:
            return gather(run, codes, catalog.get(codes[0]).pool, wait_for=[matches])

        for job, result in pools.started(run, gathered):
            with withdrawal.on_failure(run, job.codes):
                built.append(forecast(run, job, result))

        before: list[object] = [*built] or [matches]
        with suppress(TrueladderError):
            before = [check(run, wait_for=built)] if built else before

        outcome = publish(run, wait_for=before)
    if outcome.version:
        with outcome.noting(site.OUT_OF_DATE):
            report(plan.home, outcome)
    _announce(plan, outcome)
    outcome.require_success()
    return outcome


def run_planned(plan: planning.Plan) -> Outcome:
    """For a command, which has planned already. A plan holds secrets, so it is no parameter."""

    # With any parameter at all, Prefect would import FastAPI to encode it.
    @flow(name=plan.words[0], flow_run_name=lambda: " ".join(plan.words), persist_result=False)
    def planned() -> State[Outcome]:
        cancelling.treat_sigterm_as_ctrl_c()  # Prefect would record a crash
        return concluded(plan.home, lambda: pipeline(plan))

    try:
        return cast(Outcome, planned())
    except CancelledRun:
        raise KeyboardInterrupt from None


@task(task_run_name="ingest {code}", cache_policy=NO_CACHE)
def ingest(run: Run, code: str) -> set[Partition]:
    return _logged("Seasons with changed rows", ingesting.fetch(run, code))


@task(name="import", task_run_name="ingest {upload.competition}", cache_policy=NO_CACHE)
def import_results(run: Run, upload: "Upload") -> set[Partition]:
    return _logged("Seasons in the file", ingesting.add_upload(run, upload))


@task(task_run_name="ingest {code}", cache_policy=NO_CACHE)
def follow(run: Run, code: str) -> set[Partition]:
    return _logged("Seasons with changed rows", ingesting.follow(run, code))


@task(task_run_name="remove {removal}", cache_policy=NO_CACHE)
def remove(run: Run, removal: Removal) -> set[Partition]:
    return _logged("Seasons removed", removing.remove(run, removal))


@task(task_run_name="support {code}", cache_policy=NO_CACHE)
def support(run: Run, code: str) -> set[Partition]:
    why = "Nobody asked for %s %s. Forecasts of %s learn from it, and it stays out of the tables."
    helped = ", ".join(each for each in run.ingested if each in catalog.pool_of(code))
    get_run_logger().info(why, code, run.supporting[code].seasons, helped)
    return _logged("Seasons with changed rows", ingesting.fetch_supporting(run, code))


@task(task_run_name="transform", cache_policy=NO_CACHE)
def transform(run: Run) -> set[Partition]:
    return _logged("Seasons built", transforming.transform(run))


@task(task_run_name="data tests", cache_policy=NO_CACHE)
def data_tests(run: Run) -> None:
    _require_passed(run.outcome.tests)


def _require_passed(tests: list[TestResult]) -> None:
    if faults := [f"{t.name} ({code}: {why})" for t in tests for code, why in t.failures.items()]:
        raise TrueladderError(f"Failed: {'; '.join(faults)}")
    get_run_logger().info("Tests passed: %s", len(tests) or "none was needed")


@task(task_run_name="refit {code}", cache_policy=NO_CACHE)
def refit(run: Run, code: str, years: set[int]) -> set[Partition]:
    return _logged("Seasons refitted", refitting.refit(run, code, years))


@task(task_run_name="gather {pool}", cache_policy=NO_CACHE)
def gather(run: Run, codes: tuple[str, ...], pool: str) -> forecasting.PoolJob:
    job = forecasting.PoolJob(run.draft, codes)
    _logged(f"Seasons to forecast from {len(job.pool.match_ids):,} matches", job.seasons)
    return job


@task(task_run_name="forecast {job}", cache_policy=NO_CACHE)
def forecast(
    run: Run, job: forecasting.PoolJob, result: Callable[[], forecasting.Forecasts]
) -> set[Partition]:
    forecasting.store(run, job, result())
    return _logged("Seasons forecast", job.seasons)


@task(task_run_name="check", cache_policy=NO_CACHE)
def check(run: Run) -> list[TestResult]:
    _require_passed(results := checking.check(run))
    return results


@task(task_run_name="publish", cache_policy=NO_CACHE)
def publish(run: Run) -> Outcome:
    outcome = publishing.publish(run, str(flow_run.id), stop_if_cancelled)
    manifest = outcome.published
    done = manifest and f"Published version {manifest.version}. {manifest.summary}"
    get_run_logger().info("%s", done or "Nothing was published.")
    return outcome


@task(task_run_name="report", cache_policy=NO_CACHE)
def report(home: Home, outcome: Outcome) -> None:
    progress.report("Writing the report")
    outcome.pages = site.renew(home)
    get_run_logger().info("Pages up to date in %s: %s", home.report, ", ".join(outcome.pages))


def _announce(plan: planning.Plan, outcome: Outcome) -> None:
    for note in outcome.notes:
        get_run_logger().warning("%s", note)
    artifacts.create(plan.home, outcome)
    notify.of_version(plan.settings.webhook, outcome)


def _logged(what: str, seasons: set[Partition]) -> set[Partition]:
    by_code: dict[str, list[int]] = {}
    for code, season in sorted(seasons):
        by_code.setdefault(code, []).append(season)
    listed = "; ".join(f"{code} {Seasons.of(years)}" for code, years in by_code.items())
    get_run_logger().info("%s: %s", what, listed or "none")
    return seasons
