"""The steady model as it is published, and the ways of asking for a ranking."""

import pytest

from tests.made_up import PLAYED, Mirror, afl, day_of, football
from trueladder.engine import registry
from trueladder.models import ladder

STEADY = "select * exclude (version) from rankings where model = 'steady' and season = ?"


def strengths(rows):
    return {row["team"]: row["strength"] for row in rows}


@pytest.mark.parametrize(("code", "mle"), [("E0", "davidson"), ("AFL", "bradley-terry")])
def test_it_is_the_default_with_the_estimate_beside_it_and_ends_as_that(published, code, mle):
    shown, estimate = published.json("rank", code), published.json("rank", code, "--model", mle)
    assert {row["model"] for row in shown} == {"steady"}
    assert {row["team"]: row["mle_strength"] for row in shown} == {
        row["team"]: row["strength"] if row["estimator"] == "mle" else None for row in estimate
    }
    table = published.json("sql", f"from current_rankings where competition = '{code}'")
    assert [{name: row[name] for name in table[0]} for row in shown] == table
    ended = [published.json("rank", code, "--season", 2023, "--model", m) for m in ("steady", mle)]
    assert strengths(ended[0]) == pytest.approx(strengths(ended[1]), abs=1e-9)
    assert ended[0][0]["estimator"] == "mle"


def test_fit_gives_the_published_steady_strengths(published):
    fitted = published.json("fit", "E0", "--steady")["teams"]
    assert strengths(fitted) == pytest.approx(strengths(published.json("rank", "E0")), abs=1e-7)


def test_a_correction_to_last_season_reaches_this_one(loaded, mirror, new_warehouse):
    before, rows = loaded.rows(STEADY, 2024), football(2023)
    rows[0] |= {"FTHG": 9, "FTAG": 0, "FTR": "H"}
    mirror.put_football(2023, rows)
    loaded.refresh(mirror, "--recheck")
    fresh = new_warehouse()
    fresh.refresh(mirror)
    assert loaded.rows(STEADY, 2024) != before
    assert loaded.content() == fresh.content()


def test_seasons_that_were_not_asked_for_still_inform_it(published, warehouse, mirror):
    warehouse.refresh(mirror, "E0", "AFL", "--seasons", "2024")
    query = STEADY + " order by all"
    assert warehouse.rows(query, 2024) == published.rows(query, 2024)


def test_a_new_season_ends_one_that_was_left_unfinished(loaded, mirror):
    last = "select last(estimator order by round) from fits where model = 'steady'"
    last += " and competition = 'E0' and season = 2024"
    assert loaded.value(last) == "penalised"
    mirror.put_football(2025, football(2025)[:3])
    loaded.refresh(mirror)
    assert loaded.value(last) == loaded.value(last.replace("steady", "davidson")) == "mle"
    assert "nothing left to play" in loaded.run("simulate", "E0", "--season", 2024).stderr


def test_an_imported_home_and_away_season_ends_as_the_estimate(warehouse, mirror):
    warehouse.run("import", mirror.football_file(2023), "--competition", "mine")
    shown = warehouse.json("rank", "mine")
    assert [row["strength"] for row in shown] == pytest.approx([r["mle_strength"] for r in shown])


@pytest.fixture(scope="module")
def a_match_a_day(new_warehouse, tmp_path_factory):
    """A league as it is now, as it was on an evening within a round, and that evening's date."""
    rows, mirror = football(2024)[:PLAYED], Mirror(tmp_path_factory.mktemp("mirror"))
    mirror.with_usual_leagues()
    for number, row in enumerate(rows):
        row["Date"] = f"{1 + number:02}/09/2024"
    now, then = new_warehouse(), new_warehouse()
    for warehouse, known in (now, rows), (then, rows[:14]):
        mirror.put_football(2024, known)
        warehouse.refresh(mirror, "E0")
    return now, then, day_of(rows[13])


def test_move_is_since_the_round_before_however_recent(a_match_a_day):
    warehouse, *_ = a_match_a_day
    before = {row["team"]: row["rank"] for row in warehouse.json("rank", "E0", "--round", 5)}
    assert {row["team"]: row["previous_rank"] for row in warehouse.json("rank", "E0")} == before
    assert "the round before, which ended on 2024-09-15" in warehouse.run("rank", "E0").output


@pytest.mark.parametrize("model", ["steady", "davidson", "market"])
def test_a_date_within_a_round_gives_what_that_evening_would_have(a_match_a_day, model):
    now, then, evening = a_match_a_day
    asked = now.json("rank", "E0", "--date", evening, "--model", model)
    assert sum(row["played"] for row in asked) == 28
    assert asked == then.json("rank", "E0", "--model", model)


def test_only_its_own_clubs_are_at_home_in_gather_round(warehouse, mirror):
    for year in 2022, 2023:
        games = afl(year)
        for game in games[:3]:
            game["venue"] = "Adelaide Oval"
        mirror.put_afl(year, games)
    warehouse.refresh(mirror, "AFL")
    neutral = warehouse.rows("select season, home_team from matches where neutral order by all")
    hosts = sorted(game["hteam"] for game in games[:3] if game["hteam"] != "Adelaide")
    assert neutral == [(2023, host) for host in hosts]


def test_a_ladder_that_does_not_balance_is_not_published(loaded, mirror, monkeypatch):
    def miscounted(matches, rules, right=ladder.standings):
        table = right(matches, rules)
        return table | {"scored": table["scored"] + 1}

    before = loaded.content()
    monkeypatch.setattr(ladder, "standings", miscounted)
    mirror.put_football(2024, football(2024)[: PLAYED + 3])
    assert "scored_balances_conceded" in loaded.refresh(mirror, status=1).output
    assert loaded.content() == before


def test_strengths_that_do_not_balance_are_not_published(loaded, mirror, monkeypatch):
    def lopsided(season):
        tables = registry.RANKERS[0].fit(season)
        tables["rankings"]["strength"] += 10
        return tables

    monkeypatch.setattr(registry, "RANKERS", [*registry.RANKERS, registry.Ranker("x", 1, lopsided)])
    assert "strengths_sum_to_zero" in loaded.refresh(mirror, status=1).output
    assert loaded.version == 1
