"""Quasi-variances: one number a team, such that qᵢ + qⱼ is close to Var(βᵢ - βⱼ).

They minimise the squared errors of log(qᵢ + qⱼ) over all pairs (Firth and de Menezes, 2004).
"""

from functools import partial

import numpy as np

from trueladder.models.matches import Floats, Ints
from trueladder.models.paired.layouts import Grid, ones, row_sums
from trueladder.models.paired.newton import maximise, solve_each

TOLERANCE = 2e-3  # on the last Newton step, as a share of each team's scale
MAX_STEPS = 200
ZERO = 1e-5  # a share this small is within the solver's error of zero


class _Misfit:
    """Minus half the squared errors, as a function of each q's share of its team's scale."""

    def __init__(self, shares: Floats, scale: Floats, contrasts: Floats) -> None:
        self.scale = scale[: len(shares)]
        sums = _each_pair(shares * self.scale)
        _diagonals(sums)[:] = 1  # as in `contrasts`, so that a team has no error with itself
        self._inverse = np.divide(1, sums, out=sums)
        self._error = np.log(contrasts[: len(shares)] * self._inverse)
        _diagonals(self._inverse)[:] = 0
        self._slope = (self._error * self._inverse) @ ones(scale.shape[1])
        self.gradient = self._slope * self.scale

    def value(self) -> Floats:
        errors = self._error.reshape(len(self.scale), -1)
        return np.asarray(np.vecdot(errors, errors) / -4)

    def newton_step(self, which: Ints) -> Floats:
        curvature = np.maximum(self._error + 1, 0.1)
        curvature *= self._inverse
        curvature *= self._inverse
        _diagonals(curvature)[:] = curvature @ ones(self.scale.shape[1])
        return solve_each(curvature[which], self._slope[which, :, None])[..., 0] / self.scale[which]

    def rough_step(self) -> Floats:
        """Nearly Newton's, with no solve: off its diagonal, the curvature is about rank one."""
        own = (self._inverse * self._inverse) @ ones(self.scale.shape[1])
        shared = row_sums(self._slope) / (2 * row_sums(own))
        return np.asarray((self._slope / own - shared[:, None]) / self.scale)


def quasi_errors(covariance: Floats) -> Floats:
    """From a stack of covariances of strengths. NaN where the quasi-variance is negative."""
    teams = covariance.shape[1]
    contrasts = _each_pair(covariance.diagonal(axis1=1, axis2=2))
    contrasts -= 2 * covariance
    totals = contrasts @ ones(teams)
    if teams == 2:
        return np.asarray(np.sqrt(totals / 2))
    least_squares = (totals - row_sums(totals)[:, None] / (2 * teams - 2)) / (teams - 2)
    _diagonals(contrasts)[:] = np.inf
    scale = contrasts.swapaxes(0, 1).copy().min(axis=0)  # twice as fast as along a short axis
    _diagonals(contrasts)[:] = 1
    misfit = partial(_Misfit, scale=scale, contrasts=contrasts)
    start = (least_squares / scale).clip(0.05, 1)
    start = (start + misfit(start).rough_step()).clip(0.05, 1)
    best = maximise(misfit, start, TOLERANCE, MAX_STEPS)
    shares = np.where(np.abs(best.point) < ZERO, 0, best.point)
    usable = best.converged[:, None] & (shares >= 0)
    return np.asarray(np.sqrt(np.where(usable, shares * scale, np.nan)))


def _each_pair(values: Floats) -> Floats:
    """By fit, team and team: the sum of their two values."""
    fits, teams = values.shape
    first, second = Grid(teams, fits, 1).sides(values, values, values)
    first += second
    return first[:, 0]


def _diagonals(matrices: Floats) -> Floats:
    """A view that can be written to."""
    return matrices.reshape(len(matrices), -1)[:, :: matrices.shape[1] + 1]
