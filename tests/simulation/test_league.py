from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from tests.ladder.seasons import matches_of, real_season
from tests.shared_data import needs_shared
from tests.simulation.match_models import fixtures_of, ordered_logit, simulated
from trueladder.engine.league_rules import SHIPPED
from trueladder.models.ladder import (
    Format,
    Group,
    Rules,
    fixtures_at_split,
    remaining_fixtures,
    standings,
)
from trueladder.models.matches import Points
from trueladder.models.simulation.play import SeasonBatch, Stage

SEASONS = 20_000
SAMPLING_ERROR = 4 * 0.5 / np.sqrt(SEASONS)  # four standard errors of a chance, at the most
NOTHING = matches_of([])


def rest_of_season(played, rules, model, seed=0, seasons=SEASONS):
    fixtures = fixtures_of(*remaining_fixtures(played, rules))
    return simulated(played, fixtures, rules, model, seed, seasons)


def test_the_odds_agree_with_weighing_every_possible_end_to_the_season():
    rules = Rules(4, Points(3, 1), ("h2h_points", "wins"), "met", Format(meetings=1))
    played = [(0, 1, 1, 0), (2, 3, 0, 0)]
    home, away = remaining_fixtures(matches_of(played), rules)
    model = ordered_logit([-0.5, 0.6, 0.0, 0.2])
    p_home, p_draw, _ = model.outcomes(model.mean[home] - model.mean[away], home, away, np.False_)
    chances, scores = np.c_[p_home, p_draw, 1 - p_home - p_draw], np.array([(1, 0), (0, 0), (0, 1)])
    positions, points = np.zeros((4, 4)), np.zeros(4)
    for ending in map(list, product(range(3), repeat=4)):
        season = np.array([*played, *np.c_[home, away, scores[ending]]])
        chance = chances[range(4), ending].prod() / 24
        for numbers in map(np.array, permutations(range(4))):  # a dead heat goes to the lowest
            renumbered = np.c_[numbers[season[:, :2]], season[:, 2:]]
            table = standings(matches_of(list(renumbered), [1] * 6), rules)
            teams = np.argsort(numbers)[table["team"]]
            positions[teams, table["position"] - 1] += chance
            points[teams] += chance * table["points"]

    odds = rest_of_season(matches_of(played), rules, model)
    np.testing.assert_allclose(odds.positions, positions, atol=SAMPLING_ERROR)
    np.testing.assert_allclose(odds.teams["expected_points"], points, atol=0.06)


def test_a_crowd_of_teams_is_added_up_in_the_same_way(monkeypatch):
    rules = Rules(4, Points(3, 1), ("difference",), format=Format(meetings=2))
    asked = matches_of([(0, 1, 1, 0), (2, 3, 0, 0)]), rules, ordered_logit([-0.5, 0.6, 0.0, 0.2])
    usual = rest_of_season(*asked)
    for module in "league", "play":
        monkeypatch.setattr(f"trueladder.models.simulation.{module}.MOST_TEAMS_DENSE", 0)
    np.testing.assert_array_equal(rest_of_season(*asked).positions, usual.positions)


def test_scores_follow_the_chances_and_the_expected_margin():
    model = ordered_logit([1.0, 0.0])
    results = Stage(model, np.tile(model.mean, (SEASONS, 1)), np.random.default_rng(0)).play(
        fixtures_of([0], [1])
    )
    margin = results.home_score - results.away_score
    p_home, p_draw, expected = model.outcomes(1.0, 0, 1, np.False_)
    assert (margin > 0).mean() == pytest.approx(p_home, abs=SAMPLING_ERROR)
    assert (margin == 0).mean() == pytest.approx(p_draw, abs=SAMPLING_ERROR)
    assert (margin.mean(), margin.std()) == pytest.approx((expected, 1.6), abs=0.06)
    assert (results.home_score + results.away_score).mean() == pytest.approx(4, abs=0.12)


def test_strengths_are_drawn_from_their_uncertainty_and_drift_like_a_random_walk():
    covariance = np.array([[1.0, -1.0], [-1.0, 1.0]])  # singular, as for sum-zero strengths
    model = replace(ordered_logit([2.0, -2.0], drift=0.1), covariance=covariance)
    seasons = SeasonBatch(model, 100_000, np.random.default_rng(0))
    average, end = seasons.drift(30), seasons.drift(0)
    np.testing.assert_allclose(average.mean(axis=0), [2, -2], atol=0.02)
    np.testing.assert_allclose(np.cov(average.T), covariance + np.eye(2) * 3 / 3, atol=0.04)
    np.testing.assert_allclose(np.cov(end.T), covariance + np.eye(2) * 3, atol=0.08)
    assert np.cov(average[:, 0], end[:, 0])[0, 1] == pytest.approx(1 + 3 / 2, abs=0.05)


