"""Estimate a batch of fits: by maximum likelihood where that exists, else with a penalty."""

from dataclasses import dataclass, replace

import numpy as np

from models.matches import Bools, Floats, Ints, Points
from models.paired.existence import estimates_exist
from models.paired.information import MAX_TEAMS_WITH_ERRORS
from models.paired.likelihood import Likelihood
from models.paired.newton import MAX_EVALUATIONS, Maximum, maximise
from models.paired.options import FitError, Options
from models.paired.tallies import DRAW, HOME, Batch

TOLERANCE = 1e-5  # on the last Newton step, which leaves an error of about 1e-10
NULL_TOLERANCE = 1e-3  # only the null fit's value is used, and its error is of third order
CAUCHIT_TOLERANCE, CAUCHIT_BUDGET = 1e-9, 20_000  # its floored curvature converges linearly


@dataclass(frozen=True)
class Estimates:
    """A row for each fit."""

    parameters: Floats
    free: Bools
    penalised: Bools
    iterations: Ints
    log_likelihood: Floats
    null_log_likelihood: Floats
    covariance: Floats | None  # None above MAX_TEAMS_WITH_ERRORS


def estimate(batch: Batch, options: Options, points: Points) -> Estimates:
    likelihood = _choose_likelihood(batch, options, points)
    best = _climb(
        likelihood, likelihood.start(), TOLERANCE, np.ones(len(batch.rounds), bool), batch
    )
    at_best = likelihood(best.point, expected=True)
    small = len(batch.teams) <= MAX_TEAMS_WITH_ERRORS
    covariance = at_best.information.covariance() if small else None

    tested = likelihood.free[:, HOME] & ~likelihood.penalised
    free, start = likelihood.free.copy(), best.point.copy()
    free[:, HOME], start[:, HOME] = False, 0
    null = _climb(replace(likelihood, free=free), start, NULL_TOLERANCE, tested, batch)
    return Estimates(
        best.point,
        likelihood.free,
        likelihood.penalised,
        best.iterations,
        at_best.log_likelihood,
        np.where(tested, null.value, np.nan),
        covariance,
    )


def _choose_likelihood(batch: Batch, options: Options, points: Points) -> Likelihood:
    """Decide which parameters each fit has, and whether it needs the penalty."""
    t = batch.tallies
    weight = options.weight_of_draw(points) if options.draws == "model" else None
    free = np.ones((len(t), t.width), dtype=bool)
    free[:, HOME] = options.home_advantage & (
        t.by_fit((t.wins + t.draws + t.losses) * t.hosted) > 0
    )
    free[:, DRAW] = weight is not None and t.by_fit(t.draws) > 0
    if options.prior:
        penalised = np.ones(len(t), dtype=bool)
    else:
        penalised = ~estimates_exist(batch, free, weight, fading=options.half_life is not None)
    if weight is not None:
        free[:, DRAW] |= penalised
    return Likelihood(t, options.link, weight, free, penalised)


def _climb(
    likelihood: Likelihood, start: Floats, tolerance: float, wanted: Bools, batch: Batch
) -> Maximum:
    budget = MAX_EVALUATIONS
    if likelihood.link == "cauchit":
        tolerance, budget = CAUCHIT_TOLERANCE, CAUCHIT_BUDGET
    best = maximise(likelihood, start, tolerance, wanted, budget)
    failed = batch.rounds[wanted & ~best.converged]
    if len(failed):
        raise FitError(
            f"The fit after round {failed[0]} did not converge. "
            "Try a longer half-life, the logit link or the steady model."
        )
    return best
