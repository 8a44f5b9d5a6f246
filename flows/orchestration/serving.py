"""`trueladder serve`, from its first check to its last process."""

import os
import signal
import sys
import tempfile
from contextlib import ExitStack, chdir
from ipaddress import ip_address

from trueladder.flows.orchestration import environment, presence, server
from trueladder.flows.orchestration.connection import reach_external
from trueladder.flows.orchestration.environment import PASSWORD_VARIABLE, REPORT_PATH
from trueladder.flows.orchestration.schedule import next_due
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.home import Home
from trueladder.warehouse.settings import load


def serve(home: Home, host: str, port: int) -> None:
    """Run the schedule until Ctrl-C or SIGTERM, with a server unless PREFECT_API_URL names one."""
    settings = load(home)
    next_due(settings.schedule)  # a bad schedule is refused before anything starts
    # Prefect's runner takes SIGTERM over while a run is under way, and cancels it in good order.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    signal.signal(signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM))
    with ExitStack() as stack:
        if not presence.take(stack.enter_context(presence.open_claim(home, "serve"))):
            where = f" at {address.url}" if (address := presence.served_address(home)) else ""
            raise TrueladderError(f"`trueladder serve` is already running for {home.root}{where}.")
        own = None if environment.external_url() else _start_server(home, host, port, stack)
        address = own.address if own else None
        stack.enter_context(environment.applied(environment.for_client(home, address)))
        # Away from any prefect.toml or .env of the user's.
        stack.enter_context(chdir(home.prefect))
        # The runner makes /tmp/runner_storage, which the first user to do so would own.
        tempfile.tempdir = str(home.prefect)
        ui_url = address.url if address else reach_external(home)

        from prefect.client.orchestration import get_client

        from trueladder.flows.orchestration.dispatcher import Dispatcher

        client = stack.enter_context(get_client(sync_client=True))
        dispatcher = Dispatcher(home, settings, client, own)
        dispatcher.recover()
        stack.callback(_wait_for_clients, home)
        stack.enter_context(presence.announced(home, address))
        print(f"Warehouse:  {home.root}\nPrefect UI: {ui_url}")
        print(f"Report:     {f'{ui_url}{REPORT_PATH}/' if address else home.report}")
        dispatcher.print_next_run()
        print("Press Ctrl-C to stop.", file=sys.stderr)
        dispatcher.run_until_stopped()


def _start_server(home: Home, host: str, port: int, stack: ExitStack) -> server.Server:
    password = os.environ.get(PASSWORD_VARIABLE) or None
    if not password and not _is_loopback(host):
        raise UsageError(
            f"Listening on {host} would let other machines run code as you. "
            f"Set {PASSWORD_VARIABLE} to name:password first."
        )
    listener = stack.enter_context(server.listen(host, port))
    database = stack.enter_context(presence.open_claim(home, "database"))
    if not presence.take(database):
        print(presence.WAITING, file=sys.stderr)
        presence.wait_for(database)
    print("Starting the Prefect server.", file=sys.stderr)
    return stack.enter_context(server.running(home, listener, database, password, ui=True))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _wait_for_clients(home: Home) -> None:
    with presence.open_claim(home, "clients") as clients:
        if not presence.take(clients):
            print("Waiting for a command that uses this server. Ctrl-C stops now.", file=sys.stderr)
            presence.wait_for(clients)
