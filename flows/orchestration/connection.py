"""Finding or starting the Prefect API that a one-off command reports to."""

import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from trueladder.flows.orchestration import environment, presence, server
from trueladder.flows.orchestration.environment import URL_VARIABLE, Address
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home

POLL_SECONDS = 0.1
FLUSH_SECONDS = 60


def server_is_up(home: Home) -> bool:
    """Whether a command would use a server that is already running."""
    return bool(environment.external_url() or presence.served_address(home))


@contextmanager
def prefect_api(home: Home) -> Iterator[str | None]:
    """Point Prefect at an API. Enter this before importing Prefect. Gives the UI's address.

    The API is the one in PREFECT_API_URL, else that of the warehouse's `trueladder serve`, else
    a private server that records the run in the database which `serve` will show later.
    """
    with ExitStack() as stack:
        own, ui_url = (None, None) if environment.external_url() else _own_server(home, stack)
        stack.enter_context(environment.applied(environment.for_client(home, own)))
        stack.callback(_flush)
        yield ui_url if own else reach_external(home)


def reach_external(home: Home) -> str | None:
    """Make sure that the server in PREFECT_API_URL takes our requests. Returns its UI's address."""
    presence.open_claim(home, "clients").close()  # Prefect expects its folder to exist
    import httpx
    from prefect.client.orchestration import get_client
    from prefect.settings import get_current_settings, temporary_settings

    url = environment.external_url() or ""
    shown = url.replace(urlsplit(url).netloc.rpartition("@")[0] + "@", "")
    once = {"PREFECT_CLIENT_MAX_RETRIES": 0, "PREFECT_API_REQUEST_TIMEOUT": 15}
    try:
        with temporary_settings(once), get_client(sync_client=True) as client:
            client.read_flows(limit=1)
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        advice = (
            "check PREFECT_API_KEY or PREFECT_API_AUTH_STRING"
            if status in (401, 403)
            else "a server's address ends in /api"
        )
        raise TrueladderError(
            f"{URL_VARIABLE} is {shown}, which answered {status}: {advice}."
        ) from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise TrueladderError(
            f"{URL_VARIABLE} is {shown}, where no Prefect server answers: "
            "start it, or unset the variable to run without one."
        ) from error
    return get_current_settings().ui_url


def _own_server(home: Home, stack: ExitStack) -> tuple[Address, str | None]:
    """Join `serve` or start a private server, waiting while another command has the database."""
    database = stack.enter_context(presence.open_claim(home, "database"))
    told = False
    while not presence.take(database):
        with ExitStack() as visit:
            # Signing in comes first, since `serve` waits only for clients it knew of on leaving.
            clients = visit.enter_context(presence.open_claim(home, "clients"))
            if presence.take(clients, shared=True) and (address := presence.served_address(home)):
                stack.push(visit.pop_all())
                return address, address.url
        if not told:
            print(presence.WAITING, file=sys.stderr)
            told = True
        time.sleep(POLL_SECONDS)
    password = f"trueladder:{secrets.token_urlsafe()}"
    private = server.running(home, server.listen(), database, password, ui=False)
    return stack.enter_context(private).address, None


def _flush() -> None:
    """Send the logs and task runs that Prefect's background threads still hold."""
    if "prefect.flows" in sys.modules:
        from prefect.events.worker import EventsWorker
        from prefect.logging.handlers import APILogHandler

        EventsWorker.drain_all(timeout=FLUSH_SECONDS)
        APILogHandler().flush()
