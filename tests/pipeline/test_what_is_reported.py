"""What `status`, `rollback` and the webhook say must be what is so."""

import signal
import socket
from contextlib import suppress
from datetime import date

import pytest

from tests.made_up import PLAYED, football
from trueladder import TrueladderError, Warehouse
from trueladder.engine.steps import plan
from trueladder.warehouse import catalog, settings
from trueladder.warehouse.freshness import staleness
from trueladder.warehouse.home import Home


@pytest.fixture
def fresh(loaded):
    loaded.configure(top="stale_after_days = 99999")
    return loaded


def failures(warehouse):
    rows = Warehouse(warehouse.root).status().to_dict("records")
    return {row["competition"]: row["detail"] for row in rows if row["state"] == "failed"}


def test_a_refresh_that_stops_before_fetching_fails_status_until_the_next(fresh, mirror):
    fresh.run("refresh", "no such league", status=2)
    fresh.refresh(mirror.root / "mistyped", status=2)
    fresh.run("status")

    fresh.write("aliases.csv", "not,the,header")
    with pytest.raises(TrueladderError):
        Warehouse(fresh.root).refresh("epl", mirror=mirror.root)
    assert failures(fresh).keys() == {"E0"} and "aliases.csv" in failures(fresh)["E0"]
    fresh.refresh(mirror, status=1)
    assert "Failed at the last refresh: AFL, E0." in fresh.run("status", status=1).stderr

    (fresh.root / "aliases.csv").unlink()
    fresh.refresh(mirror)
    fresh.run("status")


def test_so_does_a_mirror_in_the_settings_that_is_gone(fresh):
    fresh.configure(top='mirror = "unmounted"')
    fresh.run("refresh", status=2)
    assert "is not a folder" in failures(fresh)["AFL"]


def test_so_does_a_network_that_is_down(fresh, monkeypatch):
    monkeypatch.setattr("trueladder.warehouse.fetching.mirror.getproxies", dict)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        fresh.refresh(f"http://127.0.0.1:{unused.getsockname()[1]}", status=1)
    assert "Cannot reach" in failures(fresh)["E0"]


def test_the_webhook_hears_once_of_a_command_that_stops_early(loaded, mirror, monkeypatch):
    sent = []
    monkeypatch.setattr("trueladder.flows.orchestration.notify.send", lambda *m: sent.append(m))
    loaded.run("refresh", "no such league", status=2)
    loaded.write("aliases.csv", "not,the,header")
    loaded.refresh(mirror, status=1)
    ((_, subject, cause),) = sent
    assert "failed" in subject and "aliases.csv" in cause


def test_a_scheduled_run_that_stops_early_fails_status(fresh, mirror, prefect_url):
    from prefect.settings import temporary_settings

    from trueladder.flows.refresh import refresh

    fresh.write("aliases.csv", "not,the,header")
    with temporary_settings({"PREFECT_API_URL": prefect_url}):
        assert refresh(str(fresh.root), mirror=str(mirror), return_state=True).is_failed()
    assert failures(fresh).keys() == {"AFL", "E0"}


def test_a_cancel_that_surfaces_as_an_error_does_not(fresh, mirror, prefect_url, monkeypatch):
    from prefect.settings import temporary_settings

    from trueladder.flows.refresh import refresh

    def interrupted_query(plan):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        raise RuntimeError("Query interrupted")

    monkeypatch.setattr("trueladder.flows.refresh.pipeline", interrupted_query)
    with temporary_settings({"PREFECT_API_URL": prefect_url}):
        assert refresh(str(fresh.root), mirror=str(mirror), return_state=True).is_cancelled()
    assert failures(fresh) == {}


def test_a_stale_import_with_a_space_in_its_name_is_reported_once(tmp_path, monkeypatch):
    from trueladder.flows.orchestration import notify

    sent = []
    monkeypatch.setattr(notify, "send", lambda *message: sent.append(message) or True)
    for _ in range(2):
        notify.of_staleness(Home(tmp_path), "hook", {"E0": "quiet", "Sunday League": "quiet"})
    assert len(sent) == 1


def test_a_bare_refresh_has_no_demo_league_to_fetch(warehouse):
    home, everything = Home(warehouse.root), {catalog.DEMO: None}
    settings.remember(home, everything, {}, "")
    assert "DEMO" not in home.settings.read_text() and plan.refresh(home).competitions == []
    warehouse.write("trueladder.toml", '[competitions]\nDEMO = "all"\nE0 = "2024"')
    assert plan.refresh(home).competitions == ["E0"]


def test_a_rollback_says_held_only_where_a_refresh_will_pass_over_something(
    loaded, mirror, tmp_path
):
    mirror.put_football(2024, football(2024)[: PLAYED + 3])
    loaded.refresh(mirror, "E0")
    (path := tmp_path / "club.csv").write_text("home,away,score\nA,B,1-0")
    loaded.run("import", path, "--competition", "CLUB")
    assert "Held: E0." in loaded.run("rollback", 1).stderr
    assert "Held" not in loaded.run("rollback", 3).stderr


@pytest.mark.parametrize(
    ("code", "next_fixture", "is_stale"),
    [
        ("AFL", date(2024, 5, 30), False),
        ("AFL", date(2024, 5, 18), False),  # its result is not yet overdue
        ("AFL", date(2024, 4, 13), True),
        ("AFL", None, True),
        ("BRA", date(2024, 5, 22), True),  # only the coming week's are ever listed
    ],
)
def test_a_break_that_the_fixtures_show_is_not_stale(code, next_fixture, is_stale):
    today = date(2024, 5, 20)
    found = staleness(
        catalog.get(code),
        last_result=date(2024, 4, 6),
        next_fixture=next_fixture,
        last_check=today,
        today=today,
        follows_new_seasons=True,
        allowed_days=24,
    )
    assert found == ("no result since 2024-04-06, in season" if is_stale else None)
