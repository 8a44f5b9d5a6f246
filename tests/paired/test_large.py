"""Many teams: the matrix-free solver, and memory."""

import tracemalloc

import numpy as np
import pytest

from tests.paired.leagues import CHESS, DAVIDSON, FOOTBALL, make_matches, only_fit, random_league
from trueladder.models.paired import (
    MAX_TEAMS_WITH_ERRORS,
    Options,
    batches,
    estimates,
    fit_once,
    fit_rounds,
    information,
)


@pytest.mark.parametrize("options", [Options(), DAVIDSON, Options(link="probit", half_life=50)])
def test_conjugate_gradients_agree_with_the_dense_solver(options, monkeypatch):
    season = random_league(0, teams=12, rounds=6)
    dense = fit_rounds(season, options, FOOTBALL)
    monkeypatch.setattr(batches, "MAX_TEAMS_IN_GRID", 0)
    monkeypatch.setattr(information, "MAX_TEAMS_DENSE", 0)
    monkeypatch.setattr(estimates, "MAX_TEAMS_WITH_ERRORS", 0)
    sparse = fit_rounds(season, options, FOOTBALL)
    assert set(sparse.fits["estimator"]) == {"mle", "penalised"}
    np.testing.assert_allclose(sparse.rankings["strength"], dense.rankings["strength"], atol=1e-8)
    for name in "home_advantage", "draw_propensity", "lr_statistic":
        np.testing.assert_allclose(sparse.fits[name], dense.fits[name], atol=1e-6)


@pytest.mark.parametrize("options", [Options(), DAVIDSON, Options(draws="drop", half_life=50)])
def test_a_listing_of_pairings_agrees_with_a_grid(options, monkeypatch):
    season = random_league(1, rounds=8)
    grid = fit_rounds(season, options, FOOTBALL)
    monkeypatch.setattr(batches, "MAX_TEAMS_IN_GRID", 0)
    listed = fit_rounds(season, options, FOOTBALL)
    for ours, theirs in (listed.fits, grid.fits), (listed.rankings, grid.rankings):
        for name, column in ours.items():
            if column.dtype.kind in "if":
                np.testing.assert_allclose(column, theirs[name], atol=1e-9, err_msg=name)


def test_a_million_matches_among_5000_players():
    matches = random_league(0, 5000, 1_000_000, rounds=1)
    tracemalloc.start()
    fitted = fit_once(matches, Options(), CHESS)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 300 * len(matches)
    assert only_fit(fitted)["estimator"] == "mle"
    assert np.isnan([fitted.rankings["se"], fitted.rankings["quasi_se"]]).all()
    assert np.isnan(fitted.difference(0, 1).se)

    teams, sides = fitted.rankings, np.append(matches.home, matches.away)
    share = (np.sign(matches.home_score - matches.away_score) + 1) / 2
    scored = np.bincount(sides, np.append(share, 1 - share)) / np.bincount(sides)
    assert teams["expected_points"] - teams["schedule_strength"] == pytest.approx(scored, abs=1e-9)


def test_memory_does_not_grow_with_rounds():
    def peak(rounds):
        matches = random_league(0, 100, 2000, rounds)
        tracemalloc.start()
        fit_rounds(matches, Options(prior=True), CHESS)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(200) < 2 * peak(20)


def test_a_long_chain_of_players_converges():
    players = 2 * MAX_TEAMS_WITH_ERRORS + 500
    better = np.arange(players - 1).repeat(3)
    matches = make_matches(better, better + 1, np.tile([1, 1, -1], players - 1), neutral=True)
    fitted = fit_once(matches, Options(), CHESS)
    assert only_fit(fitted)["estimator"] == "mle"
    assert np.diff(fitted.rankings["strength"]) == pytest.approx(-np.log(2), abs=1e-8)
