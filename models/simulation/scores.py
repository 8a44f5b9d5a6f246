"""Draw each side's score, once a match's result is drawn."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trueladder.models import scorelines
from trueladder.models.ladder.table import Numbers
from trueladder.models.matches import Bools, Floats, Ints
from trueladder.models.simulation.draws import normal_quantiles

_LOGISTIC_SD = float(np.pi / np.sqrt(3))
_QUANTILES = 256  # so that one random byte picks a score


class Drawn(NamedTuple):
    """Matches whose results are settled. All broadcast to (seasons, matches)."""

    home: Ints
    away: Ints
    home_wins: Bools
    away_wins: Bools
    luck: Numbers  # the uniform draw that settled it: the lower, the better for the home side
    expected_margin: Numbers
    byte: NDArray[np.uint8]  # a further draw


Scorer = Callable[[Drawn], tuple[Numbers, Numbers]]


def from_grids(grids: Floats) -> Scorer:
    """Each score has its share of its result, in grids of (home team, away team, goals, goals)."""
    teams, sides = len(grids), np.indices(scorelines.RESULT.shape, np.uint8).reshape(2, -1)
    by_result = np.argsort(scorelines.RESULT.ravel(), kind="stable")
    result = scorelines.RESULT.ravel()[by_result]
    cells = grids.reshape(teams * teams, -1)[:, by_result]
    shares = cells / np.add.reduceat(cells, np.searchsorted(result, range(3)), axis=1)[:, result]
    counts = np.diff(np.rint(shares.cumsum(axis=1) * _QUANTILES).astype(int), prepend=0).ravel()
    packed = np.tile((sides[0] << 4 | sides[1])[by_result], teams * teams).repeat(counts)

    def scores(drawn: Drawn) -> tuple[Numbers, Numbers]:
        results = 1 + drawn.away_wins.view(np.int8) - drawn.home_wins.view(np.int8)
        pair = (drawn.home * teams + drawn.away).astype(np.int32)
        within_pair = results.astype(np.int16) * _QUANTILES + drawn.byte
        both = packed.take(pair * (3 * _QUANTILES) + within_pair)
        return (both >> 4).astype(np.float32), (both & 15).astype(np.float32)

    return scores


def from_spreads(
    total: Callable[[Ints, Ints, Numbers], Floats], margin_sd: float, total_sd: float
) -> Scorer:
    """The margin is luck's quantile of a logistic distribution, pushed to the result's side of
    zero. The total is normal about `total(home, away, expected margin)`."""
    surprises = np.float32(total_sd) * normal_quantiles(_QUANTILES)

    def scores(drawn: Drawn) -> tuple[Numbers, Numbers]:
        luck = np.clip(drawn.luck, np.float32(1e-7), np.float32(1 - 1e-7))
        surprise = np.float32(margin_sd / _LOGISTIC_SD) * np.log((1 - luck) / luck)
        margin = np.rint(drawn.expected_margin + surprise, dtype=np.float32)
        home_lead = drawn.home_wins * np.maximum(margin, 1)
        away_lead = drawn.away_wins * np.maximum(-margin, 1)
        both = total(drawn.home, drawn.away, drawn.expected_margin) + surprises.take(drawn.byte)
        lower = np.maximum(np.rint((both - home_lead - away_lead) / 2, dtype=np.float32), 0)
        return lower + home_lead, lower + away_lead

    return scores
