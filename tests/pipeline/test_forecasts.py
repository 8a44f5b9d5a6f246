"""The forecast tables, as refreshes keep them."""

import shutil

import pytest

from tests import thrift
from tests.made_up import CLUBS, PLAYED, Mirror, afl, football
from trueladder.engine import score_chances

FORECAST = "select * exclude (version) from forecasts"


def further_on(mirror, rounds):
    mirror.put_football(2024, football(2024)[: PLAYED + 3 * rounds])
    mirror.put_afl(2024, afl(2024, PLAYED + 3 * rounds))
    return mirror


@pytest.fixture(scope="module")
def two_rounds_on(new_warehouse, tmp_path_factory):
    """The content of a fresh load."""
    warehouse, mirror = new_warehouse(), Mirror(tmp_path_factory.mktemp("mirror"))
    warehouse.refresh(further_on(mirror.with_usual_leagues(), 2))
    return warehouse.content()


def test_every_match_and_fixture_has_proper_chances_by_each_model(published):
    assert published.rows("""
        select competition, model, count(*), bool_and(p_home + p_draw + p_away = 1),
            min(least(p_home, p_draw, p_away)) > 0
        from forecasts semi join (select match_id from matches union select match_id from fixtures)
            using (match_id)
        group by all order by all
    """) == [
        ("AFL", "form", 60, True, True),
        ("E0", "form", 30 + PLAYED, True, True),
        ("E0", "market", 30 + PLAYED, True, True),
    ]


def test_the_view_of_scorelines_is_each_football_forecasts_grid(published):
    rows = published.json("sql", "from forecasts where competition = 'E0'")
    grids = {(row["match_id"], row["model"]): score_chances.scorelines(row) for row in rows}
    cells = published.rows("from score_forecasts")
    assert len(cells) == 121 * len(grids) == 121 * 2 * (30 + PLAYED)
    assert max(abs(grids[match, model][h, a] / p - 1) for match, model, h, a, p in cells) < 1e-12
    assert published.rows("""
        select competition, max(abs(expected_home_score - expected_away_score - expected_margin)) < 1e-4,
            count(p_over_2_5) > 0, count(total_sd) > 0
        from forecasts group by all order by all
    """) == [("AFL", True, False, True), ("E0", True, True, False)]


def test_form_is_ranked_after_the_same_rounds_as_the_fits(published):
    rounds = "select competition, season, round, as_of, team from rankings where model = '{}' order by all"
    assert published.rows(rounds.format("form")) == published.rows(rounds.format("steady"))
    assert published.rows("""
        select bool_and(rank = by_strength), max(abs(total)) < 1e-9, list(distinct estimator)
        from (
            select *, rank() over (fit order by strength desc) as by_strength,
                sum(strength) over fit as total
            from rankings where model in ('form', 'market')
            window fit as (partition by competition, season, model, round)
        )
    """) == [(True, True, ["filtered"])]
    assert [row["rank"] for row in published.json("rank", "E0", "--model", "market")] == [
        *range(1, 7)
    ]
    assert len(published.json("team", "AFL", "Geelong", "--model", "form")) == 6


def test_a_new_round_adds_rows_and_equals_a_fresh_load_whatever_the_cache_holds(
    loaded, mirror, two_rounds_on
):
    loaded.refresh(further_on(mirror, 1))
    assert loaded.rows(
        "select competition, model, count(*) from forecasts where version = 2 group by all order by all"
    ) == [("AFL", "form", 9), ("E0", "form", 3), ("E0", "market", 3)]
    loaded.run("rollback", 1)
    spoilt, _ = sorted((loaded.root / "cache").glob("form-*"))
    spoilt.write_bytes(spoilt.read_bytes()[:-100])
    loaded.refresh(further_on(mirror, 2))
    assert loaded.content() == two_rounds_on
    shutil.rmtree(loaded.root / "cache")
    assert "Nothing new" in loaded.refresh(mirror).stdout


