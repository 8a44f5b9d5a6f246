"""Results summed over each pairing, for a batch of fits."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from trueladder.models.matches import Floats
from trueladder.models.paired.layouts import Layout, Sums, row_sums

# A fit's parameters are a row: the strengths, then home advantage α, then log ν.
STRENGTHS, HOME, DRAW = slice(None, -2), -2, -1


def by_parameter(strengths: Floats, home: Floats | float = 0, draw: Floats | float = 0) -> Floats:
    rows = np.empty((len(strengths), strengths.shape[1] + 2))
    rows[:, STRENGTHS], rows[:, HOME], rows[:, DRAW] = strengths, home, draw
    return rows


@dataclass(frozen=True)
class Tallies:
    """Fits among the same teams, with these counts at each of the layout's entries."""

    layout: Layout
    wins: Floats  # the home side's, weighted; with `half`, wins and losses include the draws
    draws: Floats
    losses: Floats
    played: Floats  # those three, with each match counted once
    fixtures: Floats  # matches played, unweighted and finals aside

    def head(self, fits: int) -> Self:
        """The first fits, without copying."""
        if fits == self.layout.fits:
            return self
        kept = self.layout.entries(0, fits)
        counts = self.wins, self.draws, self.losses, self.played, self.fixtures
        return type(self)(self.layout.head(fits), *[each[kept] for each in counts])

    @cached_property
    def sums(self) -> tuple[Sums, Sums, Sums]:
        """Of the home side's wins, of the draws, and of its losses."""
        wins, draws, losses = map(self.layout.by_team, (self.wins, self.draws, self.losses))
        return wins, draws, losses

    @cached_property
    def record(self) -> tuple[Floats, Floats]:
        """Each team's wins and its losses, with those of all hosts in the place of α."""
        wins, _, losses = self.sums
        return (
            by_parameter(wins.home + losses.away, row_sums(wins.host)),
            by_parameter(losses.home + wins.away, row_sums(losses.host)),
        )
