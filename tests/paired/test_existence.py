"""The existence test against a linear program that shares nothing with it."""

from collections import Counter

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.optimize import linprog
from scipy.sparse.csgraph import NegativeCycleError, bellman_ford, csgraph_from_dense

from tests.paired.leagues import CHESS, DAVIDSON, FOOTBALL, make_matches, only_fit, random_league
from trueladder.models.paired import Options, existence, fit_once, fit_rounds
from trueladder.models.paired.graphs import Graph


def oracle(matches, options):
    """Does no direction, bar a shift, leave every result at least as likely as it was?"""
    teams, sides = np.unique([matches.home, matches.away], return_inverse=True)
    unit, sign = np.eye(len(teams) + 2), np.sign(matches.home_score - matches.away_score)
    home, away = unit[sides[0]], unit[sides[1]]
    hosted = ~matches.neutral & options.home_advantage & ((sign != 0) | (options.draws != "drop"))
    win, loss = home + np.outer(hosted, unit[-2]) / 2, away - np.outer(hosted, unit[-2]) / 2
    with_draws = options.draws == "model" and (sign == 0).any()
    if with_draws:
        if null_space((home - away)[:, :-2]).shape[1] > 1:
            return False  # groups that never met
        weights = {1: win, -1: loss, 0: unit[-1] + options.weight_of_draw(FOOTBALL) * (home + away)}
        rows = [(weights[a] - weights[b])[sign == a] for a in weights for b in weights if a != b]
    else:
        won = (sign > 0) | (sign == 0) & (options.draws == "half")
        lost = (sign < 0) | (sign == 0) & (options.draws != "drop")
        rows = [(win - loss)[won], (loss - win)[lost]]
    rows = np.concatenate(rows)[:, [True] * len(teams) + [hosted.any(), with_draws]]
    if not len(rows) or np.linalg.matrix_rank(rows) < rows.shape[1] - 1:
        return False
    return linprog(-rows.sum(axis=0), -rows, np.zeros(len(rows)), bounds=(-1, 1)).fun > -1e-7


MODELS = [
    Options(),
    Options(draws="drop"),
    Options(draws="home-loss", home_advantage=False),
    DAVIDSON,
    Options(draws="model", home_advantage=False),
    *(Options(draws="model", draw_weight=weight) for weight in (0, 0.5, 0.8, 1)),
]


@pytest.mark.parametrize("options", MODELS)
def test_agrees_with_the_oracle_after_every_match(options):
    verdicts = Counter()
    for seed in range(10):
        teams = 2 + seed % 5
        matches = random_league([seed, MODELS.index(options)], teams, 4 * teams, 4 * teams)
        fits = fit_rounds(matches, options, FOOTBALL).fits
        for number, estimator in zip(fits["round"], fits["estimator"], strict=True):
            exists = oracle(matches.take(matches.round <= number), options)
            assert (estimator == "mle") == exists, (seed, number)
            verdicts[estimator] += 1
    assert min(verdicts["mle"], verdicts["penalised"]) > 10


def test_a_linear_program_is_seldom_needed_and_gives_the_same_verdicts(monkeypatch):
    leagues = [random_league(seed, 4, 14, 14) for seed in range(15)]
    programs, in_cone = [], existence._in_cone
    monkeypatch.setattr(existence, "_in_cone", lambda *cone: programs.append(1) or in_cone(*cone))

    def verdicts():
        return [list(fit_rounds(one, DAVIDSON, FOOTBALL).fits["estimator"]) for one in leagues]

    proven = verdicts()
    assert not programs
    monkeypatch.setattr(existence, "MAX_PROOF_STEPS", 0)
    assert verdicts() == proven
    assert len(programs) > 20


@pytest.mark.parametrize(
    ("home", "away", "margin", "options"),
    [
        pytest.param([0, 1, 2, 1], [1, 2, 1, 0], [1, 1, 1, -1], Options(), id="unbeaten team"),
        pytest.param([0, 1, 2, 1], [1, 2, 1, 0], [1, 1, 1, 1], Options(), id="all won at home"),
        pytest.param([0, 0], [1, 1], [1, -1], Options(), id="one side always hosts"),
        pytest.param([0, 1], [1, 0], [0, 0], DAVIDSON, id="all drawn"),
        pytest.param([0, 1, 0, 1], [1, 0, 1, 0], [1, -1, 0, 0], DAVIDSON, id="wins or draws"),
        pytest.param([0, 1], [1, 0], [0, 0], Options(draws="drop"), id="all dropped"),
        pytest.param(
            [0, 1, 2, 3] * 3, [1, 0, 3, 2] * 3, np.repeat([1, 0, -1], 4), DAVIDSON, id="two groups"
        ),
    ],
)
def test_separated_results_are_penalised(home, away, margin, options):
    fitted = fit_once(make_matches(home, away, margin), options, FOOTBALL)
    assert only_fit(fitted)["estimator"] == "penalised"
    assert np.abs(fitted.rankings["strength"]).max() < 2
    assert np.isnan([only_fit(fitted)[key] for key in ("lr_statistic", "p_value", "aic")]).all()


def test_neutral_matches_need_no_home_advantage():
    matches = make_matches([0, 0, 1], [1, 1, 0], [1, 1, 1], neutral=True)
    fitted = fit_once(matches, Options(), CHESS)
    fit = only_fit(fitted)
    assert fit["estimator"] == "mle"
    assert np.isnan([fit["home_advantage"], fit["home_advantage_se"], fit["p_value"]]).all()
    assert fitted.difference(0, 1).estimate == pytest.approx(np.log(2), abs=1e-10)


def test_negative_cycles_agree_with_scipy():
    rng, found = np.random.default_rng(0), 0
    for _ in range(300):
        nodes = int(rng.integers(2, 14))
        lengths = rng.choice([-1, 0, 1, 1], (nodes, nodes)).astype(float)
        lengths[(rng.random((nodes, nodes)) > 2 / nodes) | np.eye(nodes, dtype=bool)] = np.inf
        try:
            bellman_ford(csgraph_from_dense(lengths, null_value=np.inf))
            expected = False
        except NegativeCycleError:
            expected = True
        edges = np.isfinite(lengths).nonzero()
        assert Graph(nodes, *edges).has_negative_cycle(lengths[edges]) == expected
        found += expected
    assert 50 < found < 250
