"""A backfill on Prefect, cancelled at a random moment in each of the ways that a user can."""

import random
import shutil
import signal
import sys
import time
from collections import Counter
from contextlib import ExitStack
from functools import cached_property
from itertools import cycle

from tests.made_up import PLAYED, football
from tests.orchestration.rig import BIN, Api, Command, survivors, until, visible_state

STEPS = ("Fetching E0", "Building", "Refitting", "Forecasting", "Publishing")
FROM_PYTHON = """
import logging, sys, trueladder
logging.basicConfig(level=logging.INFO, format="%(message)s")
trueladder.Warehouse(sys.argv[1]).refresh("E0", seasons=2022)
"""


class Canceller:
    """Each way starts the backfill, cancels it, and returns the state that Prefect then shows."""

    def __init__(self, root, prefect_url, stack):
        self.root, self.url, self.stack, self.chance = root, prefect_url, stack, random.Random(1)
        self.api = Api(prefect_url)

    def interrupt_python(self):
        return self._command([sys.executable, "-c", FROM_PYTHON, self.root], signal.SIGINT)

    def sigterm(self):
        return self._command(self._refresh, signal.SIGTERM)

    def ctrl_c(self):
        return self._command(self._refresh, signal.SIGINT)

    def a_commands_run_in_the_ui(self):
        return self._command(self._refresh, None)

    def a_served_run_in_the_ui(self):
        serve, api, deployment = self._served
        asked = {"competitions": ["E0"], "seasons": "2022"}
        run = api.post(f"/deployments/{deployment}/create_flow_run", parameters=asked)
        until(lambda: api.run(run["id"])["start_time"], pause=0.05)
        time.sleep(self.chance.uniform(0, 1.5))
        api.post(f"/flow_runs/{run['id']}/set_state", state={"type": "CANCELLING"})
        self._note_progress()
        until(lambda: f"Run {run['name']}:" in serve.output)
        return api.run(run["id"])["state_type"]

    @property
    def _refresh(self):
        return [BIN / "trueladder", "refresh", "E0", "--seasons", 2022, "--home", self.root]

    @cached_property
    def _served(self):
        arguments = [BIN / "trueladder", "serve", "--port", 0, "--home", self.root]
        serve = Command(arguments, self.root.parent)
        self.stack.callback(serve.stop)
        api = Api(f"{serve.line('Prefect UI:')}/api")
        return serve, api, api.post("/deployments/filter")[0]["id"]

    def _note_progress(self):
        written = ".unfinished/pending.json", "versions/000002.json"
        self.was_committing = any((self.root / name).exists() for name in written)

    def _command(self, arguments, number):
        command = Command(arguments, self.root.parent, PREFECT_API_URL=self.url)
        command.line(STEPS[0])
        named = {"name": {"any_": ["refresh E0 2022"]}}
        run = self.api.post("/flow_runs/filter", flow_runs=named, sort="START_TIME_DESC")[0]["id"]
        command.line(self.chance.choice(STEPS))
        family = command.family()
        time.sleep(self.chance.uniform(0, 0.2))
        if number:
            command.process.send_signal(number)
        else:
            self.api.post(f"/flow_runs/{run}/set_state", state={"type": "CANCELLING"})
        self._note_progress()
        status, state = command.wait(), self.api.run(run)["state_type"]
        assert survivors(family) == [] and (status or state == "COMPLETED"), command.output
        return state


def test_a_cancelled_run_changes_nothing(request, new_warehouse, published, mirror, prefect_url):
    mirror.put_football(2022, football(2022))
    mirror.put_football(2024, football(2024)[: PLAYED + 3])
    start = new_warehouse(like=published)
    start.configure(top=f'mirror = "{mirror}"')
    warehouse, cancelled, too_late = new_warehouse(like=start), Counter(), 0
    before = visible_state(warehouse.root)
    ways = cycle(name for name in vars(Canceller) if not name.startswith("_"))
    with ExitStack() as stack:
        canceller = Canceller(warehouse.root, prefect_url, stack)
        while cancelled.total() < request.config.getoption("--cancels"):
            state = getattr(canceller, way := next(ways))()
            if state == "COMPLETED":
                too_late += 1
                assert canceller.was_committing, way
                assert warehouse.value("select min(season) from matches") == 2022
                assert 'E0 = "2022.."' in (warehouse.root / "trueladder.toml").read_text()
                assert (warehouse.root / "report/index.html").read_text().count("ersion 2")
                restore(warehouse.root, start.root)
            else:
                cancelled[way] += 1
                assert (way, state) == (way, "CANCELLED")
                assert visible_state(warehouse.root) == before, way
            print(f"{cancelled.total()} cancelled {dict(cancelled)}; {too_late} came too late.")


def restore(root, original):
    """In place, since `serve` may be running there."""
    for path in visible_state(root).keys() | {root / "trueladder.duckdb"}:
        if path.name != "trueladder.toml":
            path.unlink()
    shutil.copytree(original, root, symlinks=True, dirs_exist_ok=True, ignore=lambda *_: ["raw"])
