"""The methods of `Warehouse` about how a season will end."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from trueladder.api.results import Day, answered, public
from trueladder.engine.simulation_limits import RUNS, SEED
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from pandas import DataFrame


class SeasonOdds:
    _home: Home

    @public
    def simulate(
        self,
        *competitions: str,
        season: int | str | None = None,
        round: int | None = None,
        model: str | None = None,
        seed: int = SEED,
        runs: int = RUNS,
        positions: bool = False,
        date: Day | None = None,
        given: Iterable[Sequence[str]] | None = None,
        by_round: bool = False,
    ) -> DataFrame:
        """Each team's chances, from playing the rest of a season `runs` times.

        With `round` or `date`, it starts there and knows nothing later. `given` takes coming
        results for granted, as in `[("Leeds", "Arsenal", "H")]`. There is a row for each team and
        finishing position with `positions`, and for each team and round with `by_round`.
        """
        from trueladder.engine.questions import joined
        from trueladder.engine.questions.simulate import simulate

        asked = competitions, season, round, model, seed, runs, positions, date, given, by_round
        return answered(joined(simulate(self._home, *asked)))

    @public
    def stakes(
        self,
        *competitions: str,
        season: int | str | None = None,
        round: int | None = None,
        date: Day | None = None,
        model: str | None = None,
        stake: str | None = None,
        seed: int = SEED,
        runs: int = RUNS,
    ) -> DataFrame:
        """The coming matches, biggest first, with each side's chance after a win, draw and loss.

        Each side has the chance that the match moves most, unless `stake` names one, such as
        "title". The other options are those of `simulate`.
        """
        from trueladder.engine.questions.stakes import as_one, stakes

        asked = competitions, season, round, date, model, stake, seed, runs
        return answered(as_one(stakes(self._home, *asked)))
