"""Putting Prefect's record of runs right after time off or a crash."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter, TaskRunFilter
from prefect.client.schemas.objects import FlowRun, State, StateType
from prefect.states import Cancelled, Crashed, Scheduled

CATCH_UP_TAG = "catch-up"
RETRY_TAG, RETRY_AFTER = "retry", timedelta(hours=3)
UNDER_WAY = {"type": {"any_": [StateType.PENDING, StateType.RUNNING, StateType.CANCELLING]}}


def skip_missed(client: SyncPrefectClient, run: FlowRun) -> None:
    """Cancel the schedule's other overdue runs, since `run` is about to do their work."""
    if not _is_scheduled(run):
        return  # started by hand, perhaps for one competition only
    overdue = FlowRunFilter.model_validate(
        {
            "deployment_id": {"any_": [run.deployment_id]},
            "state": {"type": {"any_": [StateType.SCHEDULED]}},
            "expected_start_time": {"before_": datetime.now(UTC)},
        }
    )
    for missed in _all_runs(client, overdue):
        if missed.auto_scheduled:
            why = f"Run {run.name} caught up instead."
            client.set_flow_run_state(missed.id, Cancelled(name="Skipped", message=why), force=True)


def crash_orphans(client: SyncPrefectClient, deployment: UUID | None) -> list[FlowRun]:
    """Mark as crashed the runs still under way: those of a deployment, or else all of them."""
    scope = {"deployment_id": {"any_": [deployment]}} if deployment else {}
    orphans = _all_runs(client, FlowRunFilter.model_validate({"state": UNDER_WAY} | scope))
    for run in orphans:
        end(client, run, Crashed(message="Its process was killed, or the machine went down."))
    return orphans


def end(client: SyncPrefectClient, run: FlowRun, state: State) -> None:
    """Give a run whose process is gone its final state."""
    client.set_flow_run_state(run.id, state, force=True)
    crash_tasks(client, run)


def crash_tasks(client: SyncPrefectClient, run: FlowRun) -> None:
    """A killed process leaves its tasks running for ever in the UI."""
    unfinished = {"flow_run_id": {"any_": [run.id]}, "state": UNDER_WAY}
    for task in client.read_task_runs(task_run_filter=TaskRunFilter.model_validate(unfinished)):
        client.set_task_run_state(task.id, Crashed(message="Its run ended first."), force=True)


def queue_again(client: SyncPrefectClient, run: FlowRun) -> None:
    """Give an interrupted scheduled run one more try, ahead of any that were missed since."""
    if run.auto_scheduled and run.deployment_id:
        client.create_flow_run_from_deployment(
            run.deployment_id,
            state=Scheduled(scheduled_time=run.expected_start_time),
            tags=[CATCH_UP_TAG],
        )


def retry_later(client: SyncPrefectClient, run: FlowRun) -> datetime | None:
    """Give a failed scheduled run one more try, so that a short outage does not cost days."""
    if not (run.deployment_id and _is_scheduled(run)):
        return None
    due = datetime.now(UTC) + RETRY_AFTER
    client.create_flow_run_from_deployment(
        run.deployment_id, state=Scheduled(scheduled_time=due), tags=[RETRY_TAG]
    )
    return due


def _is_scheduled(run: FlowRun) -> bool:
    """By the schedule, or in place of a run of it that was interrupted."""
    return run.auto_scheduled or CATCH_UP_TAG in run.tags


def _all_runs(client: SyncPrefectClient, wanted: FlowRunFilter) -> list[FlowRun]:
    runs: list[FlowRun] = []
    while page := client.read_flow_runs(flow_run_filter=wanted, offset=len(runs)):
        runs += page
    return runs
