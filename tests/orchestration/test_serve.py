"""One warehouse's life, in order: one-off commands, `serve`, its UI, crashes and a restart."""

import re
import shutil
import signal
import sys
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import filelock
import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests import chromium
from tests.orchestration.rig import (
    BIN,
    Api,
    Command,
    far_off_schedule,
    survivors,
    until,
    webhook,
    write_settings,
)
from trueladder.flows.orchestration.connection import server_is_up
from trueladder.flows.orchestration.schedule import NOT_SCHEDULED, next_run
from trueladder.warehouse.home import Home
from trueladder.warehouse.settings import load

ONE_OFF = Path(__file__).with_name("one_off.py")
PROFILE = 'active = "mine"\n[profiles.mine]\nPREFECT_LOGGING_TO_API_ENABLED = "false"\n'


@dataclass
class Site:
    """A user's folder, with a warehouse in it."""

    folder: Path
    home: Home
    messages: list
    commands: list = field(default_factory=list)

    def start(self, *arguments, **variables):
        command = Command(arguments, self.folder, HOME=str(self.folder), **variables)
        self.commands.append(command)
        return command

    def one_off(self, tasks):
        return self.start(sys.executable, ONE_OFF, self.home.root, tasks)

    def start_serve(self, **variables):
        arguments = ["serve", "--home", self.home.root, "--port", 0]
        return self.start(BIN / "trueladder", *arguments, **variables)

    def attach(self, serve, auth=None):
        self.serve, self.url = serve, serve.line("Prefect UI:")
        self.api = Api(f"{self.url}/api", auth)
        (deployment,) = self.api.post("/deployments/filter")
        self.deployment = deployment["id"]

    def runs(self, *states):
        return self.api.runs(self.deployment, *states)

    def start_run(self):
        return self.api.post(f"/deployments/{self.deployment}/create_flow_run")["id"]

    def stall(self):
        """While this is held, a refresh starts and then waits."""
        return filelock.FileLock(self.home.lock)

    def crash_reports(self):
        return [message["body"] for message in self.messages if "crashed" in message["subject"]]


