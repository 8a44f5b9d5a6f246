"""The information matrix: solving it for Newton steps and inverting it for covariances.

Both are done under the constraint that strengths sum to zero.
"""

from dataclasses import dataclass

import numpy as np

from trueladder.models.matches import Floats, Ints
from trueladder.models.paired.layouts import Layout, Listing
from trueladder.models.paired.newton import solve_each
from trueladder.models.paired.tallies import DRAW, HOME, STRENGTHS

MAX_TEAMS_WITH_ERRORS = 1000  # a covariance takes teams² of memory and teams³ of time
MAX_TEAMS_DENSE = 400  # above this, Newton steps come from conjugate gradients
RESIDUAL = 1e-5  # where conjugate gradients stop, relative to the gradient
STIFF = 1e200  # on the diagonal, this fixes a parameter: no step moves it, nor does it move others


@dataclass(frozen=True)
class Information:
    """A symmetric matrix for each fit, held in memory that follows its layout."""

    layout: Layout
    diagonal: Floats  # by fit and parameter
    pairs: Floats  # by entry: between its two teams
    borders: dict[int, Floats]  # the columns for HOME and DRAW, above the diagonal

    def solve(self, gradient: Floats, which: Ints) -> Floats:
        if self.layout.teams > MAX_TEAMS_DENSE:
            return np.array([self._conjugate_gradients(fit, gradient[fit]) for fit in which])
        matrices, width = self._constrained(), gradient.shape[1]
        right = np.zeros((*matrices.shape[:2], 1))
        right[:, :width, 0] = gradient
        if len(which) < len(matrices):
            matrices, right = matrices[which], right[which]
        step = solve_each(matrices, right)[..., 0]
        step[:, -1] = 0  # the multiplier
        return step[:, :width]

    def covariance(self) -> Floats:
        inverse, width = solve_each(self._constrained()), self.diagonal.shape[1]
        inverse[:, -1] = inverse[:, :, -1] = 0
        return inverse[:, :width, :width]

    def _constrained(self) -> Floats:
        """The dense matrices, with a last row and column for the Lagrange multiplier.

        It takes the place of ν where that has no border, since a smaller matrix is quicker.
        """
        fits, teams = self.layout.fits, self.layout.teams
        side = teams + len(self.borders) + 1
        matrices, pairs = np.zeros((fits, side, side)), self.layout.by_pair(self.pairs)
        np.add(pairs, pairs.transpose(0, 2, 1), out=matrices[:, :teams, :teams])
        for column, border in enumerate(self.borders.values(), teams):
            matrices[:, :column, column] = matrices[:, column, :column] = border
        matrices[:, :teams, -1] = matrices[:, -1, :teams] = 1
        matrices.reshape(fits, -1)[:, : -1 : side + 1] = self.diagonal[:, : side - 1]
        return matrices

    def _conjugate_gradients(self, fit: int, gradient: Floats) -> Floats:
        """Projected conjugate gradients, preconditioned by the diagonal."""
        from scipy.sparse import csr_array
        from scipy.sparse.linalg import LinearOperator, cg

        layout, diagonal = self.layout, self.diagonal[fit]
        assert isinstance(layout, Listing)  # no grid is this large
        entries, shape = layout.entries(fit, fit + 1), (len(diagonal), len(diagonal))
        rows = layout.home[entries].searchsorted(np.arange(len(diagonal) + 1))
        pairs = csr_array((self.pairs[entries], layout.away[entries], rows), shape)
        mirrored, free = pairs.T, diagonal < STIFF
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
                product[:column] += border[fit] * vector[column]
                product[column] += border[fit] @ vector[:column]
            return project(product * free)

        step, unfinished = cg(
            LinearOperator(shape, multiply, dtype=float),
            project(project(gradient)),  # twice, to shed the rounding of the first
            rtol=RESIDUAL,
            M=LinearOperator(shape, lambda force: project(force) / diagonal, dtype=float),
        )
        return np.where(unfinished, np.nan, step)
