"""What must not change a fit."""

from dataclasses import replace

import numpy as np
import pytest

from tests.paired.leagues import DAVIDSON, FOOTBALL, random_league
from trueladder.models.paired import Options, batches, fit_once, fit_rounds

MODELS = [
    Options(),
    DAVIDSON,
    Options(draws="model", prior=True),
    Options(draws="drop", link="probit"),
    Options(link="cauchit"),
    Options(draws="model", half_life=60),
]


def bits(fitted, last_round):
    return [
        {name: column[table["round"] <= last_round].tobytes() for name, column in table.items()}
        for table in (fitted.fits, fitted.rankings)
    ]


def renumbered(matches, numbers):
    return replace(matches, home=numbers[matches.home], away=numbers[matches.away])


@pytest.mark.parametrize("options", MODELS)
@pytest.mark.parametrize("teams", [5, 21, 33])
def test_later_rounds_and_teams_change_no_bit(options, teams):
    season = random_league(teams, teams, 16 * teams, 16)
    newcomer = (season.home == 2) | (season.away == 2)
    season = season.take(~newcomer | (season.round > 9))
    whole = fit_rounds(season, options, FOOTBALL)
    for last in 1, 2, 5, 9, 10, 13:
        so_far = season.take(season.round <= last)
        known = np.unique([so_far.home, so_far.away])
        early = fit_rounds(
            renumbered(so_far, known.searchsorted(np.arange(teams))), options, FOOTBALL
        )
        early.rankings["team"] = known[early.rankings["team"]]
        assert bits(early, last) == bits(whole, last)


@pytest.mark.parametrize("options", MODELS)
def test_a_first_neutral_match_changes_no_earlier_bit(options):
    season = random_league(4, teams=11)
    season = replace(season, neutral=season.neutral & (season.round > 15))
    early = fit_rounds(season.take(season.round <= 15), options, FOOTBALL)
    assert bits(early, 15) == bits(fit_rounds(season, options, FOOTBALL), 15)


def test_later_rounds_change_no_bit_among_many_teams():
    season = random_league(0, 420, 12_000, 3)
    early = fit_rounds(season.take(season.round <= 2), DAVIDSON, FOOTBALL)
    assert bits(early, 2) == bits(fit_rounds(season, DAVIDSON, FOOTBALL), 2)


@pytest.mark.parametrize("options", MODELS)
def test_the_size_of_batches_changes_no_bit(options, monkeypatch):
    season = random_league(1)
    whole = fit_rounds(season, options, FOOTBALL)
    monkeypatch.setattr(batches, "BATCH_CELLS", 400)
    assert bits(fit_rounds(season, options, FOOTBALL), 20) == bits(whole, 20)


@pytest.mark.parametrize("options", MODELS)
def test_one_fit_is_the_last_round(options):
    season = random_league(2)
    once, every = fit_once(season, options, FOOTBALL), fit_rounds(season, options, FOOTBALL)
    for name, column in once.rankings.items():
        np.testing.assert_array_equal(column, every.rankings[name][-8:])


@pytest.mark.parametrize("options", MODELS)
def test_relabelling_and_reordering_change_nothing(options):
    rng, season = np.random.default_rng(3), random_league(3)
    numbers = 3 * rng.permutation(8)
    shuffled = renumbered(season, numbers).take(rng.permutation(len(season)))
    before, after = (fit_rounds(one, options, FOOTBALL) for one in (season, shuffled))
    order = np.lexsort((numbers[before.rankings["team"]], before.rankings["round"]))
    for name in "rank", "strength", "se", "quasi_se", "expected_points", "schedule_strength":
        np.testing.assert_allclose(after.rankings[name], before.rankings[name][order], atol=1e-7)
    for name in "home_advantage", "draw_propensity", "log_likelihood", "lr_statistic":
        np.testing.assert_allclose(after.fits[name], before.fits[name], atol=1e-7)