@pytest.fixture(scope="module")
def site(tmp_path_factory, published):
    folder = tmp_path_factory.mktemp("site") / "my leagues #1"
    (folder / ".prefect").mkdir(parents=True)
    (folder / ".prefect" / "profiles.toml").write_text(PROFILE)
    for name in ("models", "flows", "warehouse"):
        (folder / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    with webhook() as (url, messages):
        site = Site(folder, Home(folder / "data"), messages)
        write_settings(site.home, webhook=url)
        shutil.copytree(published.root / "report", site.home.report)  # its library is slow to make
        try:
            site.earlier = crowded_start(site)
            yield site
        finally:
            for command in site.commands:
                command.stop()


def crowded_start(site):
    """One command is killed. During the next, another one and `serve` start."""
    killed = site.one_off(0)
    killed.line("run")
    orphans = killed.family()
    killed.process.kill()
    left_over = survivors(orphans)
    first = site.one_off(300)
    first.line("run")
    second, serve = site.one_off(3), site.start_serve()
    second.line("Waiting")
    serve.line("Waiting")
    statuses = [first.wait(), second.wait()]
    site.attach(serve)
    return SimpleNamespace(
        killed=killed,
        orphans=orphans,
        left_over=left_over,
        first=first,
        second=second,
        statuses=statuses,
    )


def test_one_offs_leave_their_whole_history(site):
    assert site.earlier.statuses == [0, 0]
    run = site.earlier.first.line("run")
    assert site.earlier.first.output == f"ui None\nrun {run}\n"
    assert site.api.run(run)["state_name"] == "Completed"
    completed = {"flow_run_id": {"any_": [run]}, "state": {"type": {"any_": ["COMPLETED"]}}}
    assert site.api.post("/task_runs/count", task_runs=completed) == 300
    logs = {"flow_run_id": {"any_": [run]}}
    assert site.api.post("/logs/filter", logs=logs, offset=600)  # two lines for each task
    until(lambda: len(site.api.tasks(site.earlier.second.line("run"))) == 3)


def test_a_killed_one_off_leaves_no_process_and_shows_as_crashed(site):
    assert site.earlier.orphans
    assert site.earlier.left_over == []
    assert site.api.run(site.earlier.killed.line("run"))["state_name"] == "Crashed"


def test_the_next_run_is_the_one_prefect_has_scheduled(site):
    due = next_run(site.home)[0]
    assert site.serve.line("Next run:").startswith(f"{due:%A %Y-%m-%d %H:%M} Australia/Melbourne")
    assert due == first_scheduled(site)


def first_scheduled(site):
    starts = [datetime.fromisoformat(run["expected_start_time"]) for run in site.runs("Scheduled")]
    return min(starts, default=None)


def test_the_schedule_follows_the_settings_and_outlives_a_bad_edit(site):
    before = site.home.settings.read_text()
    cron = load(site.home).schedule.cron
    site.home.settings.write_text(before.replace(cron, "weekly"))
    until(lambda: "The schedule stays as it was" in site.serve.output)
    site.home.settings.write_text(before.replace(cron, far_off_schedule(minute=30)))
    until(lambda: (due := first_scheduled(site)) == next_run(site.home)[0] and due.minute == 30)


def test_the_next_run_follows_a_pause_and_an_edit_in_the_ui(site):
    path = f"/deployments/{site.deployment}"
    site.api.client.patch(path, json={"paused": True}).raise_for_status()
    until(lambda: "Next run:   none" in site.serve.output)
    assert next_run(site.home) == (None, NOT_SCHEDULED) and first_scheduled(site) is None
    edited = {"cron": far_off_schedule(minute=45), "timezone": "Australia/Melbourne"}
    changes = {"paused": False, "schedules": [{"slug": "settings", "schedule": edited}]}
    site.api.client.patch(path, json=changes).raise_for_status()
    until(lambda: "as set in the UI" in site.serve.output)
    assert next_run(site.home)[0] == first_scheduled(site)
    assert first_scheduled(site).minute == 45


def test_a_second_serve_is_refused(site):
    second = site.start_serve()
    assert second.wait() == 1
    assert site.url in second.output


def test_a_copied_or_moved_warehouse_has_no_server(site, tmp_path, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    assert server_is_up(site.home)
    copied, moved = Home(tmp_path / "copied"), Home(tmp_path / "moved")
    shutil.copytree(site.home.prefect, copied.prefect, ignore=shutil.ignore_patterns("ui", "run*"))
    moved.prefect.mkdir(parents=True)
    for lock in site.home.prefect.glob("*.lock"):
        (moved.prefect / lock.name).hardlink_to(lock)  # the same files, as after a move
    for home in (copied, moved):
        assert not server_is_up(home)
        assert next_run(home)[0] is None


def test_it_listens_on_loopback_only(site):
    processes = [site.serve.process, *site.serve.family()]
    sockets = [found for process in processes for found in process.net_connections()]
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "rebound.test", "Origin": "http://rebound.test"},
        {"Host": "localhost.rebound.test"},
    ],
)
def test_another_origin_cannot_post(site, headers):
    # With no content type a browser sends no preflight, and Prefect reads the body as JSON.
    answer = site.api.client.post("/flows/", content='{"name": "planted"}', headers=headers)
    assert answer.status_code == 403
    assert site.api.client.get("/flows/name/planted").status_code == 404


def test_another_origin_cannot_open_a_websocket_or_frame_the_ui(site):
    url = f"{site.url.replace('http', 'ws')}/api/events/in"
    with connect(url, origin=site.url, subprotocols=["prefect"], proxy=None):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        connect(url, origin="http://elsewhere.test", subprotocols=["prefect"], proxy=None)
    page = httpx.get(f"{site.url}/v2/", trust_env=False)
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_a_killed_run_is_reported_and_the_next_does_not_overlap(site):
    with site.stall():
        first = site.start_run()
        until(lambda: site.runs("Running"))
        second = site.start_run()
        (run,) = [child for child in site.serve.family() if "spawn_main" in str(child.cmdline())]
        assert site.api.run(second)["state_type"] == "SCHEDULED"
        run.kill()
        crashed = site.api.ended(first)
    assert crashed["state_name"] == "Crashed"
    finished = site.api.ended(second)
    assert finished["state_name"] == "Completed", finished["state"]["message"]
    assert finished["start_time"] > crashed["state"]["timestamp"]
    assert any("published version 1" in message["subject"] for message in site.messages)
    assert sum(crashed["name"] in report for report in site.crash_reports()) == 1


@pytest.fixture
def page():
    with chromium.launched() as browser:
        yield browser.new_page(viewport={"width": 1400, "height": 1000})


