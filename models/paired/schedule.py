"""Expected points against the whole field, and how a team's own fixtures compare."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from trueladder.models.matches import Bools, Floats, Ints, Points
from trueladder.models.paired.batches import BATCH_CELLS
from trueladder.models.paired.layouts import Grid, Layout, Listing
from trueladder.models.paired.options import Options
from trueladder.models.paired.outcomes import outcome_probabilities

# Nodes for each unit of strength that take an interpolated link to within rounding error.
NODES_PER_UNIT = {"logit": 6, "probit": 6, "cauchit": 18}


@dataclass(frozen=True)
class Field:
    """Fits among the same teams: a row of sum-zero strengths, an α and a ν for each."""

    strengths: Floats
    home_advantage: Floats
    draw_propensity: Floats
    options: Options
    points: Points

    def expected_points(self, layout: Layout, fixtures: Floats) -> tuple[Floats, Floats]:
        """Each team's points a match from meeting every other home and away, and from its fixtures.

        The second is NaN for a team that has none.
        """
        points = self._points_by_entry(layout)
        faced = _mean_points(layout, fixtures, *points)
        fits, teams = self.strengths.shape
        if teams * teams > BATCH_CELLS:
            return np.array([self._large_round_robin(fit) for fit in range(fits)]), faced
        if not isinstance(layout, Grid):
            layout = Grid(teams, fits, 1)
            points = self._points_by_entry(layout)
        sums = layout.by_team(*points)
        against_itself = sum(side[:, 0].diagonal(axis1=1, axis2=2) for side in points)
        return (sums.host + sums.visitor - against_itself) / (2 * teams - 2), faced

    def _points_by_entry(self, layout: Layout) -> tuple[Floats, Floats]:
        return self._points(
            *layout.sides(self.strengths, self.strengths, self.strengths),
            layout.by_entry(self.home_advantage, np.zeros(layout.fits)),
            layout.by_entry(self.draw_propensity, self.draw_propensity),
        )

    def _points(
        self, home: ArrayLike, away: ArrayLike, advantage: ArrayLike, propensity: ArrayLike
    ) -> tuple[Floats, Floats]:
        win, draw, loss = outcome_probabilities(
            home, away, advantage, propensity, self.options, self.points
        )
        win *= self.points.win
        loss *= self.points.win
        if self.options.draws == "model":
            draw *= self.points.draw
            win += draw
            loss += draw
        return win, loss

    def _large_round_robin(self, fit: int) -> Floats:
        """Expected points are a smooth function of a team's strength, so interpolate them."""
        strengths = self.strengths[fit]
        rest = self.home_advantage[fit], self.draw_propensity[fit]

        def home_and_away(own: ArrayLike, other: Floats) -> Floats:
            return self._points(own, other, *rest)[0] + self._points(other, own, *rest)[1]

        def against_all(own: Floats) -> Floats:
            return np.array([home_and_away(one, strengths).sum() for one in own])

        span = strengths.min() - 0.5, strengths.max() + 0.5
        degree = 10 + int(NODES_PER_UNIT[self.options.link] * (span[1] - span[0]))
        if degree < len(strengths):
            totals = np.polynomial.Chebyshev.interpolate(against_all, degree, span)(strengths)
        else:
            totals = against_all(strengths)
        return np.asarray((totals - home_and_away(strengths, strengths)) / (2 * len(strengths) - 2))


def _mean_points(layout: Layout, fixtures: Floats, of_home: Floats, of_away: Floats) -> Floats:
    total = layout.by_team(of_home * fixtures, of_away * fixtures).total
    played = layout.by_team(fixtures).total
    return np.asarray(total / np.where(played > 0, played, np.nan))


def schedule_strength(
    strengths: Floats,
    home: Ints,
    away: Ints,
    neutral: Bools,
    home_advantage: float,
    draw_propensity: float,
    options: Options,
    points: Points,
) -> Floats:
    """How hard each team's share of some fixtures is, in points a match. Positive is harder.

    `strengths` holds every team of one fit, centred or pinned, and `home` and `away` index it.
    A team with none of the fixtures gets NaN.
    """
    field = Field(
        (strengths - strengths.mean())[None],
        np.array([home_advantage], dtype=np.float64),
        np.array([draw_propensity], dtype=np.float64),
        options,
        points,
    )
    if not len(home):
        return np.full(len(strengths), np.nan)
    fixtures = Listing.of(len(strengths), np.zeros_like(home), home, away, neutral)
    against_all, faced = field.expected_points(fixtures, np.ones(len(home)))
    return np.asarray((against_all - faced)[0])
