"""Signals at the moments where they are most easily lost."""

import os
import pkgutil
import signal
import threading
from contextlib import suppress
from functools import partial

import duckdb
import pytest

from tests import thrift
from tests.made_up import football
from tests.orchestration.rig import visible_state


def inside_a_query():
    with duckdb.connect() as db:
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGTERM]).start()
        db.execute("select count(*) from range(1000000000000)").fetchall()


def swallowed():
    with suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


@pytest.fixture
def backfill(loaded, mirror, monkeypatch):
    """Runs one, with something happening just before a function is called."""

    def run(function, happening, status):
        real = pkgutil.resolve_name(function := f"trueladder.{function}")
        monkeypatch.setattr(function, lambda *given: (happening(), real(*given))[1])
        mirror.put_football(2022, football(2022))
        return loaded.refresh(mirror, "E0", "--seasons", 2022, status=status)

    return run


@pytest.mark.parametrize(
    ("function", "happening"),
    [
        ("engine.steps.ingest.fetch", inside_a_query),
        ("warehouse.store.release.NextRelease.finish", swallowed),
    ],
)
def test_a_cancel_that_is_disguised_or_dropped_changes_nothing(
    loaded, backfill, function, happening
):
    before = visible_state(loaded.root)
    said = backfill(function, happening, status=1).stderr
    assert "Aborted" in said and "not updated" not in said
    assert visible_state(loaded.root) == before
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@thrift.with_report()
def test_after_the_commit_the_run_goes_on_to_its_end(loaded, backfill):
    too_late = partial(signal.raise_signal, signal.SIGTERM)
    assert "Published version 2" in backfill("warehouse.store.release.show", too_late, 0).stdout
    assert 'E0 = "2022.."' in (loaded.root / "trueladder.toml").read_text()
