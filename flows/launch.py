"""Carrying out a plan on Prefect, in this process or in one of its own."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, TYPE_CHECKING, Any, cast

from trueladder.engine import failed_runs, garbage
from trueladder.engine.steps import cancelling, progress
from trueladder.flows.orchestration import notify
from trueladder.flows.orchestration.connection import prefect_api, server_is_up
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from trueladder.engine.steps.outcome import Outcome
    from trueladder.engine.steps.plan import Plan


@contextmanager
def refreshing(home: Home, competitions: Sequence[str], **options: Any) -> Iterator["Plan"]:
    """A one-off refresh's plan. Under cron, nobody sees a failure unless it is passed on."""
    from trueladder.engine.steps import plan

    is_slip = partial(failed_runs.is_slip, competitions=competitions, **options)
    with failed_runs.noted(home, competitions, **options):
        with notify.of_failure(home, unless=is_slip):  # from here on, the flow does that
            planned = plan.refresh(home, competitions, **options)
        yield planned


@cancelling.watched()
def run(plan: "Plan") -> "Outcome":
    """Only once in a process, since Prefect reads its settings on import."""
    # A running server should show the failure. Starting one just for that would take too long.
    if not server_is_up(plan.home):
        with notify.of_failure(plan.home):
            plan.require_network()
    progress.report("Starting Prefect")
    with prefect_api(plan.home) as ui_url:
        from trueladder.engine.steps.outcome import PartlyFailedError
        from trueladder.flows.pipeline import run_planned

        try:
            outcome = run_planned(plan)
        except PartlyFailedError as error:
            outcome = error.outcome
        progress.report("Recording the run")
    outcome.ui_url = ui_url
    return outcome


def run_apart(plan: "Plan") -> "Outcome":
    """For a caller's process, whose environment, logging and signals Prefect would take over."""
    command = [sys.executable, "-P", "-m", "trueladder.flows.launch"]
    variables = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
    # In a session of its own, it hears of Ctrl-C only once: when its input closes.
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=variables,
        start_new_session=True,
    ) as child:
        assert child.stdin and child.stdout
        try:
            pickle.dump(plan, child.stdin)
            child.stdin.flush()
            result = _result(child.stdout)
        except (EOFError, BrokenPipeError):
            result = TrueladderError(f"The run's process ended with status {child.wait()}.")
        except KeyboardInterrupt as interrupt:
            # Waiting means that nothing can change once the call has ended.
            child.communicate()
            if child.returncode == 0:
                interrupt.add_note("It came too late to cancel the run, which has finished.")
            raise
    if isinstance(result, Exception):
        raise result
    return result


def _result(replies: IO[bytes]) -> "Outcome | Exception":
    while isinstance(message := pickle.load(replies), tuple):
        progress.report(*message)
    return cast("Outcome | Exception", message)


def _serve_caller() -> None:
    """The other end of `run_apart`. It sends back progress, and then the outcome or the error."""
    plan, replies = pickle.load(sys.stdin.buffer), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)

    def reply(message: object) -> None:
        with suppress(BrokenPipeError):  # a caller that is gone has closed our input too
            pickle.dump(message, replies)

    def stop_with_caller() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=stop_with_caller, daemon=True).start()
    result: object
    try:
        with progress.heard_by(lambda *report: reply(report)):
            result = run(plan)
    except (TrueladderError, OSError) as error:
        result = error
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    reply(result)


if __name__ == "__main__":
    garbage.collect_rarely()
    try:
        _serve_caller()
    except (KeyboardInterrupt, EOFError, pickle.UnpicklingError):  # or while the plan was sent
        sys.exit(1)
