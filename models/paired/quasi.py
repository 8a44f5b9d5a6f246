"""Quasi-variances: one number a team, such that qᵢ + qⱼ is close to Var(βᵢ - βⱼ).

They minimise the squared errors of log(qᵢ + qⱼ) over all pairs (Firth and de Menezes, 2004).
"""

from typing import NamedTuple

import numpy as np

from models.matches import Floats, Ints
from models.paired.newton import maximise

TOLERANCE = 1e-4  # on the last step, relative to each team's scale
ROUNDING = 1e-6  # a smaller share of a team's scale is zero


class _Misfit(NamedTuple):
    value: Floats
    gradient: Floats
    curvature: Floats  # by pair
    scale: Floats

    def newton_step(self, which: Ints) -> Floats:
        scale = self.scale[which]
        matrix = self.curvature[which]
        matrix.reshape(len(which), -1)[:, :: scale.shape[1] + 1] = matrix.sum(axis=2)
        step = np.linalg.solve(matrix, (self.gradient[which] / scale)[..., None])
        return np.asarray(step[..., 0] / scale)


def quasi_errors(covariance: Floats) -> Floats:
    """From a stack of covariances of strengths. NaN where the quasi-variance is negative."""
    teams = covariance.shape[1]
    variance = covariance.diagonal(axis1=1, axis2=2)
    contrasts = variance[:, :, None] + variance[:, None, :] - 2 * covariance
    if teams == 2:
        return np.asarray(np.sqrt(contrasts.sum(axis=2) / 2))
    totals = contrasts.sum(axis=2)
    least_squares = (totals - totals.sum(axis=1, keepdims=True) / (2 * teams - 2)) / (teams - 2)
    own = np.eye(teams, dtype=bool)
    contrasts[:, own] = np.inf
    scale = contrasts.min(axis=2)

    def misfit(shares: Floats) -> _Misfit:
        fits = len(shares)
        quasi = shares * scale[:fits]
        sums = quasi[:, :, None] + quasi[:, None, :]
        sums[:, own] = np.inf
        ratio = sums / contrasts[:fits]
        ratio[:, own] = 1
        error, inverse = np.log(ratio), 1 / sums
        gradient = -(error * inverse).sum(axis=2) * scale[:fits]
        curvature = np.maximum(1 - error, 0.1) * inverse * inverse
        return _Misfit(
            -(error * error).reshape(fits, -1).sum(axis=1) / 4, gradient, curvature, scale
        )

    best = maximise(misfit, np.clip(least_squares / scale, 0.05, 1), TOLERANCE)
    shares = np.where(np.abs(best.point) < ROUNDING, 0, best.point)
    return np.asarray(
        np.sqrt(np.where(best.converged[:, None] & (shares >= 0), shares * scale, np.nan))
    )
