"""Fixtures that run the real commands, in this process, on the engine alone."""

import os
import shutil
import signal
import tempfile
from pathlib import Path

# As the command does. Idle BLAS threads spin, and would slow the other worker.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest

from tests import thrift
from tests.driving import Warehouse
from tests.made_up import Mirror
from tests.prefect_server import prefect_url  # noqa: F401
from tests.shared_data import MIRROR
from tests.site import Site


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=2, help="How many refreshes to kill at random.")
    parser.addoption("--years", type=int, default=2, help="How many years of mishaps to simulate.")
    parser.addoption("--cancels", type=int, default=1, help="How many runs to cancel at random.")
    parser.addoption("--pin", action="store_true", help="Record the results of new revisions.")


def pytest_configure(config):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job would ignore it
    # Prefect reads its variables once, on import.
    prefect_home = tempfile.TemporaryDirectory()
    config.add_cleanup(prefect_home.cleanup)
    for name in [name for name in os.environ if name.startswith("PREFECT_")]:
        del os.environ[name]
    os.environ.pop("TRUELADDER_HOME", None)
    paths = str(Path(__file__).with_name("startup")), os.environ.get("PYTHONPATH")
    os.environ |= {
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "PREFECT_HOME": prefect_home.name,
        "XDG_CACHE_HOME": str(config.cache.mkdir("cache")),
        "PREFECT_LOGGING_TO_API_ENABLED": "false",
        "DO_NOT_TRACK": "1",
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    }


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker, and so do all that need one costly fixture.

    Those groups start first and the files with no warehouse last, so the workers end together.
    """
    costly = {
        item.path: name
        for item in items
        for name in ("real", "varied", "prefect_url")
        if name in item.fixturenames
    }
    for item in items:
        item.add_marker(pytest.mark.xdist_group(costly.get(item.path, item.path.stem)))
    slow = {item.path for item in items if "new_warehouse" in item.fixturenames}
    items.sort(key=lambda item: (item.path not in costly, item.path not in slow))


@pytest.fixture(scope="session", autouse=True)
def thrifty():
    with thrift.one_core(), thrift.no_report(), thrift.no_waiting_for_disk():
        yield


@pytest.fixture(scope="session")
def new_warehouse(tmp_path_factory):
    def make(like=None):
        root = tmp_path_factory.mktemp("warehouse") / "my data"
        if like:
            shutil.copytree(like.root, root, symlinks=True)
        return Warehouse(root)

    return make


@pytest.fixture
def warehouse(new_warehouse):
    return new_warehouse()


@pytest.fixture
def mirror(tmp_path):
    """Two seasons each of a six-club E0 and AFL. The later ones are in progress."""
    return Mirror(tmp_path / "mirror").with_usual_leagues()


@pytest.fixture(scope="session")
def published(new_warehouse, tmp_path_factory):
    """Version 1 of `mirror`. Shared, so only to be read."""
    warehouse = new_warehouse()
    with thrift.every_core(), thrift.with_report():
        warehouse.refresh(Mirror(tmp_path_factory.mktemp("mirror")).with_usual_leagues())
    return warehouse


@pytest.fixture
def loaded(new_warehouse, published):
    """A copy of `published` to change."""
    return new_warehouse(like=published)


@pytest.fixture(scope="session")
def real(new_warehouse):
    """Every real season of E0 and the AFL. Shared, so only to be read."""
    warehouse = new_warehouse()
    with thrift.every_core(), thrift.with_report():
        warehouse.refresh(MIRROR, "E0", "AFL", "--seasons", "all")
    return warehouse


@pytest.fixture
def site(mirror):
    with Site(mirror.root) as serving:
        yield serving