def test_a_backfill_from_the_browser(site, page):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    elsewhere = []
    page.on("request", lambda request: site.url in request.url or elsewhere.append(request.url))
    page.on("console", lambda said: "Content Security" in said.text and elsewhere.append(said.text))

    page.goto(f"{site.url}/deployments")
    page.get_by_role("link", name="scheduled", exact=True).click()
    expect(page.get_by_text("Next Run")).to_be_visible()
    expect(page.get_by_text(re.compile("At 09:45 AM")).first).to_be_visible()

    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Custom run").click()
    page.get_by_role("textbox", name="Run Name").fill("backfill")
    page.get_by_role("textbox", name=re.compile("^seasons", re.IGNORECASE)).fill("2023..2024")
    page.get_by_role("switch", name="recheck").click()
    page.get_by_role("button", name="Submit").click()
    (run,) = until(
        lambda: site.api.post("/flow_runs/filter", flow_runs={"name": {"any_": ["backfill"]}})
    )
    assert (run["parameters"]["seasons"], run["parameters"]["recheck"]) == ("2023..2024", True)
    assert site.api.ended(run["id"])["state_name"] == "Completed"

    page.goto(f"{site.url}/runs/flow-run/{run['id']}")
    page.get_by_role("tab", name="Task Runs").click()
    for task in ("ingest E0", "transform", "refit E0", "publish"):
        expect(page.get_by_role("link", name=task, exact=True)).to_be_visible()
    page.get_by_role("tab", name="Artifacts").click()
    page.get_by_role("link", name=re.compile("rankings")).first.click()
    expect(page.get_by_role("columnheader", name=re.compile("team", re.I)).first).to_be_visible()

    page.goto(f"{site.url}/runs/flow-run/{run['id']}")
    page.get_by_role("tab", name="Artifacts").click()
    page.get_by_role("link", name=re.compile("report")).first.click()
    page.get_by_role("link", name="Premier League").click()
    expect(page.locator("#strengths svg")).to_be_visible()
    assert elsewhere == []


def test_parameters_are_typed(site):
    path = f"/deployments/{site.deployment}/create_flow_run"
    answer = site.api.client.post(path, json={"parameters": {"recheck": "perhaps"}})
    assert answer.is_client_error
    assert "recheck" in answer.text


def test_after_kill_9_and_months_off_it_catches_up_once(site):
    completed = len(site.runs("Completed"))
    with site.stall():
        site.api.miss_weeks(site.deployment, weeks=1, ago=40)
        (interrupted,) = until(lambda: site.runs("Running"))
        site.serve.process.suspend()
        site.api.miss_weeks(site.deployment, weeks=20, ago=30)
        family = site.serve.family()
        site.serve.process.kill()
        assert survivors(family) == []

    password = {"PREFECT_SERVER_API_AUTH_STRING": "me:s3cret"}
    site.attach(site.start_serve(**password), auth=("me", "s3cret"))
    assert site.api.run(interrupted["id"])["state_name"] == "Crashed"
    assert any(interrupted["name"] in report for report in site.crash_reports())
    until(lambda: len(site.runs("Completed")) > completed)
    assert len(site.runs("Skipped")) == 20
    assert site.runs("Late", "Pending", "Running") == []
    assert first_scheduled(site) == next_run(site.home)[0]
    assert first_scheduled(site).minute == 45  # the edit in the UI is kept


def test_the_password_is_needed(site):
    assert Api(f"{site.url}/api").client.post("/flows/filter").status_code == 401


def test_ctrl_c_cancels_the_run_waits_for_a_one_off_and_leaves_nothing(site):
    one_off = site.one_off(2)
    with site.stall():
        site.api.miss_weeks(site.deployment, weeks=1, ago=2)
        (run,) = until(lambda: site.runs("Running"))
        assert one_off.line("ui") == site.url
        family = site.serve.family()
        site.serve.process.send_signal(signal.SIGINT)
        site.serve.line("Waiting for a command")
    assert site.api.run(run["id"])["state_name"] == "Cancelled"
    queued = [run for run in site.runs("Scheduled", "Late") if "catch-up" in run["tags"]]
    assert len(queued) == 1
    assert (one_off.wait(), site.serve.wait()) == (0, 0)
    assert survivors(family) == []
    assert "Traceback" not in site.serve.output
    assert next_run(site.home)[0] is None


def test_the_users_prefect_folder_is_untouched(site):
    files = {path.name: path.read_text() for path in (site.folder / ".prefect").iterdir()}
    assert files == {"profiles.toml": PROFILE}
