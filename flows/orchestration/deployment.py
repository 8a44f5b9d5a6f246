"""The refresh flow as it is deployed, by `trueladder serve` and by prefect.yaml."""

import multiprocessing
import os
import threading
from pathlib import Path
from typing import Any

from prefect import Flow, State, get_client
from prefect.client.schemas.objects import FlowRun
from prefect.logging.loggers import flow_run_logger

from trueladder.engine import failed_runs
from trueladder.flows.orchestration import notify, runs
from trueladder.flows.refresh import refresh
from trueladder.warehouse.home import Home
from trueladder.warehouse.settings import load

_NO_MORE_TRIES = "Nothing is queued. Only a scheduled run gets another try, and only one."


def look_for_missed_runs(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    with get_client(sync_client=True) as client:
        runs.skip_missed(client, flow_run)


def decide_what_follows(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    """Prefect logs each hook's name, so the name must not promise a retry."""
    with get_client(sync_client=True) as client:
        due = runs.retry_later(client, flow_run)
    said = f"One more try is queued for {due:%Y-%m-%d %H:%M} UTC." if due else _NO_MORE_TRIES
    flow_run_logger(flow_run, flow).info(said)


def report_crash(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    with get_client(sync_client=True) as client:
        runs.crash_tasks(client, flow_run)
    home = Home.locate(Path(flow_run.parameters["home"]))
    notify.of_crash(load(home).webhook, flow_run.name, state.message or "")
    cause = f"Run {flow_run.name} crashed."
    failed_runs.note(home, flow_run.parameters.get("competitions", ()), cause)


def end_with_serve(flow: Flow[..., Any], flow_run: FlowRun, state: State) -> None:
    """Leave Ctrl-C to `serve`, which cancels the run in good order, and never outlive it."""
    if (serve := multiprocessing.parent_process()) is None:
        return  # a worker's run

    def watch() -> None:
        serve.join()
        os._exit(1)

    os.setpgid(0, 0)
    threading.Thread(target=watch, daemon=True).start()


deployed_refresh = refresh.with_options(
    on_running=[end_with_serve, look_for_missed_runs],
    on_failure=[decide_what_follows],
    on_crashed=[report_crash],
)
