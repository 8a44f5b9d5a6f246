"""Keeping the odds of a competition's latest season, and simulating only what is stale."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from trueladder.engine.match_stakes import odds_and_stakes
from trueladder.engine.pool import Pool
from trueladder.engine.season_odds import CannotSimulateError, SeasonSoFar, Simulator, after_rounds
from trueladder.engine.steps.forecast_recipes import Recipes
from trueladder.engine.threads import side_by_side
from trueladder.warehouse.store.draft import Draft

Tables = dict[str, pa.Table | None]
ODDS_TABLES = ("season_odds", "season_odds_by_round", "match_stakes")
ROUND = "odds after round "
# Twice the largest real league's. A user's larger season keeps no earlier rounds, or no stakes.
_MOST_TEAMS, _MOST_ROUNDS_TIMES_MATCHES = 60, 50_000


def in_progress(pool: Pool, code: str, year: int) -> SeasonSoFar | None:
    with suppress(CannotSimulateError):
        if not pool.obstacle() and not (so_far := SeasonSoFar.of(pool, code, year)).is_over:
            return so_far
    return None


def round_recipes(now: SeasonSoFar, recipes: Recipes) -> dict[str, object]:
    """By the name of each round's output."""
    matches = now.season.matches
    size = len(set(matches.round.tolist())) * (len(matches) + len(now.left.home))
    if len(now.season.teams) > _MOST_TEAMS or size > _MOST_ROUNDS_TIMES_MATCHES:
        return {}
    return {f"{ROUND}{round_}": recipe for round_, recipe in recipes.of_rounds(now).items()}


class OddsJob:
    """One season's part in a pool's work."""

    def __init__(
        self, draft: Draft, now: SeasonSoFar, outputs: Iterable[str], stale: Collection[str]
    ) -> None:
        self.now = now
        rounds = (int(name.removeprefix(ROUND)) for name in outputs if name.startswith(ROUND))
        earlier = [each for each in rounds if each != now.round]
        self.stale_rounds = [each for each in earlier if f"{ROUND}{each}" in stale]
        fresh = pa.array([each for each in earlier if each not in self.stale_rounds], pa.int32())
        stored = draft.read("season_odds_by_round", [(now.season.competition, now.season.year)])
        self._kept = stored.filter(pc.is_in(stored["round"], fresh))

    def earlier(self, pool: Pool) -> list[SeasonSoFar]:
        season = self.now.season
        return after_rounds(pool, season.competition, season.year, self.stale_rounds)

    def tables(self, odds: pa.Table, stakes: pa.Table | None, rounds: list[pa.Table]) -> Tables:
        by_round = pa.concat_tables([self._kept, *rounds, odds])
        return dict(zip(ODDS_TABLES, (odds, by_round, stakes), strict=True))


def simulated(
    simulator: Simulator, earlier: Mapping[OddsJob, Sequence[SeasonSoFar]], model: str
) -> list[Tables]:
    """Each job's tables, given the earlier rounds that it lacks."""

    def with_stakes(now: SeasonSoFar) -> tuple[pa.Table, pa.Table | None]:
        if len(now.season.teams) > _MOST_TEAMS:
            return simulator.odds(now, model), None
        return odds_and_stakes(now, simulator.simulation(now, model), model)

    days = chain.from_iterable(earlier.values())
    calls: list[Callable[[], Any]] = [partial(with_stakes, job.now) for job in earlier]
    calls += [partial(simulator.odds, day, model) for day in days]
    rounds = iter(side_by_side(calls))
    latest = list(islice(rounds, len(earlier)))
    return [
        job.tables(odds, stakes, list(islice(rounds, len(earlier[job]))))
        for job, (odds, stakes) in zip(earlier, latest, strict=True)
    ]
