"""A batch's estimates as the published columns of `fits` and `rankings`."""

import math

import numpy as np

from trueladder.models.matches import Columns, Floats, Ints, Points
from trueladder.models.paired.batches import Batch
from trueladder.models.paired.estimates import Estimates, null_log_likelihood
from trueladder.models.paired.options import Options
from trueladder.models.paired.quasi import quasi_errors
from trueladder.models.paired.schedule import Field
from trueladder.models.paired.tallies import DRAW, HOME, STRENGTHS

LEVEL = 1e-9  # strengths this close share a rank


def fit_columns(batch: Batch, estimates: Estimates, options: Options, points: Points) -> Columns:
    parameters, covariance = estimates.parameters, estimates.covariance
    free, penalised = estimates.likelihood.free, estimates.likelihood.penalised
    null = np.full(len(parameters), np.nan)
    home_se = null if covariance is None else np.sqrt(covariance[:, HOME, HOME])
    log_likelihood, without_home = estimates.log_likelihood, null_log_likelihood(estimates)
    ratio = np.maximum(2 * (log_likelihood - without_home), 0)
    # No model can do better on a draw that counts half each way than to call it even.
    draws = batch.tallies.sums[1].home.sum(axis=1)
    saturated = draws * math.log(0.5) if options.draws == "half" else 0
    aic = 2 * (free.sum(axis=1) - 1 - log_likelihood)
    return {
        "round": batch.rounds,
        "as_of": batch.as_of,
        "matches": batch.matches,
        "estimator": np.where(penalised, "penalised", "mle"),
        "home_advantage": np.where(free[:, HOME], parameters[:, HOME], np.nan),
        "home_advantage_se": np.where(free[:, HOME], home_se, np.nan),
        "draw_propensity": np.exp(parameters[:, DRAW]) if options.draws == "model" else null,
        "log_likelihood": log_likelihood,
        "null_log_likelihood": without_home,
        "lr_statistic": ratio,
        "p_value": np.array(list(map(math.erfc, np.sqrt(ratio / 2).tolist()))),
        "deviance": 2 * (saturated - log_likelihood),
        "aic": np.where(penalised, np.nan, aic),
        "iterations": estimates.iterations,
        "win_points": np.full(len(parameters), float(points.win)),
        "draw_points": np.full(len(parameters), float(points.draw)),
    }


def ranking_columns(
    batch: Batch, estimates: Estimates, fits: Columns, options: Options, points: Points
) -> Columns:
    strengths = estimates.parameters[:, STRENGTHS]
    field = Field(strengths, fits["home_advantage"], fits["draw_propensity"], options, points)
    expected, played = field.expected_points(batch.tallies.layout, batch.tallies.fixtures)

    reference = [at for at, team in enumerate(batch.teams.tolist()) if team == options.reference]
    variance = quasi_se = np.full(strengths.shape, np.nan)
    if estimates.covariance is not None:
        covariance = estimates.covariance[:, STRENGTHS, STRENGTHS]
        quasi_se, variance = quasi_errors(covariance), covariance.diagonal(axis1=1, axis2=2)
        if reference:
            variance = variance + variance[:, reference] - 2 * covariance[:, :, reference[0]]
    by_team = {
        "rank": ranks(strengths),
        "strength": strengths - strengths[:, reference] if reference else strengths,
        "se": np.sqrt(variance),
        "quasi_se": quasi_se,
        "expected_points": expected,
        "schedule_strength": expected - played,
    }
    return {
        **{name: fits[name].repeat(len(batch.teams)) for name in ("round", "as_of", "estimator")},
        "team": batch.teams[None].repeat(len(strengths), 0).ravel(),
        **{name: column.ravel() for name, column in by_team.items()},
    }


def ranks(strengths: Floats) -> Ints:
    """1, 2, 2, 4: level teams share the best of their places."""
    order = np.argsort(-strengths, axis=1)
    fit = np.arange(len(strengths))[:, None]
    ordered = strengths[fit, order]
    places = np.ones(strengths.shape, dtype=np.int64)
    places[:, 1:] = (ordered[:, :-1] - ordered[:, 1:] > LEVEL) * np.arange(2, order.shape[1] + 1)
    by_team = np.empty_like(places)
    by_team[fit, order] = np.maximum.accumulate(places, axis=1)
    return by_team
