"""Matches summed over each pair of teams that met, in batches of fits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.matches import Days, Floats, Ints, Matches
from models.paired.options import Options

# A fit's parameters are a row: the strengths, then home advantage α, then log ν.
STRENGTHS, HOME, DRAW = slice(None, -2), -2, -1

BATCH_CELLS = 2**16  # a batch's arrays hold about this many numbers, or one fit's if that is more
MAX_HALF_LIVES = 30  # older matches, under a billionth of a new one, would be lost in rounding
_FIXTURES = 3  # counted after the three outcomes


@dataclass(frozen=True)
class Tallies:
    """Fits among the same teams, with an entry for each (fit, home, away, ground) that occurred.

    Entries are in that order. A fit's entries owe nothing to the other fits of its batch, and
    every sum runs within one fit, so later rounds cannot change a bit of its results.
    """

    width: int  # parameters in a fit
    bounds: Ints  # where each fit's entries start, and where the last one's end
    home: Ints  # positions in the flattened (fit, parameter) array
    away: Ints
    cells: Ints  # positions in flattened square matrices of side width + 1
    hosted: Floats  # 1, or 0 on neutral ground
    wins: Floats  # the home side's, weighted; with `half`, wins and losses include the draws
    draws: Floats
    losses: Floats
    fixtures: Floats  # matches played, unweighted and finals aside

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def head(self, fits: int) -> "Tallies":
        """The first fits, without copying."""
        if fits == len(self):
            return self
        end = self.bounds[fits]
        results = self.hosted, self.wins, self.draws, self.losses, self.fixtures
        return Tallies(
            self.width,
            self.bounds[: fits + 1],
            self.home[:end],
            self.away[:end],
            self.cells[:end],
            *(column[:end] for column in results),
        )

    @cached_property
    def _sizes(self) -> Ints:
        return self.bounds[1:] - self.bounds[:-1]

    def spread(self, per_fit: Floats) -> Floats:
        """Each fit's value at each of its entries."""
        return per_fit.repeat(self._sizes)

    def by_fit(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.bounds[:-1])

    def by_team(self, of_home: Floats, of_away: Floats) -> Floats:
        """Each team's total, laid out as parameters."""
        size = len(self) * self.width
        totals = np.bincount(self.home, of_home, size) + np.bincount(self.away, of_away, size)
        return np.asarray(totals, dtype=np.float64).reshape(-1, self.width)


@dataclass(frozen=True)
class Batch:
    """Consecutive rounds in which no new team appears."""

    rounds: Ints
    as_of: Days
    matches: Ints  # how many carry weight in each fit
    teams: Ints  # the caller's numbers
    tallies: Tallies