def test_a_ground_can_add_to_home_advantage():
    rules, model = Rules(2, Points(3, 1), ()), ordered_logit([0, 0])
    fixtures = replace(fixtures_of([1], [0]), venue_edge=np.array([50.0]))
    odds = simulated(NOTHING, fixtures, rules, model, seed=0, seasons=100)
    assert odds.teams["expected_points"].tolist() == [0, 3]


def test_a_seed_repeats_and_the_chances_add_up_to_the_places_at_stake():
    rules = SHIPPED.rules("D1", 2025, [f"Club {number}" for number in range(18)])
    model = ordered_logit(np.linspace(1, -1, 18), sd=0.3, drift=0.002)
    odds, again, other = (rest_of_season(NOTHING, rules, model, seed, 1000) for seed in (1, 1, 2))
    np.testing.assert_equal(odds.teams, again.teams)
    assert (odds.positions != other.positions).any()
    np.testing.assert_allclose([odds.positions.sum(axis=0), odds.positions.sum(axis=1)], 1)
    places = {"p_title": 1, "p_top_four": 4, "p_relegation": 2, "p_relegation_play_off": 1}
    assert {name: odds.teams[name].sum() for name in places} == pytest.approx(places)
    np.testing.assert_allclose(odds.teams["p_relegation_play_off"], odds.positions[:, 15])
    assert not {"p_finals", "p_flag", "p_promotion"} & odds.teams.keys()


def test_the_matches_after_a_split_follow_from_the_simulated_table():
    format_ = Format(4, 2, 6, (Group(2, 2, "up"), Group(2, 2)))
    certain = ordered_logit([0, 300, 100, 200])  # 0, 18, 6 and 12 points at the split
    odds = rest_of_season(NOTHING, Rules(4, Points(3, 1), (), format=format_), certain, seasons=50)
    assert odds.teams["expected_points"].tolist() == [0, 9 + 6, 6 + 6, 6]
    assert odds.teams["expected_position"].tolist() == [4, 1, 3, 2]


@needs_shared
@pytest.mark.parametrize("round_", [33, 35])
def test_no_club_leaves_its_half_once_the_regular_season_is_over(round_):
    teams, matches, rules = real_season("SC0", 2023)
    played = matches.take(np.argsort(matches.date, kind="stable")[: 6 * round_])
    odds = rest_of_season(played, rules, ordered_logit(np.zeros(12)), seasons=500)
    top_half = {"Celtic", "Rangers", "Hearts", "Kilmarnock", "St Mirren", "Dundee"}
    np.testing.assert_allclose(odds.positions[:, :6].sum(axis=1), [t in top_half for t in teams])
    assert 0 < odds.teams["p_title"][teams.index("Rangers")] < 1


@needs_shared
@pytest.mark.parametrize("key", [("E0", 2023), ("SP1", 2006), ("B1", 2024), ("SC0", 2019)])
def test_a_season_that_is_over_ends_as_it_did(key):
    teams, matches, rules = real_season(*key)
    odds = rest_of_season(matches, rules, ordered_logit(np.zeros(len(teams)), sd=1), seasons=10)
    last = {name: column[-len(teams) :] for name, column in standings(matches, rules).items()}
    assert odds.teams["expected_position"][last["team"]].tolist() == last["position"].tolist()
    assert odds.teams["expected_points"][last["team"]].tolist() == last["points"].tolist()


@needs_shared
def test_a_past_round_knows_only_the_deductions_made_by_then():
    teams, matches, rules = real_season("E0", 2023)
    played = matches.take(matches.date < np.datetime64("2024-01-10"))
    odds = simulated(played, fixtures_of(), rules, ordered_logit(np.zeros(20)), seed=0, seasons=1)
    assert odds.teams["expected_points"][teams.index("Everton")] == 26 - 10


@needs_shared
def test_between_the_regular_season_and_the_split_the_groups_matches_are_known():
    _, matches, rules = real_season("B1", 2024)
    in_order = np.argsort(matches.date, kind="stable")
    regular, later = matches.take(in_order[:240]), matches.take(in_order[240:312])
    assert fixtures_at_split(matches.take(in_order[:239]), rules) is None
    fixtures = fixtures_of(*fixtures_at_split(regular, rules))
    assert sorted(fixtures.home * 16 + fixtures.away) == sorted(later.home * 16 + later.away)
    model = ordered_logit(np.linspace(1, -1, 16))
    known = simulated(regular, fixtures, rules, model, 0, 5000, at_split=True)
    by_place = rest_of_season(regular, rules, model, seasons=5000)
    np.testing.assert_allclose(known.positions, by_place.positions, atol=0.04)
