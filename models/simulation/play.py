"""Draw strengths, and from them results, for a batch of seasons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from trueladder.models.ladder.table import Numbers, Results, of_teams
from trueladder.models.matches import Bools, Floats, Ints
from trueladder.models.simulation import draws
from trueladder.models.simulation.scores import Drawn, Scorer

OPEN, HOME_WIN, DRAW, AWAY_WIN = range(-1, 3)
MOST_TEAMS_DENSE = 200  # up to which a matrix product picks teams out faster than indices do
_LEAST_CHANCE = np.float32(1e-12)


@dataclass(frozen=True)
class Fixtures:
    """Matches to play. Sides are (matches,), or (seasons, matches) where they follow the table."""

    home: Ints
    away: Ints
    neutral: Bools
    venue_edge: Floats | float = 0.0  # margin that the ground adds to the usual home advantage

    def take(self, which: Ints) -> Self:
        neutral, edge = (
            np.broadcast_to(x, self.home.shape) for x in (self.neutral, self.venue_edge)
        )
        return type(self)(self.home[which], self.away[which], neutral[which], edge[which])


@dataclass(frozen=True)
class MatchModel:
    """What is believed about the teams today, in units of score margin.

    `outcomes(lead, home, away, neutral)` gives the chances of a home win and of a draw, and the
    expected margin. `lead` is the home side's strength minus the away side's, before home
    advantage, as float32 (seasons, matches); the other arguments broadcast to it. It is the inner
    loop, so it does well to stay in float32. Its chances are for known strengths, since
    doubt about them is drawn here.
    """

    mean: Floats
    covariance: Floats
    weekly_drift: float  # the variance that a week adds to each strength
    outcomes: Callable[[Numbers, Ints, Ints, Bools], tuple[Numbers, Numbers, Numbers]]
    scores: Scorer

    @cached_property
    def spread(self) -> Numbers:
        """A root of the covariance, which is singular since strengths sum to zero."""
        variances, directions = np.linalg.eigh(self.covariance)
        root: Numbers = (directions * np.sqrt(np.abs(variances))).astype(np.float32)
        return root


class SeasonBatch:
    """A batch of seasons under way, each with true strengths of its own."""

    def __init__(self, model: MatchModel, count: int, rng: np.random.Generator) -> None:
        self._model = model
        self._rng = rng
        doubt = draws.normal(rng, (count, len(model.mean)))
        self.strength = model.mean.astype(np.float32) + doubt @ model.spread.T

    def drift(self, weeks: float) -> Numbers:
        """Let the weeks pass, and give each strength's average over them.

        The order of fixtures is seldom known, so a stage is played at these averages. A random
        walk's average is half its whole step, plus independent noise of 1/12 the step's variance.
        """
        spread = float(np.sqrt(self._model.weekly_drift * weeks))
        step, wander = spread * draws.normal(self._rng, (2, *self.strength.shape))
        average: Numbers = self.strength + step / 2 + wander / 12**0.5
        self.strength += step
        return average


@dataclass(frozen=True)
class Stage:
    """A part of each season in a batch, through which the strengths hold still."""

    model: MatchModel
    strength: Numbers  # (seasons, teams)
    rng: np.random.Generator

    def play(self, fixtures: Fixtures, results: Ints | None = None) -> Results:
        """Draw the results, but for any that `results` does not leave OPEN, and then the scores."""
        p_home, p_draw, expected = self.outcomes(fixtures)
        luck, byte = draws.uniform_and_byte(self.rng, p_home.shape)
        home_wins, away_wins = luck < p_home, luck >= p_home + p_draw
        if results is not None:
            is_open, is_home, is_away = (results == each for each in (OPEN, HOME_WIN, AWAY_WIN))
            home_wins, away_wins = home_wins & is_open | is_home, away_wins & is_open | is_away
            # Luck still sets the margin, so it is squeezed into the result's own range.
            least = p_home * (results >= DRAW) + p_draw * is_away
            most = np.where(is_open | is_away, 1, p_home + p_draw * ~is_home)
            luck = least + luck * (most - least)
        drawn = Drawn(fixtures.home, fixtures.away, home_wins, away_wins, luck, expected, byte)
        home_score, away_score = self.model.scores(drawn)
        return Results(fixtures.home, fixtures.away, home_score, away_score, np.ones(1, dtype=bool))

    def home_side_advances(self, fixtures: Fixtures) -> Bools:
        """Play matches that must have a winner, as if a draw were played again."""
        p_home, p_draw, _ = self.outcomes(fixtures)
        advances: Bools = self.rng.random(p_home.shape) * (1 - p_draw) < p_home
        return advances

    def chances(self, fixtures: Fixtures) -> Numbers:
        """As (result, seasons, matches)."""
        p_home, p_draw, _ = self.outcomes(fixtures)
        return np.maximum([p_home, p_draw, 1 - p_home - p_draw], _LEAST_CHANCE)

    def outcomes(self, fixtures: Fixtures) -> tuple[Numbers, Numbers, Numbers]:
        if fixtures.home.ndim == 1 and (teams := self.strength.shape[1]) <= MOST_TEAMS_DENSE:
            each = np.eye(teams, dtype=np.float32)
            lead = self.strength @ (each[:, fixtures.home] - each[:, fixtures.away])
        else:
            lead = of_teams(self.strength, fixtures.home) - of_teams(self.strength, fixtures.away)
        if np.any(fixtures.venue_edge):
            lead += np.asarray(fixtures.venue_edge, dtype=np.float32)
        return self.model.outcomes(lead, fixtures.home, fixtures.away, fixtures.neutral)


def weeks_for(matches: int, teams: int) -> float:
    """At a match a week for each team."""
    return 2 * matches / teams
