"""Spreading a backfill's fits over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from threadpoolctl import threadpool_limits

from trueladder.engine.threads import usable_cores

Result = TypeVar("Result")

MOST_WORKERS = 8
WORTH_SHARING_SECONDS = 0.8  # about twice what it costs to start the workers


class Workers:
    """Runs calls here until there are enough of them to pay for other processes.

    BLAS keeps to one thread everywhere. The matrices are small, and the last bits of a result
    must not depend on where it was computed.
    """

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        self._limits = threadpool_limits(1, "blas")
        return self

    def __exit__(self, *_: object) -> None:
        self._limits.restore_original_limits()
        self.dismiss()

    def dismiss(self) -> None:
        """End the other processes, which keep their memory while they are idle."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def start(
        self, calls: Sequence[Callable[[], Result]], seconds: float, earlier: int = 0
    ) -> list[Callable[[], Result]]:
        """For each call, one that gives its result. They pickle. With the `earlier` calls of the
        same work, they take `seconds` in all."""
        cores = min(usable_cores(), MOST_WORKERS)
        is_shared = cores > 1 and earlier + len(calls) > 1 and seconds > WORTH_SHARING_SECONDS
        if calls and is_shared and not self._pool:
            # Forking is unsafe beside Prefect's and DuckDB's threads.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(cores, context, _start_worker)
        return [_shared(self._pool, call) if self._pool else call for call in calls]


def _shared(pool: ProcessPoolExecutor, call: Callable[[], Result]) -> Callable[[], Result]:
    """One worker's death breaks the whole pool. What it had left to do is then done here."""
    try:
        future = pool.submit(call)
    except (BrokenProcessPool, OSError):
        return call

    def result() -> Result:
        try:
            return future.result()
        except BrokenProcessPool:
            return call()

    return result


def _start_worker() -> None:
    import numpy  # noqa: F401  (its BLAS must be loaded before it can be limited)

    threadpool_limits(1, "blas")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
