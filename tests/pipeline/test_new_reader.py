"""A warehouse from before a source's reader changed gains what the new one reads."""

from dataclasses import replace

import pytest

from tests.made_up import PLAYED, Mirror, football
from tests.site import Site, answer
from trueladder.warehouse.simulated import CLUBS
from trueladder.warehouse.sources import football_data, football_data_fixtures, odds

TABLES = ("matches", "internal.supporting_matches", "fixtures")
LOAD = ("E0", "--seasons", "2023..2024")


def priced(warehouse):
    count = "select count(over_2_5_odds + handicap), count(*) from "
    return [warehouse.rows(count + table)[0] for table in TABLES]


@pytest.fixture(scope="module")
def outdated(new_warehouse, tmp_path_factory):
    """Loaded by readers that knew only the odds of the result. Its site is still up."""
    mirror, warehouse = Mirror(tmp_path_factory.mktemp("mirror")), new_warehouse()
    for season in 2022, 2023:
        mirror.put_football(season, football(season))
    mirror.put_football(2023, football(2023, "E1", CLUBS[6:12]), "E1")
    mirror.put_football(2024, football(2024)[:PLAYED])
    mirror.put_csv("fixtures.csv", football(2024)[PLAYED : PLAYED + 3])
    with Site(mirror.root) as site:
        with pytest.MonkeyPatch.context() as patch:
            read = odds.columns
            patch.setattr(
                odds,
                "columns",
                lambda sheet: {
                    name: column
                    for name, column in read(sheet).items()
                    if "2_5" not in name and "handicap" not in name
                },
            )
            for module, name in (football_data, "BY_SEASON"), (football_data_fixtures, "MAIN"):
                patch.setattr(module, name, replace(getattr(module, name), revision=1))
            warehouse.refresh(site, *LOAD)
        assert priced(warehouse) == [(0, 30 + PLAYED), (0, 60), (0, 3)]
        yield warehouse, site


def require_upgraded(warehouse, before):
    assert priced(warehouse) == [(30 + PLAYED,) * 2, (60, 60), (3, 3)]
    summary = warehouse.value("select summary from versions where version = 2")
    assert f"{30 + PLAYED} matches with revised details" in summary and "corrected" not in summary
    for table in "matches", "fixtures", "forecasts":
        first = f"from {table}_at(1) order by all"
        assert warehouse.rows(first) == before.rows(first)


@pytest.fixture(scope="module")
def upgraded(outdated, new_warehouse):
    """After its first refresh with today's readers, and the requests that that made."""
    before, site = outdated
    warehouse = new_warehouse(like=before)
    site.requests.clear()
    warehouse.refresh(site)
    return warehouse, [*site.requests]


def test_nothing_is_downloaded_again_and_the_result_is_a_fresh_loads(
    outdated, upgraded, new_warehouse
):
    (before, site), (warehouse, requests), fresh = outdated, upgraded, new_warehouse()
    assert {request.status for request in requests} == {304, 404}
    assert not any(request.path.endswith(("2324/E0.csv", "2223/E0.csv")) for request in requests)
    require_upgraded(warehouse, before)
    fresh.refresh(site, *LOAD)
    assert warehouse.content() == fresh.content()


def test_the_raw_copies_serve_while_the_source_is_down(outdated, new_warehouse):
    before, site = outdated
    warehouse = new_warehouse(like=before)
    site.requests.clear()
    site.faults[".csv"] = [answer(403)] * 9
    warehouse.refresh(site, status=1)
    site.faults.clear()
    assert {request.status for request in site.requests} == {403}
    require_upgraded(warehouse, before)
    assert "Nothing new" in warehouse.refresh(site).stdout


def test_a_rollback_to_before_the_upgrade_holds_no_file_that_it_had_read(
    outdated, upgraded, new_warehouse
):
    before, site = outdated
    warehouse = new_warehouse(like=upgraded[0])
    warehouse.run("rollback", 1)
    assert "rollback" not in warehouse.refresh(site).stderr
    assert priced(warehouse) == priced(upgraded[0]) != priced(before)
