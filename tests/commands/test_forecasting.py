"""predict, simulate and backtest."""

import math

import pytest

from tests.made_up import CLUBS, PLAYED, afl, football
from tests.shared_data import needs_shared

CHANCES = ("p_home", "p_draw", "p_away")


def test_predict_prints_the_published_fixtures_with_fair_odds(published):
    rows = published.json("predict", "afl", "E0")
    assert {(row["match_id"], row["p_home"]) for row in rows} == set(
        published.rows("select match_id, p_home from forecasts semi join fixtures using (match_id)")
    )
    assert len(rows) == 30 - PLAYED
    assert all(row["fair_away_odds"] * row["p_away"] == pytest.approx(1) for row in rows)
    said = published.run("predict", "AFL", "E0")
    assert "the 9 later fixtures" in said.stdout and "predict E0 HOME AWAY" in said.stderr
    first = rows[0]
    assert published.json("predict", "AFL", first["home_team"], first["away_team"]) == [first]


def test_a_pair_on_neutral_ground_is_the_same_either_way_round(published):
    def ask(*arguments):
        (row,) = published.json("predict", "E0", *arguments)
        return row

    one, other = ask(*CLUBS[:2], "--neutral"), ask(*CLUBS[1::-1], "--neutral")
    assert one["p_home"] == pytest.approx(other["p_away"], abs=1e-6)
    assert sum(one[name] for name in CHANCES) == 1 and one["model"] == "market"
    assert ask(CLUBS[0].upper(), CLUBS[1])["p_home"] > one["p_home"] + 0.02
    strength = {
        row["team"]: row["strength"] for row in published.json("rank", "E0", "--model", "form")
    }
    assert ask(*CLUBS[:2], "--neutral", "--model", "form")["expected_margin"] == pytest.approx(
        strength[CLUBS[0]] - strength[CLUBS[1]], abs=1e-6
    )


@needs_shared
def test_an_afl_pair_meets_at_the_hosts_usual_ground(real):
    (row,) = real.json("predict", "AFL", "West Coast", "Fitzroy")
    assert row["venue"] is None  # a club of long ago has only a strength
    (home,) = real.json("predict", "AFL", "Fremantle", "Brisbane Lions")
    (neutral,) = real.json("predict", "AFL", "Fremantle", "Brisbane Lions", "--neutral")
    assert home["venue"] == "Perth Stadium"
    (after_the_season,) = real.json("predict", "E0", "Arsenal", "Chelsea")
    assert after_the_season["season"] == real.value(
        "select max(season) + 1 from matches where competition = 'E0'"
    )
    assert 5 < home["expected_margin"] - neutral["expected_margin"] < 25


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("predict", "E0", "Alder Vail", "Dunmere"), 2, "Did you mean Alder Vale"),
        (("predict", "E0", "Dunmere", "dunmere"), 2, "two different teams"),
        (("predict", "E0", "--neutral"), 2, "needs two teams"),
        (("predict", "AFL", "--model", "market"), 2, "AFL is forecast by form."),
        (("simulate", "E0", "--season", "2010"), 1, "not loaded"),
        (("simulate", "E0", "--round", "7"), 1, "Its latest is 6"),
        (("simulate", "AFL", "--season", "2023", "--round", "0"), 1, "Nothing is known"),
        (("backtest", "E0", "--seasons", "2010"), 1, "no matches in 2010"),
    ],
)
def test_mistakes_are_named(published, arguments, status, cause):
    assert cause in published.run(*arguments, status=status).stderr


def test_simulate_agrees_with_the_published_odds_until_the_seed_changes(published):
    rows = published.json("simulate", "AFL", "E0", "--season", 2024)
    stored = published.json(
        "sql", "select * exclude (version) from season_odds order by competition, expected_position"
    )
    assert rows == stored and len(rows) == 12
    assert published.json("simulate", "AFL", "E0", "--seed", 1) != rows
    by_position = published.json("simulate", "E0", "--positions")
    assert {(row["team"], row["position"], row["probability"]) for row in by_position} == set(
        published.rows(
            "select team, position, probability from position_odds where competition = 'E0'"
        )
    )
    assert sum(row["probability"] for row in by_position) == pytest.approx(6)


