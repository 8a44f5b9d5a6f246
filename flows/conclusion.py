"""How a run ends, well or badly: its state in the list of runs, its overview and the webhook."""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

import httpx
from prefect import State, get_client
from prefect.runtime import flow_run
from prefect.states import Cancelled, Completed

from trueladder.engine.questions.overview import at_a_glance
from trueladder.engine.steps import cancelling
from trueladder.engine.steps.outcome import Outcome
from trueladder.flows import artifacts
from trueladder.flows.orchestration import notify
from trueladder.warehouse import reader, settings
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home


@reader.sharing()
def concluded(home: Home, work: Callable[[], Outcome]) -> State[Outcome]:
    try:
        with notify.of_failure(home), cancelling.watched():
            outcome = work()
    except KeyboardInterrupt:
        _review(home, "The run was cancelled.")
        return Cancelled(message="It was stopped.")
    except Exception as error:
        _review(home, f"The run failed. {error}")
        raise
    if stale := _review(home):
        return Completed(
            name="Stale", message=f"Out of date in season: {', '.join(stale)}.", data=outcome
        )
    return Completed(data=outcome)


def stop_if_cancelled() -> None:
    """A cancel in the UI takes a while to arrive as a signal, and a command's run gets none."""
    with suppress(httpx.HTTPError), get_client(sync_client=True) as client:
        state = client.read_flow_run(UUID(flow_run.id)).state
        if state and (state.is_cancelling() or state.is_cancelled()):
            raise KeyboardInterrupt


def _review(home: Home, trouble: str = "") -> list[str]:
    """Returns the stale competitions."""
    try:
        leagues, webhook = at_a_glance(home), settings.load(home).webhook
    except TrueladderError as error:
        artifacts.create_overview([], trouble or str(error))
        return []
    artifacts.create_overview(leagues, trouble)
    stale = {row["competition"]: row["detail"] for row in leagues if row["state"] == "stale"}
    notify.of_staleness(home, webhook, stale)
    return list(stale)
