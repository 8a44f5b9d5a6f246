"""Who is using a warehouse's Prefect folder.

Each claim is a `flock`, which the kernel drops when its holder dies and which a copy of the
folder does not carry, so there is never a stale one to clear. Unlike a lock library's, these
can be shared and handed to a child process.
"""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import IO, Any, Literal

from trueladder.flows.orchestration.environment import Address
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home

# database: the one server that may open Prefect's database.
# serve: the one `trueladder serve`.  ready: the same, once it has announced itself.
# clients: shared by the one-off commands that are using its server.
Claim = Literal["database", "serve", "ready", "clients"]
WAITING = "Waiting for another trueladder command in this warehouse."


def open_claim(home: Home, claim: Claim) -> IO[str]:
    """The claim's file, not yet locked. Closing it gives the claim up."""
    try:
        home.root.mkdir(parents=True, exist_ok=True)
        home.prefect.mkdir(mode=0o700, exist_ok=True)
        path = home.prefect / f"{claim}.lock"
        return open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600))
    except OSError as error:
        raise TrueladderError(
            f"Cannot write to {home.prefect} ({error.strerror}). Choose another folder with --home."
        ) from error


def take(file: IO[str], *, shared: bool = False) -> bool:
    """Lock the file if that needs no waiting."""
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def wait_for(file: IO[str]) -> None:
    """Lock the file, however long that takes."""
    fcntl.flock(file, fcntl.LOCK_EX)


@contextmanager
def announced(home: Home, own: Address | None) -> Iterator[None]:
    """Tell other commands that the schedule is running, and where its server is if it has one."""
    with open_claim(home, "ready") as file:
        file.truncate(0)
        json.dump({"home": str(home.root), "server": own and asdict(own)}, file)
        file.flush()
        wait_for(file)
        try:
            yield
        finally:
            fcntl.flock(file, fcntl.LOCK_UN)
            file.truncate(0)


def is_serving(home: Home) -> bool:
    return bool(_announcement(home))


def served_address(home: Home) -> Address | None:
    """The server of this warehouse's running `trueladder serve`."""
    server = _announcement(home).get("server")
    return Address(**server) if server else None


def _announcement(home: Home) -> dict[str, Any]:
    try:
        with (home.prefect / "ready.lock").open() as file:
            said: dict[str, Any] = {} if take(file, shared=True) else json.load(file)
    except (OSError, ValueError):  # never served, somebody else's, or stopping this instant
        return {}
    # A folder that was moved or hard-linked still shares the original's locks.
    return said if said.get("home") == str(home.root) else {}
