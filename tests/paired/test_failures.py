from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.paired.leagues import CHESS, make_matches, only_fit, random_league
from trueladder.models.matches import Points
from trueladder.models.paired import FitError, Options, estimates, fit_once, fit_rounds, starts
from trueladder.models.paired.information import Information
from trueladder.models.paired.likelihood import Evaluation
from trueladder.models.paired.newton import maximise, solve_each

GOOD = make_matches([0, 1], [1, 0], [1, -1])


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"draws": "ignore"}, "one of model, half"),
        ({"link": "log"}, "one of logit"),
        ({"home_advantage": "no"}, "true or false"),
        ({"handicap": float("inf")}, "finite number"),
        ({"handicap": "1"}, "finite number"),
        *(({"half_life": days}, "positive number of days") for days in (0, -1, float("nan"), True)),
        *(({"draws": "model", "draw_weight": w}, "from 0 to 1") for w in (-0.1, 2, float("nan"))),
        ({"draw_weight": 0.5}, "only when draws is 'model'"),
        ({"draws": "model", "link": "probit"}, "probit link"),
        ({"draws": "model", "handicap": 1.5}, "a handicap"),
        ({"reference": -1}, "team's number"),
    ],
)
def test_bad_options_name_their_cause(choices, cause):
    with pytest.raises(FitError, match=cause):
        Options(**choices)


@pytest.mark.parametrize("fit", [fit_once, fit_rounds])
@pytest.mark.parametrize(
    ("matches", "options", "points", "cause"),
    [
        (make_matches([], [], []), Options(), CHESS, "no matches"),
        (make_matches([0], [0], [1]), Options(), CHESS, "play itself"),
        (replace(GOOD, away_score=np.array([0, np.nan])), Options(), CHESS, "both scores"),
        (make_matches([0], [1], [1], dates="NaT"), Options(half_life=9), CHESS, "needs a date"),
        (GOOD, Options(), Points(0, 0), "worth some points"),
    ],
)
def test_bad_input_names_its_cause(fit, matches, options, points, cause):
    with pytest.raises(FitError, match=cause):
        fit(matches, options, points)


def test_teams_that_did_not_play_are_refused():
    with pytest.raises(FitError, match="played none"):
        fit_once(GOOD, Options(reference=2), CHESS)
    for other in 0, 2:
        with pytest.raises(FitError, match="two different teams"):
            fit_once(GOOD, Options(), CHESS).difference(0, other)


def test_an_unconverged_fit_is_never_returned(monkeypatch):
    monkeypatch.setattr(starts, "ROUGH_STEPS", 0)
    monkeypatch.setitem(estimates.MAX_STEPS, "logit", 1)
    with pytest.raises(FitError, match="round 20 did not converge: it was still climbing"):
        fit_once(random_league(0), Options(), CHESS)


def test_a_failed_line_search_is_named(monkeypatch):
    monkeypatch.setattr(starts, "ROUGH_STEPS", 0)
    monkeypatch.setattr(Evaluation, "value", lambda self: np.full(len(self.gradient), np.nan))
    with pytest.raises(FitError, match="round 20 did not converge: the line search"):
        fit_once(random_league(0), Options(), CHESS)


def test_singular_information_is_named(monkeypatch):
    dense = Information._constrained
    monkeypatch.setattr(Information, "_constrained", lambda self: 0 * dense(self))
    with pytest.raises(FitError, match="round 20 did not converge: the information matrix is sing"):
        fit_once(random_league(0), Options(), CHESS)


def test_each_problem_in_a_batch_ends_in_its_own_way():
    """Five climbs of -(x - 1)²/2: sound, overshooting, off a cliff, flat, and far too timid."""
    curvature = np.array([1, 0.25, 1, 0, 1000])[:, None, None]

    def objective(x):
        value, gradient = -((x[:, 0] - 1) ** 2) / 2, 1 - x
        value[2:3] = np.where(x[2:3, 0] == 0, value[2:3], np.nan)
        return SimpleNamespace(
            value=lambda: value,
            gradient=gradient,
            newton_step=lambda which: solve_each(curvature[which], gradient[which, None])[:, 0],
        )

    best = maximise(objective, np.zeros((5, 1)), 1e-9, 100)
    assert best.converged.tolist() == [True, True, False, False, False]
    assert best.point[:2, 0] == pytest.approx(1)
    assert [best.failure(problem) for problem in (2, 3, 4)] == [
        "the line search found no step uphill",
        "the information matrix is singular, or nearly so",
        "it was still climbing at Newton step 100",
    ]


@pytest.mark.parametrize(("steps", "estimator"), [(6, "mle"), (40, "penalised")])
def test_an_estimate_lost_in_rounding_is_penalised(steps, estimator):
    """All that places the last player is a win over a chain's bottom and a loss to its top."""
    better = np.arange(steps).repeat(21)
    home, away = [*better, 0, steps + 1], [*(better + 1), steps + 1, steps]
    margin = [*([1] * 20 + [-1]) * steps, 1, 1]
    fitted = fit_once(make_matches(home, away, margin, neutral=True), Options(), CHESS)
    assert only_fit(fitted)["estimator"] == estimator
    assert np.isfinite(fitted.rankings["se"]).all()


def test_a_singular_system_leaves_its_neighbours_alone():
    matrices = np.array([np.zeros((2, 2)), 2 * np.eye(2)])
    np.testing.assert_array_equal(solve_each(matrices), [np.full((2, 2), np.nan), np.eye(2) / 2])
    solutions = solve_each(matrices, np.ones((2, 2, 1)))
    np.testing.assert_array_equal(solutions[..., 0], [[np.nan, np.nan], [0.5, 0.5]])
