"""What-ifs, stakes and the odds by round, through the commands and the tables."""

import pytest

import trueladder
from tests.made_up import CLUBS, PLAYED, afl, day_of, football
from tests.shared_data import needs_shared
from trueladder.engine.season_odds import Simulator

NEXT = football(2024)[PLAYED]
PAIR = NEXT["HomeTeam"], NEXT["AwayTeam"]
LAST = football(2024)[PLAYED - 1]
BY_ROUND = "select * exclude (version) from season_odds_by_round"


def stored(warehouse, query, order="competition, round, expected_position"):
    return warehouse.json("sql", f"{query} order by {order}")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("--given", *PAIR, "W"), 2, "'W' is not a result"),
        (("--given", PAIR[0], PAIR[0], "H"), 2, "two different teams"),
        (("--given", PAIR[0], "Nobody", "H"), 2, "no team 'Nobody'"),
        (("--given", LAST["HomeTeam"], LAST["AwayTeam"], "H"), 2, f"on {day_of(LAST)}"),
        (("--given", *PAIR[::-1], "H"), 2, "name the home team first"),
        (("--given", *PAIR, "H", "--given", *PAIR, "d"), 2, "cannot end both ways"),
        (("--given", *PAIR, "H") * 2, 2, "more often than"),
        (("AFL", "--given", *PAIR, "H"), 2, "one competition"),
        (("--by-round", "--given", *PAIR, "H"), 2, "cannot be used with --given"),
        (("--round", 5, "--date", "2024-09-01"), 2, "not both"),
        (("--date", "2001-01-01"), 1, "had begun by"),
    ],
)
def test_mistakes_are_named(published, arguments, status, cause):
    assert cause in published.run("simulate", "E0", *arguments, status=status).stderr


def test_python_takes_given_results_as_tuples(published):
    ladder = trueladder.Warehouse(published.root)
    odds = ladder.simulate("E0", given=[(*PAIR, "A")], runs=500)
    typed = published.json("simulate", "E0", "--given", *PAIR, "a", "--runs", 500)
    assert odds["p_title"].tolist() == [row["p_title"] for row in typed]
    with pytest.raises(trueladder.TrueladderError, match="three parts"):
        ladder.simulate("E0", given=(*PAIR, "A"))
    assert "home_if_win" in ladder.stakes("E0", season=2023)


def test_stakes_are_published_and_agree_with_the_odds_and_the_what_ifs(published):
    rows = published.json("stakes", "AFL", "E0", "--season", 2024)
    assert rows == stored(published, "select * exclude (version) from match_stakes", "1, rank")
    listed = published.rows("select match_id from fixtures where round = 7 and competition = 'AFL'")
    assert {(row["match_id"],) for row in rows[:3]} == set(listed)
    assert [row["match_id"] for row in rows[3:]] == [None] * 3  # E0 lists no fixtures
    assert rows[3]["importance"] >= rows[4]["importance"] >= rows[5]["importance"] > 0

    match = rows[3]
    team, name = match["away_team"], "p_" + match["away_stake"].replace(" ", "_")
    assert match["away_now"] == published.value(
        f"select {name} from season_odds where team = ?", team
    )
    for letter, column in zip("ADH", ("away_if_win", "away_if_draw", "away_if_loss"), strict=True):
        odds = published.json("simulate", "E0", "--given", match["home_team"], team, letter)
        [given] = [row[name] for row in odds if row["team"] == team]
        assert match[column] == pytest.approx(given, abs=0.025)
    assert "has no 'finals'" in published.run("stakes", "E0", "--stake", "finals", status=1).stderr


def test_the_odds_by_round_are_those_of_each_round_and_of_its_day(published):
    rows = stored(published, BY_ROUND)
    assert rows == published.json("simulate", "AFL", "E0", "--by-round", "--season", 2024)
    for round_, asked in (5, ("--round", 5)), (6, ()):
        odds = published.json("simulate", "AFL", "E0", *asked)
        assert odds == [row for row in rows if row["round"] == round_]
    odds = published.json("simulate", "E0", "--date", day_of(football(2024)[14]))
    assert odds == [row for row in rows if (row["competition"], row["round"]) == ("E0", 5)]
    assert "since round 5" in published.run("simulate", "E0", "--runs", 100).stdout


