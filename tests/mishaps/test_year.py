"""Simulated years with nobody watching. `bin/year-test` runs many."""

from collections import Counter
from datetime import datetime

import pytest

from tests import engine_only, thrift
from tests.made_up import Mirror
from tests.mishaps.year import KINDS, LAST, OLD, WEEKS, Year
from tests.site import Site
from trueladder.engine.league_rules import Rulebook
from trueladder.engine.steps import plan
from trueladder.warehouse.home import Home

MAY_LOSE_ITS_MATCH = ("withdrawn", "blanked", "misdated", "late")


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("years")))


@pytest.fixture(scope="module")
def counts():
    yield (counted := Counter())
    print("", *(f"{count:6} {name}" for name, count in sorted(counted.items())), sep="\n")


@pytest.fixture
def mirror(tmp_path):
    return Mirror(tmp_path / "mirror")


@pytest.fixture
def refresh(monkeypatch):
    shape = Rulebook.shape
    monkeypatch.setattr(Rulebook, "shape", lambda *season: shape(*season) | {"clubs": 6})

    def on(day, warehouse, site):
        class Clock(datetime):
            @classmethod
            def now(cls, zone=None):
                return datetime(day.year, day.month, day.day, tzinfo=zone)

        monkeypatch.setattr("trueladder.engine.steps.run.datetime", Clock)
        return engine_only.run(
            plan.refresh(Home(warehouse.root), list(KINDS), f"{OLD}..", str(site))
        )

    with thrift.few_simulations():
        yield on


def check_results(warehouse, year, league, week):
    """Each true result is there once, unless a mishap hides it."""
    published = warehouse.rows(
        "select season, home_team, away_team, home_score, away_score from matches where competition = ?",
        league,
    )
    names = {(season, name) for season, *sides, _, _ in published for name in sides}
    assert not any((season, f"{name} FC") in names for season, name in names), "a club is split"
    scores = {
        (season, (home.removesuffix(" FC"), away.removesuffix(" FC"))): tuple(score)
        for season, home, away, *score in published
    }
    assert len(scores) == len(published), "a match is counted twice"
    # While Squiggle refuses, what it last said may stand.
    is_refusing = any(mishap.kind == "refused" for mishap in year.current(league, week))
    faults = {
        mishap.match: mishap.kind
        for mishap in year.mishaps
        if mishap.league == league
        and (week in mishap.weeks or is_refusing or mishap.kind == "moved")
    }
    for match in year.true_results(league, week):
        score, fault = scores.pop((match.season, match.teams), None), faults.get(match)
        if fault == "moved":
            assert score == (1, 9), match
        elif fault != "odd score" and not (score is None and fault in MAY_LOSE_ITS_MATCH):
            assert score == match.score, match
    assert scores == {}


def test_a_year_needs_nobody(seed, new_warehouse, mirror, refresh, counts):
    year, watched, fresh = Year(seed), new_warehouse(), new_warehouse()
    fresh.write("corrections.csv", year.corrections(LAST))
    with Site(mirror.root) as site:
        for week in range(len(WEEKS)):
            year.post(week, mirror, site)
            watched.write("corrections.csv", year.corrections(week))
            failures = refresh(year.today(week), watched, site).failures
            for league in KINDS:
                kinds = {mishap.kind for mishap in year.current(league, week)}
                if "cut short" in kinds:  # it may lack only what was never stored
                    counts["files refused as cut short"] += league in failures
                elif league not in failures:
                    check_results(watched, year, league, week)
                else:  # a missing result can hide whose place a new name takes
                    assert "respelt" in kinds and kinds.intersection(MAY_LOSE_ITS_MATCH), failures
                    assert "aliases.csv" in failures[league]
                    counts["weeks held for a name"] += 1
            counts["refreshes"] += 1
        assert failures == {}, "a league stays stopped"
        assert refresh(year.today(LAST), fresh, site).failures == {}
    assert watched.content() == fresh.content()
    counts["years"] += 1
    for mishap in year.mishaps:
        counts[f"mishaps {'left' if LAST in mishap.weeks else 'mended'}"] += 1
        counts[f"mishaps: {mishap.kind}"] += 1
