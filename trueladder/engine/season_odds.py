"""The rest of a season, simulated. The refresh and the commands all come here."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa

from trueladder.engine.pool import Pool
from trueladder.engine.season import Remaining, Season
from trueladder.engine.simulation_limits import MOST_FIXTURES, RUNS, SEED
from trueladder.engine.text import STAKES
from trueladder.models import form, ladder, simulation
from trueladder.models.matches import Floats, Ints
from trueladder.warehouse import catalog, tables
from trueladder.warehouse.errors import TrueladderError

TOP_PLACES = ("p_first", "p_top_four")  # the chances that every league has
_NOTHING = Remaining(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, bool), None)


class CannotSimulateError(TrueladderError):
    pass


@dataclass(frozen=True)
class SeasonSoFar:
    """A season as it stood at the end of a day, and the matches that it had left."""

    pool: Pool  # with no later result
    season: Season
    as_of: np.datetime64
    left: Remaining
    fixture_rows: Ints  # in the pool, in order of date
    at_split: bool  # the groups have yet to begin, and what is left is theirs

    @classmethod
    def of(
        cls,
        pool: Pool,
        code: str,
        year: int,
        *,
        after_round: int | None = None,
        day: np.datetime64 | None = None,
        has_ended: bool = False,
    ) -> Self:
        """`has_ended` says that whatever is missing from it was never played."""
        rows = own_rows(pool, code, year)
        lists_fixtures = not pool.played[rows].all()
        if after_round is not None:
            pool = pool.after_round(code, year, after_round)
        if day is not None:
            pool = pool.up_to(day)
        played, coming = rows[pool.played[rows]], rows[~pool.played[rows]]
        so_far = pool.table(played), pool.table(coming), pool.rulebook
        season = Season.of(code, year, *so_far, with_waiting_teams=True)
        if season.rules.format.meetings and not lists_fixtures:
            # The matches played since are only a part of what the format had left.
            season = replace(season, listed=pool.table(coming[:0]))
        subject = f"The remaining fixtures of {code} {year}"
        if (left := _NOTHING if has_ended else season.remaining) is None:
            lack = "Its format does not tell them, or some of its clubs have yet to appear."
            lack = "None is listed." if season.sport.lists_fixtures else lack
            raise CannotSimulateError(f"{subject} cannot be known. {lack}")
        if len(left.home) > MOST_FIXTURES:
            raise CannotSimulateError(
                f"{subject} number {len(left.home):,}. At most {MOST_FIXTURES:,} can be simulated."
            )
        if left.listed is not None:  # so that a change of date leaves each match its own luck
            order = np.lexsort((left.away, left.home))
            left = Remaining._make(each[order] for each in (*left[:3], left.listed))
        groups = None
        if not has_ended and not len(left.home):
            groups = ladder.fixtures_at_split(season.matches, season.rules)
        if groups:
            left = Remaining(*groups, np.zeros(len(groups[0]), bool), None)
        as_of = season.matches.date.max() if season.matches else pool["date"][rows].min() - 1
        pool = pool.up_to(as_of if day is None else min(as_of, day))
        if not pool.played.any():
            raise CannotSimulateError(f"Nothing is known of {code} before {year} began.")
        return cls(pool, season, as_of, left, coming, bool(groups))

    @property
    def round(self) -> int:
        return int(self.season.matches.round.max(initial=0))

    @property
    def is_over(self) -> bool:
        played, rules = self.season.matches, self.season.rules
        return not len(self.left.home) and not simulation.has_stages_left(played, rules)

    @property
    def at_stake(self) -> list[str]:
        """The chances that decide something. Where none is known to, the top places stand in."""
        stakes = self.season.rules.stakes
        fits = {
            "p_title": stakes.title,
            "p_promotion": stakes.promotion,
            "p_play_offs": stakes.promotion and stakes.promotion.play_offs,
            "p_top_four": stakes.top_four,
            "p_relegation_play_off": stakes.play_off,
            "p_relegation": stakes.relegated,
            "p_finals": stakes.finalists,
            "p_flag": stakes.finals,
        }
        return [name for name in STAKES.values() if fits.get(name)] or list(TOP_PLACES)

    def rows(self, odds: simulation.SeasonOdds, model: str) -> pa.Table:
        """Of season_odds."""
        columns = self.season.labelled(
            {name: column.round(4) for name, column in odds.teams.items()},
            round=self.round,
            model=model,
            p_positions=odds.positions.tolist(),
            certain=[" ".join(names) or None for names in odds.certain],
            at_stake=" ".join(self.at_stake),
        )
        return tables.declared()["season_odds"].rows(columns, len(self.season.teams))

    @property
    def knows_grounds(self) -> bool:
        """Whether each match left has a ground that the forecasts allow for."""
        return self.left.listed is not None and "venue" in self.pool.sport.evidence

    def can_share_walk_of(self, whole: Pool) -> bool:
        """Whether that walk, paused on this day, knows just what a walk of its own would.

        It would not if it had learnt a match of a later round by then, or if it went on to price
        the listed fixtures' grounds from later results.
        """
        unknown = whole.played != self.pool.played
        if not self.knows_grounds:
            unknown &= whole["date"] <= self.as_of
        return not unknown.any()


class Simulator:
    """Sets up a pool's seasons as they stood on many days, from one walk where it can."""

    def __init__(
        self, pool: Pool, days: Sequence[SeasonSoFar], resume: form.Checkpoint | None = None
    ) -> None:
        self._pool = pool
        self._days = sorted({each.as_of for each in days if each.can_share_walk_of(pool)})
        self.walked = pool.walk(self._days, resume)

    def simulation(
        self, so_far: SeasonSoFar, model: str, seed: int = SEED, runs: int = RUNS
    ) -> simulation.Simulation:
        season, left = so_far.season, so_far.left
        if so_far.can_share_walk_of(self._pool):
            output, place = self.walked.models[model], self._days.index(so_far.as_of)
        else:
            output = so_far.pool.walk([so_far.as_of], self.walked.checkpoint).models[model]
            place = 0
        tier = catalog.get(season.competition).tier
        strengths = output.earlier[place].strengths(season.teams, season.year, tier)
        edge: Floats | float = 0.0
        if so_far.knows_grounds:
            edge = output.forecasts["venue_edge"][so_far.fixture_rows[left.listed]]
            edge = edge - strengths.home_advantage * ~left.neutral
        fixtures = simulation.Fixtures(left.home, left.away, left.neutral, edge)
        beliefs = simulation.match_model(strengths)
        return simulation.Simulation(
            season.matches, fixtures, season.rules, beliefs, seed, runs, so_far.at_split
        )

    def odds(self, so_far: SeasonSoFar, model: str, seed: int = SEED, runs: int = RUNS) -> pa.Table:
        return so_far.rows(simulation.simulate(self.simulation(so_far, model, seed, runs)), model)


def after_rounds(pool: Pool, code: str, year: int, rounds: Sequence[int]) -> list[SeasonSoFar]:
    """The season after each of these rounds from which it can be simulated."""
    found = []
    for round_ in rounds:
        with suppress(CannotSimulateError):
            found.append(SeasonSoFar.of(pool, code, year, after_round=round_))
    return found


def own_rows(pool: Pool, code: str, year: int) -> Ints:
    """A season's rows, but for those of guests from another division."""
    rows = pool.seasons[code, year]
    return rows.compress(~pool["has_guest"][rows])


def rounds_played(pool: Pool, code: str, year: int) -> list[int]:
    rows = own_rows(pool, code, year)
    return sorted(set(pool["round"][rows[pool.played[rows]]].tolist()))
