"""What the flow adds to the engine: tasks and their graph, artifacts, and the webhook."""

from itertools import pairwise

import pytest

from tests import thrift
from tests.made_up import PLAYED, afl, football
from tests.orchestration.rig import Api, until


@pytest.fixture
def run_flow(prefect_url):
    from prefect.settings import temporary_settings

    from trueladder.flows.refresh import refresh

    def run(warehouse, mirror):
        with temporary_settings({"PREFECT_API_URL": prefect_url}):
            return refresh(str(warehouse.root), mirror=str(mirror), return_state=True)

    return run


def recorded(api, run):
    """The run's tasks by name, once its last one has ended, and its artifacts by key."""

    def ended():
        tasks = {task["name"]: task for task in api.tasks(run)}
        return "report" in tasks and all(task["end_time"] for task in tasks.values()) and tasks

    artifacts = api.post("/artifacts/filter", flow_runs={"id": {"any_": [run]}})
    return until(ended), {
        each["key"]: each["data"].replace("\\", "") for each in artifacts if each["key"]
    }


@thrift.with_report()
def test_it_publishes_what_the_engine_does_through_a_graph_from_source_to_report(
    run_flow, prefect_url, warehouse, mirror, published
):
    assert run_flow(warehouse, mirror).is_completed()
    assert warehouse.content() == published.content()
    tasks, artifacts = recorded(Api(prefect_url), warehouse.value("select flow_run from versions"))
    names = {task["id"]: name for name, task in tasks.items()}
    edges = {
        (names[parent["id"]], name)
        for name, task in tasks.items()
        for parents in task["task_inputs"].values()
        for parent in parents
    }
    assert edges == {
        *((f"{verb} {code}", "transform") for verb, code in FETCHED),
        *(edge for code in ("E0", "AFL") for edge in path("transform", f"refit {code}", "check")),
        *path("transform", "gather England", "forecast England", "check", "publish", "report"),
        *path("transform", "gather Australia", "forecast Australia", "check"),
        ("transform", "data tests"),
    }
    assert artifacts.keys() == {
        "overview",
        "rankings",
        "sources",
        "data-tests",
        "fit-diagnostics",
        "report",
    }
    leader, last = warehouse.rows(
        "select team, as_of from current_rankings where competition = 'E0'"
    )[0]
    assert f"| E0 | Premier League | {last} | stale | {leader} |" in artifacts["overview"]
    diagnostics = [line.split(" | ") for line in artifacts["fit-diagnostics"].splitlines()]
    units = {(cells[0], cells[1]): cells[6] for cells in diagnostics}
    assert [units["| AFL", "form"], units["| E0", "form"], units["| AFL", "steady"]] == [
        "points",
        "goals",
        "log-odds",
    ]
    assert str(warehouse.root / "report/index.html") in artifacts["report"]


FETCHED = [
    ("ingest", "E0"),
    ("ingest", "AFL"),
    ("support", "E0"),
    ("support", "E1"),
    ("support", "AFL"),
]


def path(*names):
    return list(pairwise(names))


@thrift.with_report()
def test_a_failure_is_a_red_task_and_the_rest_is_published(
    run_flow, prefect_url, loaded, mirror, site, monkeypatch
):
    monkeypatch.setattr("trueladder.report.rendering.page", lambda _: 1 / 0)
    loaded.configure(top=f'webhook = "{site}/hook"')
    mirror.put_football(2024, football(2024)[:3])
    rows = football(2024, "N1")
    mirror.put_football(2024, [rows[0] | {"AwayTeam": rows[0]["HomeTeam"]}, *rows[1:]], "N1")
    loaded.configure(sections='N1 = "2024"')
    mirror.put_afl(2024, afl(2024, PLAYED + 3))
    assert run_flow(loaded, mirror).is_failed()
    run = loaded.value("select flow_run from versions where version = 2")
    tasks, artifacts = recorded(Api(prefect_url), run)
    assert {name for name in tasks if tasks[name]["state_type"] == "FAILED"} == {
        "ingest E0",
        "data tests",
        "report",
    }
    assert "Australian Football League 2024" in artifacts["report"]
    assert "E0 not updated" in artifacts["overview"]
    published, failed, _stale = site.posted
    assert "version 2" in published["subject"] and "E0 not updated" in failed["body"]


def test_the_webhook_hears_of_a_mistake_that_stops_a_scheduled_run(run_flow, loaded, mirror, site):
    loaded.configure(top=f'webhook = "{site}/hook"')
    loaded.write("aliases.csv", "not,the,header")
    assert run_flow(loaded, mirror).is_failed()
    message = site.posted[0]
    assert "failed" in message["subject"] and "aliases.csv" in message["body"]


def test_staleness_names_the_state_and_reaches_the_webhook_once(run_flow, loaded, mirror, site):
    loaded.configure(top=f'webhook = "{site}/hook"')
    stale = (loaded.root / "trueladder.toml").read_text()
    states = []
    for text in stale, stale, f"stale_after_days = 99999\n{stale}", stale:
        loaded.write("trueladder.toml", text)
        states.append((run_flow(loaded, mirror).name, len(site.posted)))
    assert states == [("Stale", 1), ("Stale", 1), ("Completed", 1), ("Stale", 2)]
    assert "AFL, E0" in site.posted[0]["subject"]