def test_no_forecast_sees_its_own_match_or_anything_later(loaded, mirror):
    rows, games = football(2024)[:PLAYED], afl(2024, PLAYED)
    known = f"""{FORECAST} where date <= if(competition = 'E0', date '2024-09-02', date '2024-04-22')
        order by match_id, model"""
    before, later = loaded.rows(known), loaded.rows(f"{FORECAST} order by match_id, model")
    for row in rows[9:]:  # from round 4, on the days above
        row |= {"FTHG": row["FTAG"] + 4, "HS": 30, "AvgH": 1.2, "AvgD": 7, "AvgA": 15}
        row |= {"AvgCH": 1.2, "AvgCD": 7, "AvgCA": 15}
    mirror.put_football(2024, rows)
    for game in games[9:PLAYED]:
        game |= {"hscore": game["hscore"] + 60, "hgoals": game["hgoals"] + 10}
    mirror.put_afl(2024, games)
    loaded.refresh(mirror)
    assert len(before) == 3 * (30 + 12) and loaded.rows(known) == before
    assert loaded.rows(f"{FORECAST} order by match_id, model") != later

    # Round 4 goes back to being fixtures, and football's later rounds vanish.
    mirror.put_football(2024, rows[:9])
    listed = ("Div", "Date", "HomeTeam", "AwayTeam")
    mirror.put_csv("fixtures.csv", [{name: row[name] for name in listed} for row in rows[9:12]])
    mirror.put_afl(2024, afl(2024, 9))
    loaded.refresh(mirror, "--allow-removals")
    assert loaded.value("select max(round) from matches where season = 2024") == 3
    assert loaded.rows(known) == before


def test_a_correction_to_an_old_season_reaches_later_ones_and_odds_reach_only_market(
    loaded, mirror, warehouse
):
    old = football(2023)
    old[5] |= {"AvgCH": 1.2, "AvgCD": 7, "AvgCA": 15}
    mirror.put_football(2023, old)
    loaded.refresh(mirror, "--recheck")
    assert loaded.rows("""
        select model, season from forecasts where version = 2
        union select model, season from rankings where version = 2 order by all
    """) == [("market", 2023), ("market", 2024)]
    warehouse.refresh(mirror)
    assert loaded.content() == warehouse.content()


def test_season_odds_go_when_the_season_ends_and_start_before_the_next(loaded, mirror):
    mirror.put_football(2024, football(2024))
    mirror.put_afl(2025, afl(2025, played=0))
    loaded.refresh(mirror)
    assert loaded.rows("select distinct competition, season, round from season_odds") == [
        ("AFL", 2025, 0)
    ]
    assert "nothing left to play" in loaded.run("simulate", "E0").stderr


@thrift.with_report()
def test_a_failed_forecast_is_taken_down_and_tried_again_while_the_results_publish(
    loaded, two_rounds_on, mirror, monkeypatch
):
    from trueladder.engine.pool import Pool

    walk = Pool.walk
    further_on(mirror, 2)
    with monkeypatch.context() as patched:
        patched.setattr(
            Pool, "walk", lambda self, *rest: walk(self, *rest) if self.name == "England" else 1 / 0
        )
        said = loaded.refresh(mirror, status=1).stderr
    assert "AFL not forecast" in said and "report" not in said.partition("Writing the report")[2]
    assert loaded.rows("select distinct round from current_rankings") == [(8,)]
    assert loaded.rows("select distinct competition from season_odds") == [("E0",)]
    for table in "forecasts", "rankings", "fits":
        left = f"select distinct season from {table} where competition = 'AFL' and model = 'form'"
        assert loaded.rows(left) == [(2023,)]
    assert "no forecasts" in loaded.json("status", status=1)[0]["detail"]
    assert "have no forecasts" in loaded.run("predict", "AFL").stderr
    loaded.refresh(mirror)
    assert loaded.content() == two_rounds_on


def test_an_import_is_forecast_only_while_every_match_has_a_date(warehouse, tmp_path):
    path = tmp_path / "pub.csv"
    results = [f"{CLUBS[n % 4]},{CLUBS[(n + 1) % 4]},{n % 3},1" for n in range(8)]
    dated = [f"2024-03-{day:02},{line}" for day, line in enumerate(results, start=1)]
    path.write_text("\n".join(["date,home,away,home_score,away_score", *dated]))
    warehouse.run("import", path, "--competition", "pub")
    assert warehouse.json("predict", "pub", CLUBS[0], CLUBS[2])[0]["model"] == "form"
    assert "cannot be known" in warehouse.run("simulate", "pub", status=1).stderr
    path.write_text("\n".join(["home,away,home_score,away_score", *results]))
    warehouse.run("import", path, "--competition", "undated")
    for command in "predict", "simulate", "backtest":
        assert "a date for every match" in warehouse.run(command, "undated", status=1).stderr