def batches(matches: Matches, options: Options) -> Iterator[Batch]:
    """What the fit after each round sees."""
    if (matches.round[1:] < matches.round[:-1]).any():
        matches = matches.take(np.argsort(matches.round, kind="stable"))
    ledger = _Ledger(matches, options)
    known = np.bincount(ledger.debut, minlength=len(ledger.ends) + 1).cumsum()[:-1]
    start = 0
    while start < len(known):
        room = max(1, BATCH_CELLS // max(known[start] ** 2, len(ledger.home)))
        stop = min(start + room, int(known.searchsorted(known[start], "right")))
        yield ledger.batch(start, stop)
        start = stop


class _Ledger:
    """Matches in order of round, each filed under its pairing and its outcome."""

    def __init__(self, matches: Matches, options: Options) -> None:
        self.matches, self.options = matches, options
        closes = np.append(matches.round[1:] != matches.round[:-1], True)
        self.ends = closes.nonzero()[0] + 1
        self.fit = closes.cumsum() - closes
        self.as_of = np.fmax.accumulate(matches.date)[self.ends - 1]

        teams = int(max(matches.home.max(), matches.away.max())) + 1
        self.debut = np.full(teams, len(self.ends))
        np.minimum.at(self.debut, matches.home, self.fit)
        np.minimum.at(self.debut, matches.away, self.fit)
        keys = (matches.home.astype(np.int64) * teams + matches.away) * 2 + matches.neutral
        pairings, self.pairing = np.unique(keys, return_inverse=True)
        self.home, self.away = np.divmod(pairings >> 1, teams)
        self.hosted = 1.0 - (pairings & 1)
        self.first_met = np.full(len(pairings), len(self.ends))
        np.minimum.at(self.first_met, self.pairing, self.fit)

        margin = matches.home_score - matches.away_score - options.handicap
        if options.handicap:
            margin = margin.round(9)  # 1.3 - 1.0 is level with a handicap of 0.3
        won, drawn = margin > 0, margin == 0
        if options.draws == "home-loss":
            drawn[:] = False
        self.outcome = 2 - 2 * won - drawn  # 0, 1, 2: home win, draw, away win
        self.counted = ~drawn if options.draws == "drop" else np.ones(len(matches), dtype=bool)

    def batch(self, start: int, stop: int) -> Batch:
        met = self.first_met <= np.arange(start, stop)[:, None]
        cells = met.ravel().nonzero()[0]
        fit, pairing = np.divmod(cells, len(self.home))
        counts = self._running_counts(start, stop)
        fixtures = counts[:, _FIXTURES].ravel()[cells]
        used = self.counted[: self.ends[stop - 1]].cumsum()[self.ends[start:stop] - 1]
        if self.options.half_life is not None:
            for row in range(stop - start):
                counts[row, :_FIXTURES], used[row] = self._fade(start + row, self.options.half_life)
        wins, draws, losses = (counts[:, outcome].ravel()[cells] for outcome in range(_FIXTURES))
        if self.options.draws == "half":
            wins, losses = wins + draws / 2, losses + draws / 2

        present = self.debut <= start
        teams, number = present.nonzero()[0], present.cumsum() - 1
        width = len(teams) + 2
        home, away = number[self.home][pairing], number[self.away][pairing]
        tallies = Tallies(
            width,
            fit.searchsorted(np.arange(stop - start + 1)),
            fit * width + home,
            fit * width + away,
            (fit * (width + 1) + home) * (width + 1) + away,
            self.hosted[pairing],
            wins,
            draws,
            losses,
            fixtures,
        )
        rounds = self.matches.round[self.ends[start:stop] - 1]
        return Batch(rounds, self.as_of[start:stop], used, teams, tallies)

    def _running_counts(self, start: int, stop: int) -> Floats:
        """By fit: each pairing's home wins, draws, away wins and fixtures so far."""
        seen, pairings = slice(self.ends[stop - 1]), len(self.home)
        cell = np.maximum(self.fit[seen] - start, 0) * 4 * pairings + self.pairing[seen]
        counts = np.zeros((stop - start, 4, pairings))
        np.add.at(counts.ravel(), (cell + self.outcome[seen] * pairings)[self.counted[seen]], 1.0)
        np.add.at(counts.ravel(), cell[~self.matches.is_final[seen]] + _FIXTURES * pairings, 1.0)
        for row in range(1, stop - start):  # several times as fast as cumsum down an axis
            counts[row] += counts[row - 1]
        return counts

    def _fade(self, fit: int, half_life: float) -> tuple[Floats, int]:
        """Each pairing's outcomes weighted by their age, and how many matches carry weight."""
        seen, pairings = slice(self.ends[fit]), len(self.home)
        age = (self.as_of[fit] - self.matches.date[seen]) / np.timedelta64(1, "D")
        used = self.counted[seen] & (age <= MAX_HALF_LIVES * half_life)
        cell = self.outcome[seen] * pairings + self.pairing[seen]
        totals = np.bincount(cell[used], np.exp2(-age[used] / half_life), 3 * pairings)
        return np.asarray(totals, dtype=np.float64).reshape(3, -1), int(used.sum())
