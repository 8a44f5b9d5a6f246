"""Two ways to hold a number for each pairing in a batch of fits, and to sum such numbers.

A pairing is a home side, an away side and a ground, and an entry is a pairing in one fit. Every
sum runs within one fit, so later rounds cannot change a bit of its results.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np

from trueladder.models.matches import Bools, Floats, Ints


class Sums(NamedTuple):
    """Some quantity summed for each fit and team."""

    home: Floats  # over the matches in which the team is named first
    away: Floats
    host: Floats  # the same two, less the matches on neutral ground
    visitor: Floats

    @classmethod
    def of(cls, home: Floats, away: Floats) -> Self:
        """From sums by fit, ground and team."""
        host, visitor = home[:, 0], away[:, 0]
        if home.shape[1] == 1:
            return cls(host, visitor, host, visitor)
        return cls(host + home[:, 1], visitor + away[:, 1], host, visitor)

    @property
    def total(self) -> Floats:
        return self.home + self.away


class Grid:
    """Every pairing, met or not, by fit, ground, home side and away side. Quick for a league.

    The second ground, if there is one, is neutral.
    """

    def __init__(self, teams: int, fits: int, grounds: int) -> None:
        self.teams, self.fits, self.grounds = teams, fits, grounds
        self.shape = fits, grounds, teams, teams

    def entries(self, start: int, stop: int) -> slice:
        """Those of some consecutive fits."""
        return slice(start, stop)

    def head(self, fits: int) -> Self:
        return type(self)(self.teams, fits, self.grounds)

    def pairings(self, fit: int, which: Ints) -> tuple[Ints, Ints, Bools]:
        """The home side, the away side and whether it is neutral, at some of a fit's entries."""
        ground, home, away = np.unravel_index(which, self.shape[1:])
        return home, away, ground > 0

    def sides(self, of_host: Floats, of_home: Floats, of_away: Floats) -> tuple[Floats, Floats]:
        """At each entry, the home side's value (`of_host` unless neutral) and the away side's."""
        home = of_host if self.grounds == 1 else np.concatenate([of_host, of_home], 1)
        # Repeating is quicker than broadcasting along so short an axis.
        away = of_away[:, None].repeat(self.grounds * self.teams, 1)
        return home.repeat(self.teams).reshape(self.shape), away.reshape(self.shape)

    def by_entry(self, if_hosted: Floats, if_neutral: Floats) -> Floats:
        """A number for each fit, spread or ready to broadcast over its entries."""
        return np.array([if_hosted, if_neutral][: self.grounds]).T[..., None, None]

    def by_fit(self, values: Floats) -> Floats:
        by_ground = row_sums(values.reshape(self.fits, self.grounds, -1))
        return np.asarray(by_ground[:, 0] if self.grounds == 1 else by_ground.sum(axis=1))

    def by_team(self, of_home: Floats, of_away: Floats | None = None) -> Sums:
        """`of_home` serves the away sides too, unless they are given their own."""
        each = ones(self.teams)
        return Sums.of(of_home @ each, each @ (of_home if of_away is None else of_away))

    def by_pair(self, values: Floats) -> Floats:
        """By fit, home side and away side."""
        return values[:, 0] if self.grounds == 1 else values[:, 0] + values[:, 1]


@dataclass(frozen=True)
class Listing:
    """The same methods over only the pairings that met, in order of fit.

    To be solved, a fit must list each pairing once, in order of home side.
    """

    teams: int
    bounds: Ints  # where each fit's entries start, and where the last one's end
    home: Ints
    away: Ints
    neutral: Bools
    home_slot: Ints  # positions in a flattened (fit, ground, team) array
    away_slot: Ints

    @classmethod
    def of(cls, teams: int, fit: Ints, home: Ints, away: Ints, neutral: Bools) -> Self:
        bounds, row = fit.searchsorted(np.arange(fit[-1] + 2)), (2 * fit + neutral) * teams
        return cls(teams, bounds, home, away, neutral, row + home, row + away)

    @property
    def fits(self) -> int:
        return len(self.bounds) - 1

    def entries(self, start: int, stop: int) -> slice:
        return slice(self.bounds[start], self.bounds[stop])

    def head(self, fits: int) -> Self:
        kept = self.entries(0, fits)
        pairings = self.home[kept], self.away[kept], self.neutral[kept]
        slots = self.home_slot[kept], self.away_slot[kept]
        return type(self)(self.teams, self.bounds[: fits + 1], *pairings, *slots)

    def pairings(self, fit: int, which: Ints) -> tuple[Ints, Ints, Bools]:
        which = self.bounds[fit] + which
        return self.home[which], self.away[which], self.neutral[which]

    def sides(self, of_host: Floats, of_home: Floats, of_away: Floats) -> tuple[Floats, Floats]:
        home, away = np.concatenate([of_host, of_home], 1), np.concatenate([of_away, of_away], 1)
        # Slots are always in range, and "clip" skips a slow check.
        return home.take(self.home_slot, mode="clip"), away.take(self.away_slot, mode="clip")

    def by_entry(self, if_hosted: Floats, if_neutral: Floats) -> Floats:
        sizes = np.diff(self.bounds)
        return np.where(self.neutral, if_neutral.repeat(sizes), if_hosted.repeat(sizes))

    def by_fit(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.bounds[:-1])

    def by_team(self, of_home: Floats, of_away: Floats | None = None) -> Sums:
        home, away = np.zeros((2, self.fits, 2, self.teams))
        np.add.at(home.ravel(), self.home_slot[self._runs], np.add.reduceat(of_home, self._runs))
        np.add.at(away.ravel(), self.away_slot, of_home if of_away is None else of_away)
        return Sums.of(home, away)

    def by_pair(self, values: Floats) -> Floats:
        squares = np.zeros((self.fits, 2, self.teams, self.teams))
        squares.put(self.home_slot * self.teams + self.away, values)
        return np.asarray(squares[:, 0] + squares[:, 1])

    @cached_property
    def _runs(self) -> Ints:
        """Where each home side's run of entries starts. It is quicker to sum a run in one go."""
        return np.append(True, self.home_slot[1:] != self.home_slot[:-1]).nonzero()[0]


Layout = Grid | Listing


def row_sums(values: Floats) -> Floats:
    sums: Floats = np.vecdot(values, ones(values.shape[-1]))
    return sums


@cache
def ones(count: int) -> Floats:
    """A product with these sums short rows several times as fast as `sum` does."""
    return np.ones(count)