@pytest.mark.parametrize("format_", ["table", "csv"])
@pytest.mark.parametrize(
    "command", ["simulate", "simulate --by-round", "simulate --positions", "stakes"]
)
def test_a_default_answer_is_read_and_is_what_simulating_gives(
    published, command, format_, monkeypatch
):
    words = *command.split(), "AFL", "E0", "--format", format_
    simulated = published.run(*words, "--season", 2024)
    monkeypatch.delattr(Simulator, "simulation")
    read = published.run(*words)
    assert (read.stdout, read.stderr) == (simulated.stdout, simulated.stderr)


def test_a_refresh_simulates_only_rounds_that_are_new_or_changed(
    loaded, mirror, warehouse, monkeypatch
):
    simulated, simulation = [], Simulator.simulation

    def noted(self, so_far, *rest):
        simulated.append((so_far.season.competition, so_far.round))
        return simulation(self, so_far, *rest)

    monkeypatch.setattr(Simulator, "simulation", noted)
    rows = football(2024)[: PLAYED + 3]
    rows[PLAYED - 1]["FTHG"] = int(rows[PLAYED - 1]["FTHG"]) + 5
    mirror.put_football(2024, rows)
    mirror.put_afl(2024, afl(2024, PLAYED + 3))
    loaded.refresh(mirror)
    assert sorted(simulated) == [("AFL", 7), ("E0", 6), ("E0", 7)]
    changed = "select distinct competition, round from season_odds_by_round where version = 2"
    assert sorted(loaded.rows(changed)) == sorted(simulated)
    warehouse.refresh(mirror)
    assert loaded.content() == warehouse.content()


def test_a_second_division_shows_promotion_by_the_rules_that_a_user_gives(warehouse, mirror):
    mirror.put_football(2024, football(2024, "D2", CLUBS)[:PLAYED], "D2")
    (warehouse.root / "rules").mkdir(parents=True)
    warehouse.write("rules/places.csv", "competitions,title,relegated\nD2,first,1\n")
    warehouse.write("rules/play_offs.csv", "competitions,tie,home,away,ground\nD2,F,3,4,both\n")
    warehouse.refresh(mirror, "D2", "--seasons", 2024)
    totals = "select sum(p_promotion), sum(p_play_offs), sum(p_top_four) from season_odds"
    assert warehouse.rows(totals) == [pytest.approx((3, 2, 4), abs=0.001)]
    shown = warehouse.run("simulate", "D2", "--runs", 100).stdout
    assert "Promotion" in shown and "Play-offs" in shown and "Top four" not in shown


def test_an_earlier_round_of_an_import_has_all_that_its_format_left(warehouse, mirror):
    (warehouse.root / "rules").mkdir(parents=True)
    warehouse.write("rules/formats.csv", "competitions,meetings\n*,2\n")
    warehouse.run("import", mirror.football_file(2024), "--competition", "mine")
    totals = warehouse.rows("select sum(expected_points) from season_odds_by_round group by round")
    assert totals == [(pytest.approx(30, abs=0.01),)] * 6  # a match is worth one point
    firsts = warehouse.rows("select p_first, p_positions[1], p_title from season_odds")
    assert all(first == pytest.approx(place) and title is None for first, place, title in firsts)
    assert "Top spot" in warehouse.run("simulate", "mine", "--runs", 100).stdout
    assert warehouse.value("select count(*) from match_stakes where home_stake = 'top spot'")


@needs_shared
def test_real_finals_can_be_given_and_have_the_flag_at_stake(real):
    start = "AFL", "--season", 2023, "--round", 24, "--runs", 1000
    finals = {row["home_team"]: row for row in real.json("stakes", *start)}
    assert set(finals) == {"Collingwood", "Brisbane Lions", "Carlton", "St Kilda"}
    assert finals["Carlton"]["certain"] == "home_if_loss away_if_loss"
    odds = {
        r["team"]: r for r in real.json("simulate", *start, "--given", "Carlton", "Sydney", "A")
    }
    assert odds["Carlton"]["p_flag"] == 0 and "p_flag" in odds["Carlton"]["certain"]
    assert odds["Sydney"]["p_flag"] == finals["Carlton"]["away_if_win"] > 0
