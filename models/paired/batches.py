"""Cut a run of rounds into batches of fits, and tally what each fit sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from trueladder.models.matches import Days, Floats, Ints, Matches
from trueladder.models.paired.layouts import Grid, Layout, Listing
from trueladder.models.paired.options import Options
from trueladder.models.paired.tallies import Tallies

BATCH_CELLS = 2**16  # a batch's arrays hold about this many numbers, or one fit's if that is more
MAX_TEAMS_IN_GRID = 32  # among more, most pairings tend not to have met
MAX_HALF_LIVES = 30  # older matches, under a billionth of a new one, would be lost in rounding

# What a home win, a draw and an away win each add to the wins, draws, losses and matches played.
_SHARES = {
    "model": [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]],
    "half": [[1, 0, 0, 1], [0.5, 1, 0.5, 1], [0, 0, 1, 1]],
    "drop": [[1, 0, 0, 1], [0, 0, 0, 0], [0, 0, 1, 1]],
    "home-loss": [[1, 0, 0, 1], [0, 0, 1, 1], [0, 0, 1, 1]],
}
_PLAYED, _FIXTURES, _COUNTS = 3, 4, 5  # a pairing's last count is of its fixtures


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
    filed = _FiledMatches(matches, options)
    known = np.bincount(filed.debut, minlength=len(filed.ends) + 1).cumsum()[:-1]
    start = 0
    while start < len(known):
        room = max(1, BATCH_CELLS // max(known[start] ** 2, filed.width(known[start])))
        stop = min(start + room, int(known.searchsorted(known[start], "right")))
        yield filed.batch(start, stop)
        start = stop


class _FiledMatches:
    """Matches in order of round, each filed under its fit and its outcome."""

    def __init__(self, matches: Matches, options: Options) -> None:
        self.matches, self.options = matches, options
        closes = np.append(matches.round[1:] != matches.round[:-1], True)
        self.ends = closes.nonzero()[0] + 1
        self.fit = closes.cumsum() - closes
        self.as_of = np.fmax.accumulate(matches.date)[self.ends - 1]
        self.grounds = 2 if matches.neutral.any() else 1

        self.debut = np.full(int(max(matches.home.max(), matches.away.max())) + 1, len(self.ends))
        np.minimum.at(self.debut, matches.home, self.fit)
        np.minimum.at(self.debut, matches.away, self.fit)

        margin = matches.home_score - matches.away_score - options.handicap
        if options.handicap:
            margin = margin.round(9)  # 1.3 - 1.0 is level with a handicap of 0.3
        self.outcome = 1 - np.sign(margin).astype(np.int64)  # 0, 1, 2: home win, draw, away win

    def in_grid(self, teams: int) -> bool:
        """The other links cost too much to evaluate where teams never met."""
        return teams <= MAX_TEAMS_IN_GRID and self.options.link == "logit"

    def width(self, teams: int) -> int:
        """How many pairings a fit among so many teams is tallied over."""
        return self.grounds * teams**2 if self.in_grid(teams) else len(self._pairings[0])

    def batch(self, start: int, stop: int) -> Batch:
        present, seen = self.debut <= start, slice(self.ends[stop - 1])
        teams, number = present.nonzero()[0], present.cumsum() - 1
        layout: Layout
        if self.in_grid(len(teams)):
            layout = Grid(len(teams), stop - start, self.grounds)
            home, away = number[self.matches.home[seen]], number[self.matches.away[seen]]
            pairing = (self.matches.neutral[seen] * len(teams) + home) * len(teams) + away
            counts, used = self._counts(start, stop, pairing, self.width(len(teams)))
            columns = [counts[:, column].reshape(layout.shape) for column in range(_COUNTS)]
        else:
            keys, pairing, first_met = self._pairings
            met = first_met <= np.arange(start, stop)[:, None]
            fit, entry = met.nonzero()
            home, away = np.divmod(keys >> 1, len(self.debut))
            sides = number[home][entry], number[away][entry]
            layout = Listing.of(len(teams), fit, *sides, (keys & 1).astype(bool)[entry])
            counts, used = self._counts(start, stop, pairing[seen], len(keys))
            columns = [counts[:, column][met] for column in range(_COUNTS)]

        columns[_PLAYED] = np.ascontiguousarray(columns[_PLAYED])  # every evaluation reads it
        tallies = Tallies(layout, *columns)
        rounds = self.matches.round[self.ends[start:stop] - 1]
        return Batch(rounds, self.as_of[start:stop], used, teams, tallies)

    @cached_property
    def _pairings(self) -> tuple[Ints, Ints, Ints]:
        """The keys of those that met, the one that each match is in, and the first fit of each."""
        matches = self.matches
        sides = matches.home.astype(np.int64) * len(self.debut) + matches.away
        keys, pairing = _distinct(sides * 2 + matches.neutral)
        first_met = np.full(len(keys), len(self.ends))
        np.minimum.at(first_met, pairing, self.fit)
        return keys, pairing, first_met

    def _counts(self, start: int, stop: int, pairing: Ints, width: int) -> tuple[Floats, Ints]:
        """By fit: each pairing's counts so far, and how many matches carry weight."""
        seen, shares = slice(len(pairing)), np.array(_SHARES[self.options.draws], np.float64).T
        cell = np.maximum(self.fit[seen] - start, 0) * (_COUNTS * width) + pairing
        counts = np.zeros((stop - start, _COUNTS, width))
        added = [*shares.take(self.outcome[seen], axis=1), 1.0 - self.matches.is_final[seen]]
        for column, amounts in enumerate(added):
            np.add.at(counts.ravel()[column * width :], cell, amounts)
        for before, row in pairwise(counts):  # several times as fast as cumsum down an axis
            row += before
        used = added[_PLAYED].cumsum()[self.ends[start:stop] - 1].astype(np.int64)
        if (half_life := self.options.half_life) is not None:
            for at, fit in enumerate(range(start, stop)):
                weights = self._fading(fit, half_life)
                so_far = slice(len(weights))
                for column, amounts in enumerate(added[:_FIXTURES]):
                    faded = weights * amounts[so_far]
                    counts[at, column] = np.bincount(pairing[so_far], faded, width)
                used[at] = np.count_nonzero(weights * added[_PLAYED][so_far])
        return counts, used

    def _fading(self, fit: int, half_life: float) -> Floats:
        """The weight of each match that a fit sees."""
        age = (self.as_of[fit] - self.matches.date[: self.ends[fit]]) / np.timedelta64(1, "D")
        return np.where(age <= MAX_HALF_LIVES * half_life, np.exp2(-age / half_life), 0)


def _distinct(keys: Ints) -> tuple[Ints, Ints]:
    """`np.unique` with its inverse. Sorting numbers is several times as fast as ordering them."""
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    tagged = np.sort(keys << bits | np.arange(len(keys)))
    ordered, inverse = tagged >> bits, np.empty_like(keys)
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    inverse[tagged & (1 << bits) - 1] = is_new.cumsum() - 1
    return ordered[is_new], inverse