def test_simulate_from_an_earlier_round_says_what_was_published_then(published, warehouse, mirror):
    mirror.put_football(2024, football(2024))
    mirror.put_afl(2024, afl(2024, 27))
    warehouse.refresh(mirror)
    then = published.json("simulate", "AFL", "E0")
    assert warehouse.json("simulate", "AFL", "E0", "--round", 6) == then


@needs_shared
def test_real_seasons_are_simulated_under_their_rules(real):
    rows = real.json("simulate", "E0", "--season", "2015", "--round", 34, "--runs", 2000)
    odds = {row["team"]: row for row in rows}
    assert 0.6 < odds["Leicester"]["p_title"] < 1 and odds["Aston Villa"]["p_relegation"] == 1
    assert sum(row["p_relegation"] for row in rows) == pytest.approx(3)
    rows = real.json("simulate", "AFL", "--season", "2023", "--round", 12, "--runs", 2000)
    totals = [sum(row[name] for row in rows) for name in ("p_finals", "p_flag", "expected_points")]
    assert totals == pytest.approx([8, 1, 4 * 207], abs=0.01)
    ended = real.json("simulate", "AFL", "--season", "2023", "--runs", 10)
    assert [row["team"] for row in ended if row["p_flag"] == 1] == ["Collingwood"]


def test_backtest_agrees_with_sql_and_with_fits_cut_by_date(published):
    rows = published.json("backtest", "E0", "--seasons", "2024")
    scores = {row["model"]: row for row in rows if row["season"] is None}
    assert [row["matches"] for row in scores.values()] == [PLAYED] * 4
    ((log_loss, gap, spread),) = published.rows("""
        select avg(own), avg(own - theirs), stddev(own - theirs) / sqrt(count(*))
        from (
            select
                -ln(case result when 'H' then p_home when 'D' then p_draw else p_away end) as own,
                ln(case result when 'H' then h when 'D' then d else a end * (1/h + 1/d + 1/a)) as theirs
            from forecasts
            join (select *, home_closing_odds h, draw_closing_odds d, away_closing_odds a from matches)
                using (match_id, competition, season)
            where model = 'form' and competition = 'E0' and season = 2024
        )
    """)
    form = scores["form"]
    assert (form["log_loss"], form["log_loss_vs_bookmakers_high"]) == pytest.approx(
        (log_loss, gap + 1.959964 * spread)
    )
    losses = [math.log(3)] * 3  # the first round has no fit before it
    for home, away, result, eve in published.rows("""
        select home_team, away_team, result, date - 1 from matches
        where competition = 'E0' and season = 2024 and round > 1
    """):
        chances = published.json("compare", "E0", home, away, "--until", eve, "--model=steady")[0]
        losses.append(-math.log(chances[{"H": "p_win", "D": "p_draw", "A": "p_loss"}[result]]))
    assert scores["steady"]["log_loss"] == pytest.approx(sum(losses) / PLAYED)


@needs_shared
def test_on_real_seasons_the_models_lie_between_steady_and_the_bookmakers(real):
    rows = real.json("backtest", "E0", "AFL", "--seasons", "2017..2024")
    overall = {(row["competition"], row["model"]): row for row in rows if row["season"] is None}
    by_rps = sorted((row["rps"], model) for (code, model), row in overall.items() if code == "E0")
    assert [model for _, model in by_rps] == ["bookmakers", "market", "form", "steady"]
    afl = overall["AFL", "form"]
    assert (
        afl["matches"] == 1629 and afl["log_loss"] < 0.5981 and afl["log_loss_vs_steady_high"] < 0
    )
    bins = real.json("backtest", "E0", "--calibration")
    assert all(
        abs(row["predicted"] - row["observed"]) < 0.03
        for row in bins
        if row["model"] == "form" and row["forecasts"] > 2000
    )
    assert "±" in real.run("backtest", "E0", "AFL", "--seasons", "2023").stdout
