"""The information matrix: solving it for Newton steps and inverting it for covariances.

Both are done under the constraint that strengths sum to zero.
"""

from dataclasses import dataclass

import numpy as np

from models.matches import Floats, Ints
from models.paired.tallies import DRAW, HOME, STRENGTHS, Tallies

MAX_TEAMS_WITH_ERRORS = 1000  # a covariance takes teams² of memory and teams³ of time
MAX_TEAMS_DENSE = 400  # above this, Newton steps come from conjugate gradients
RESIDUAL = 1e-6  # where conjugate gradients stop, relative to the gradient


@dataclass(frozen=True)
class Information:
    """A symmetric matrix for each fit, held in memory that follows the pairs that met."""

    tallies: Tallies
    diagonal: Floats  # by fit and parameter
    pairs: Floats  # by entry: between its two teams
    borders: dict[int, Floats]  # the columns for HOME and DRAW, above the diagonal

    def solve(self, gradient: Floats, which: Ints) -> Floats:
        if self.tallies.width - 2 > MAX_TEAMS_DENSE:
            return np.array([self._conjugate_gradients(fit, gradient[fit]) for fit in which])
        right = np.zeros((len(which), self.tallies.width + 1, 1))
        right[:, :-1, 0] = gradient[which]
        return np.asarray(np.linalg.solve(self._constrained()[which], right)[:, :-1, 0])

    def covariance(self) -> Floats:
        return np.asarray(np.linalg.inv(self._constrained())[:, :-1, :-1])

    def _constrained(self) -> Floats:
        """The dense matrices, with a last row and column for the Lagrange multiplier."""
        tallies, fits, width = self.tallies, len(self.tallies), self.tallies.width
        side = width + 1
        half = np.bincount(tallies.cells, self.pairs, fits * side * side).reshape(fits, side, side)
        for column, border in self.borders.items():
            half[:, :width, width + column] = border
        half[:, : width - 2, width] = 1
        matrix = np.asarray(half + half.transpose(0, 2, 1), dtype=np.float64)
        matrix.reshape(fits, -1)[:, : -1 : side + 1] = self.diagonal
        return matrix

    def _conjugate_gradients(self, fit: int, gradient: Floats) -> Floats:
        """Projected conjugate gradients, preconditioned by the diagonal."""
        from scipy.sparse import csr_array
        from scipy.sparse.linalg import LinearOperator, cg

        tallies, width, diagonal = self.tallies, self.tallies.width, self.diagonal[fit]
        entries = slice(*tallies.bounds[fit : fit + 2])
        rows = tallies.home[entries].searchsorted(fit * width + np.arange(width + 1))
        shape = (width, width)
        pairs = csr_array((self.pairs[entries], tallies.away[entries] - fit * width, rows), shape)
        mirrored = pairs.T
        yielding = 1 / diagonal
        yielding[[HOME, DRAW]] = 0
        yielding /= yielding.sum()

        def project(force: Floats) -> Floats:
            """Take out the part of a gradient that the constraint resists."""
            projected = force.copy()
            projected[STRENGTHS] -= yielding @ force
            return projected

        def multiply(vector: Floats) -> Floats:
            product = diagonal * vector + pairs @ vector + mirrored @ vector
            for column, border in self.borders.items():
                product += border[fit] * vector[column]
                product[column] += border[fit] @ vector
            return project(product)

        step, _ = cg(
            LinearOperator(shape, multiply, dtype=float),
            project(gradient),
            rtol=RESIDUAL,
            M=LinearOperator(shape, lambda force: project(force) / diagonal, dtype=float),
        )
        return np.asarray(step)
