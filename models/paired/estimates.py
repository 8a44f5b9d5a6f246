"""Estimate a batch of fits: by maximum likelihood where that exists, else with a penalty."""

from dataclasses import dataclass, replace

import numpy as np

from trueladder.models.matches import Bools, Floats, Ints, Points
from trueladder.models.paired.batches import Batch
from trueladder.models.paired.existence import estimates_exist
from trueladder.models.paired.information import MAX_TEAMS_WITH_ERRORS, Information
from trueladder.models.paired.layouts import row_sums
from trueladder.models.paired.likelihood import Likelihood
from trueladder.models.paired.newton import Ascent, maximise
from trueladder.models.paired.options import FitError, Options
from trueladder.models.paired.prior import Prior
from trueladder.models.paired.starts import near_maximum
from trueladder.models.paired.tallies import DRAW, HOME, Tallies

# Each Newton step squares the error. After a step this small the information is good to about
# seven figures, and the step that its inverse then gives for free takes strengths to twelve.
# The other links get no such step, and the cauchit's floored curvature converges only linearly.
TOLERANCE = {"logit": 1e-3, "probit": 1e-6, "cauchit": 1e-9}
NULL_SLACK = 4  # only the null fit's value is used, and its error is the last step cubed
CHORD_STEPS = 4  # towards the null fit, each with the full fit's information in place of its own
MAX_CHORD_GAIN = 5e-7  # if the last promises no more, the value is as good as Newton's would be
MAX_STEPS = {"logit": 200, "probit": 200, "cauchit": 5000}
MAX_LAST_STEP = 1e-4  # a larger one shows that the error was not being squared
MAX_VARIANCE = 1e12  # beyond this, rounding in the gradient is all that places a team


@dataclass(frozen=True)
class Estimates:
    """A row for each fit."""

    likelihood: Likelihood
    parameters: Floats
    iterations: Ints
    log_likelihood: Floats
    information: Information
    covariance: Floats | None  # None above MAX_TEAMS_WITH_ERRORS


def estimate(
    batch: Batch, options: Options, points: Points, prior: Prior | None = None
) -> Estimates:
    t = batch.tallies
    weight = options.weight_of_draw(points) if options.draws == "model" else None
    free = _free_parameters(t, options)
    penalised, centre, precision = np.full(len(free), options.prior), None, np.ones(len(free))
    if prior is not None:
        penalised = prior.applies_after(batch.rounds)
        centre, precision = prior.centre(batch.teams), prior.precision_after(batch.rounds)
    if not penalised.all():
        penalised |= ~estimates_exist(t, free, weight, fading=options.half_life is not None)
    while True:
        free[:, DRAW] |= penalised & (weight is not None)
        likelihood = Likelihood(t, options.link, weight, free, penalised, centre, precision)
        best = _climb(likelihood, near_maximum(likelihood))
        estimates, located = _locate(likelihood, best)
        if located.all():
            return estimates
        if len(failed := np.flatnonzero(penalised & ~located)):
            raise FitError(
                f"The fit after round {batch.rounds[failed[0]]} did not converge: "
                f"{best.failure(failed[0])}. Try the logit link, or a longer half-life."
            )
        # An estimate can exist on paper and lie where the likelihood is flat to 16 digits.
        penalised = penalised | ~located


def null_log_likelihood(estimates: Estimates) -> Floats:
    """The best log-likelihood with α = 0; NaN where a fit is penalised or has no α."""
    likelihood, best = estimates.likelihood, estimates.parameters
    tested = likelihood.free[:, HOME] & ~likelihood.penalised
    if not tested.any():
        return np.full(len(best), np.nan)
    free = likelihood.free.copy()
    free[:, HOME] = False
    likelihood, covariance = replace(likelihood, free=free), estimates.covariance
    # Start where a quadratic likelihood would put the others, unless that is a long way off.
    along_home = np.zeros(best.shape)
    along_home[:, HOME] = 1
    response = _solve(estimates.information, covariance, along_home)
    response /= response[:, HOME, None].copy()
    shift = response * best[:, HOME, None]
    point = np.where(np.abs(shift).max(axis=1, keepdims=True) < 2, best - shift, best)
    point[:, HOME] = 0
    value = np.full(len(best), np.nan)
    if covariance is not None and likelihood.link == "logit":
        point, value = _chord_steps(likelihood, point, covariance, response)
    if np.count_nonzero(unsettled := tested & np.isnan(value)):
        null = _climb(likelihood, point, unsettled, NULL_SLACK)
        value = np.where(null.converged, null.value, value)
    return np.where(tested, value, np.nan)


def _chord_steps(
    likelihood: Likelihood, point: Floats, covariance: Floats, response: Floats
) -> tuple[Floats, Floats]:
    """A point nearer the null fit and, where that is near enough to tell, the maximum itself."""
    for _ in range(CHORD_STEPS):
        there = likelihood(point)
        step = np.matvec(covariance, there.gradient)
        step -= response * step[:, HOME, None]  # which leaves α at zero
        point = point + step / (1 + np.vecdot(step, step)[:, None])  # and a wild step short
    gain = np.vecdot(step, there.gradient) / 2
    return point, np.where(np.abs(gain) < MAX_CHORD_GAIN, there.value() + gain, np.nan)


def _free_parameters(t: Tallies, options: Options) -> Bools:
    """α needs a match with a home side, and ν a draw."""
    free = np.ones((t.layout.fits, t.layout.teams + 2), dtype=bool)
    wins, draws, losses = t.sums
    hosted = row_sums(wins.host + draws.host + losses.host) > 0
    free[:, HOME] = options.home_advantage & hosted
    free[:, DRAW] = options.draws == "model" and row_sums(draws.home) > 0
    return free


def _locate(likelihood: Likelihood, best: Ascent) -> tuple[Estimates, Bools]:
    """The maxima, and which of them were pinned down."""
    there = likelihood(best.point, expected=True)
    information, covariance, located = there.information(), None, best.converged
    if likelihood.tallies.layout.teams <= MAX_TEAMS_WITH_ERRORS:
        covariance = information.covariance()
        variance = covariance.diagonal(axis1=1, axis2=2)
        sound = (variance > 0) & (variance < MAX_VARIANCE)
        located = located & (sound | ~likelihood.free).all(axis=1)
    point, value = best.point, there.terms.log_likelihood()
    if likelihood.link == "logit":
        last_step = _solve(information, covariance, there.gradient)
        point, value = point + last_step, value + np.vecdot(there.terms.gradient, last_step)
        located = located & (np.abs(last_step) < MAX_LAST_STEP).all(axis=1)
    estimates = Estimates(likelihood, point, best.iterations, value, information, covariance)
    return estimates, located


def _solve(information: Information, covariance: Floats | None, force: Floats) -> Floats:
    if covariance is None:
        return information.solve(force, np.arange(len(force)))
    return np.asarray(np.matvec(covariance, force))


def _climb(
    likelihood: Likelihood, start: Floats, wanted: Bools | None = None, slack: float = 1
) -> Ascent:
    link = likelihood.link
    return maximise(likelihood, start, slack * TOLERANCE[link], MAX_STEPS[link], wanted)
