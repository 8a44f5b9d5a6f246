"""Real processes and loopback servers for the tests of scheduling."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import psutil
import tomlkit

from tests.made_up import Mirror

BIN = Path(sys.executable).parent
PATIENCE = 120  # seconds; only a failing test waits this long


def until(condition, pause=0.2):
    """The first true value that `condition` returns. Asking more often keeps a server busy."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


def visible_state(root):
    """All that a cancelled run must leave as it was. Downloads and caches may stay."""
    unseen = ("raw", "cache", "prefect", ".lock")
    return {
        path: path.read_bytes()
        for path in root.rglob("*")
        if path.is_file() and path.relative_to(root).parts[0] not in unseen
    }


def environment(**extra):
    return {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")} | extra


def survivors(processes):
    """Those still alive after a fair wait."""

    def alive():
        found = []
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    with suppress(AssertionError):
        until(lambda: not alive(), pause=0.05)
    return alive()


class Command:
    """A process in a group of its own, like a shell's job, with its output in a file."""

    def __init__(self, arguments, folder, **variables):
        self.log = folder / f"output-{time.monotonic_ns()}.txt"
        with self.log.open("w") as output:
            self.process = psutil.Popen(
                [str(argument) for argument in arguments],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                cwd=folder,
                env=environment(**variables),
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    def line(self, start):
        """The rest of the first line that starts so, once it has been printed."""

        def printed():
            ended = self.process.poll() is not None
            found = [line for line in self.output.splitlines() if line.startswith(start)]
            assert found or not ended, self.output
            return found

        return until(printed, pause=0.05)[0].removeprefix(start).strip()

    def family(self):
        return self.process.children(recursive=True)

    def wait(self):
        self.process.communicate(timeout=PATIENCE)
        return self.process.returncode

    def stop(self):
        if self.process.poll() is None:
            self.process.terminate()
        return self.wait()


class Api:
    def __init__(self, url, auth=None):
        self.client = httpx.Client(base_url=url, auth=auth, trust_env=False, timeout=PATIENCE)

    def post(self, path, **body):
        # As Prefect's own client does, since a busy SQLite file is answered with 503.
        answer = until(
            lambda: (got := self.client.post(path, json=body)).status_code != 503 and got
        )
        return answer.raise_for_status().json()

    def run(self, run_id):
        return self.client.get(f"/flow_runs/{run_id}").raise_for_status().json()

    def runs(self, deployment, *states):
        wanted = {"deployment_id": {"any_": [deployment]}, "state": {"name": {"any_": states}}}
        return self.post("/flow_runs/filter", flow_runs=wanted)

    def tasks(self, run_id):
        return self.post("/task_runs/filter", flow_runs={"id": {"any_": [run_id]}})

    def ended(self, run_id):
        until(lambda: self.run(run_id)["end_time"] or self.run(run_id)["state_type"] == "CRASHED")
        return self.run(run_id)

    def miss_weeks(self, deployment, weeks, ago):
        """Have Prefect's scheduler make the runs that it would have made `ago` weeks back."""
        start = datetime.now(UTC) - timedelta(weeks=ago)
        end = start + timedelta(weeks=weeks + 1)
        span = {"start_time": start.isoformat(), "end_time": end.isoformat()}
        self.post(f"/deployments/{deployment}/schedule", **span, min_runs=weeks, max_runs=weeks)


@contextmanager
def webhook(status=200):
    """Yields a URL with a secret in it, and the list of messages posted there."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook/s3cret", received
        server.shutdown()


def far_off_schedule(minute=0):
    """Weekly, and days away, so that it never comes due during a test."""
    return f"{minute} 9 * * {(datetime.now(UTC) + timedelta(days=3)).isoweekday() % 7}"


def write_settings(home, **settings):
    """Settings for a warehouse that follows one small league in a made-up mirror."""
    home.root.mkdir(parents=True, exist_ok=True)
    mirror = Mirror(home.root.parent / "mirror").with_usual_leagues()
    settings |= {
        "mirror": str(mirror),
        "stale_after_days": 99999,
        "competitions": {"E0": "2024"},
        "schedule": {"cron": far_off_schedule(), "timezone": "Australia/Melbourne"},
    }
    home.settings.write_text(tomlkit.dumps(settings))
