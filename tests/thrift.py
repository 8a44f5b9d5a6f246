"""Leaving out work that a test is not about.

In this process a run keeps to one core and writes no report, unless a test or fixture asks for
`every_core` or `with_report`. Each of these serves as a decorator or in a `with`.
"""

from contextlib import contextmanager
from unittest.mock import patch

import duckdb

from trueladder.engine.season_odds import Simulator
from trueladder.engine.simulation_limits import SEED
from trueladder.engine.steps import workers
from trueladder.report import site

_connect, _usable_cores = duckdb.connect, workers.usable_cores
_renew, _simulation = site.renew, Simulator.simulation


@contextmanager
def _using(connect, usable_cores):
    with patch("duckdb.connect", connect), patch.object(workers, "usable_cores", usable_cores):
        yield


def one_core():
    """A few matches give DuckDB's threads little to share, and a refresh's workers start slowly."""

    def connect(*path, config=(), **options):
        return _connect(*path, config=dict(config, threads=1), **options)

    return _using(connect, lambda: 1)


def every_core():
    """As a user has it."""
    return _using(_connect, _usable_cores)


def no_waiting_for_disk():
    """It guards against a power cut, which no test can cause."""
    return patch("os.fsync", lambda descriptor: None)


def no_report():
    return patch.object(site, "renew", lambda home: {})


def with_report():
    return patch.object(site, "renew", _renew)


def few_simulations():
    """Season odds from 500 runs, where it does not matter how precise they are."""

    def simulation(self, so_far, model, seed=SEED, runs=None):
        return _simulation(self, so_far, model, seed, 500)

    return patch.object(Simulator, "simulation", simulation)
