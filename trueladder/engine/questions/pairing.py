"""The forecast of a match between any two teams, for `predict`, `compare` and the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from math import isnan
from statistics import mode
from typing import Any, NamedTuple, Self

import numpy as np

from trueladder.engine import checkpoints
from trueladder.engine.forecast_tables import as_published
from trueladder.engine.pool import Pool
from trueladder.engine.season_odds import CannotSimulateError, SeasonSoFar
from trueladder.models import form
from trueladder.models.matches import Columns
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row

_SCORES = (
    *("expected_home_score", "expected_away_score", "p_over_2_5", "p_both_score"),
    *("home_rate", "away_rate", "margin_sd", "total_sd"),
)


class Pairing(NamedTuple):
    competition: str  # the one asked about, though the two may play in another
    home_team: str
    away_team: str
    neutral: bool = False


@dataclass(frozen=True)
class Pricer:
    pool: Pool
    resume: form.Checkpoint | None

    @classmethod
    def published(cls, home: Home, reader: Reader, code: str, until: date | None = None) -> Self:
        """Knowing nothing of the days after `until`."""
        pool = Pool.published(reader, code)
        if until and (pool.played & (later := pool["date"] > np.datetime64(until))).any():
            pool = pool.up_to(np.datetime64(until)).take(
                np.flatnonzero(~later | (pool["season"] == pool["season"][~later].max()))
            )
        return cls(pool, checkpoints.load(home, pool))

    @property
    def teams(self) -> list[str]:
        return sorted(self._last_rows)

    def is_current(self, pairing: Pairing) -> bool:
        """Whether both teams have played in the last year that the pool covers."""
        days = self.pool["date"][[self._last_rows[team] for team in pairing[1:3]]]
        return bool(days.min() > self._next_day - 365)

    def forecasts(self, pairings: Sequence[Pairing], model: str) -> list[Row]:
        """Of each pair's next listed fixture, else of a match on the day after the last result.

        Once their season is over, that match opens the next one.
        """
        pool, day, is_over = self.pool, self._next_day, cache(self._is_over)
        rows: list[Row] = []
        added: list[tuple[int, Row]] = []
        places: list[int | None] = []  # of the rows that the walk prices
        for pairing in pairings:
            row: Row = {"match_id": None, "competition": pairing.competition, "season": None}
            row |= {"round": None, "date": day.item()} | pairing._asdict() | {"venue": None}
            if (listed := self._listed.get(pairing[1:])) is not None:
                row |= self._fixture(listed)
                places.append(listed)
            elif (like := self._shared_season(pairing)) is not None:
                code, season = pool["competition"][like], int(pool["season"][like])
                given = pairing._asdict() | self._usual_ground(pairing)
                given |= {"competition": code, "season": season + is_over(code, season)}
                row |= {name: given[name] for name in given.keys() & row.keys()}
                places.append(len(pool.match_ids) + len(added))
                added.append((like, given | {"date": day}))
            else:
                row["season"] = max(int(pool["season"][self._last_rows[t]]) for t in pairing[1:3])
                places.append(None)
            rows.append(row | {"model": model})
        output = _with_fixtures(pool, added).walk((), self.resume).models[model]
        walked = np.array([place or 0 for place in places], int)
        forecasts = {name: column[walked] for name, column in output.forecasts.items()}
        for number, (pairing, row) in enumerate(zip(pairings, rows, strict=True)):
            if row["match_id"] is None:
                self._require_known(pairing, output.outlook)
            if places[number] is None:
                for name, column in _across_divisions(pairing, output.outlook).items():
                    forecasts[name][number] = column[0]
        published = as_published(forecasts, np.arange(len(rows)), pool.sport)
        columns = {name: column.tolist() for name, column in published.items()}
        for number, row in enumerate(rows):
            row |= dict.fromkeys(_SCORES)
            row |= {name: c[number] for name, c in columns.items() if not isnan(c[number])}
        return rows

    @cached_property
    def _next_day(self) -> np.datetime64:
        return np.datetime64(self.pool["date"][self.pool.played].max() + 1)

    @cached_property
    def _last_rows(self) -> dict[str, int]:
        order = np.argsort(self.pool["date"], kind="stable")
        sides = np.column_stack([self.pool["home_team"], self.pool["away_team"]])[order]
        return dict(zip(sides.ravel().tolist(), order.repeat(2).tolist(), strict=True))

    @cached_property
    def _listed(self) -> dict[tuple[Any, ...], int]:
        """The first fixture of each pair."""
        rows = np.flatnonzero(~self.pool.played)
        rows = rows[np.argsort(self.pool["date"][rows], kind="stable")][::-1]
        keys = (self.pool[name][rows].tolist() for name in Pairing._fields[1:])
        return dict(zip(zip(*keys, strict=True), rows.tolist(), strict=True))

    def _fixture(self, row: int) -> Row:
        pool = self.pool
        return {
            "season": int(pool["season"][row]),
            "match_id": pool.match_ids[row].as_py(),
            "competition": pool["competition"][row],
            "date": None if pool["is_undated"][row] else pool["date"][row].item(),
            "round": int(pool["round"][row]) or None,
            "venue": pool["venue"][row] or None if "venue" in pool.columns else None,
        }

    def _shared_season(self, pairing: Pairing) -> int | None:
        """A row of the season that both teams are in now. The competition asked for comes first."""
        pool, last = self.pool, [self._last_rows[team] for team in pairing[1:3]]
        year = int(pool["season"][last].max())
        for code in (pairing.competition, *pool["competition"][last]):
            if self._members.get((code, year), set()).issuperset(pairing[1:3]):
                return int(pool.seasons[code, year][0])
        return None

    @cached_property
    def _members(self) -> dict[tuple[str, int], set[str]]:
        pool = self.pool
        own = {each: rows[~pool["has_guest"][rows]] for each, rows in pool.seasons.items()}
        return {
            each: {*pool["home_team"][rows].tolist(), *pool["away_team"][rows].tolist()}
            for each, rows in own.items()
        }

    def _is_over(self, code: str, season: int) -> bool:
        try:
            return SeasonSoFar.of(self.pool, code, season).is_over
        except CannotSimulateError:
            return False

    def _usual_ground(self, pairing: Pairing) -> dict[str, Any]:
        """Where the host has lately played most, and who would travel there."""
        pool = self.pool
        if pairing.neutral or "venue" not in pool.columns:
            return {}
        hosted = pool["venue"][(pool["home_team"] == pairing.home_team) & ~pool["neutral"]]
        if not (venue := mode(hosted[:-12:-1].tolist() or [""])):
            return {}
        ground: dict[str, Any] = {"venue": venue}
        there = np.flatnonzero(pool["venue"] == venue)
        for side, team in ("home", pairing.home_team), ("away", pairing.away_team):
            trips = pool[f"{side}_travels"][there[pool[f"{side}_team"][there] == team]]
            ground[f"{side}_travels"] = trips[-1] if len(trips) else True
        return ground

    def _require_known(self, pairing: Pairing, outlook: form.Outlook) -> None:
        """The walk forgets a club that has long been gone, and would take it for a newcomer."""
        for team in pairing[1:3]:
            last = self._last_rows[team]
            if self.pool.played[last] and team not in outlook.beliefs.clubs:
                raise TrueladderError(
                    f"{team} last played in {self.pool['competition'][last]} on"
                    f" {self.pool['date'][last]}, too long ago to tell how strong it is now."
                )


def _across_divisions(pairing: Pairing, outlook: form.Outlook) -> Columns:
    """Only strengths compare across divisions, and they leave out what is at stake."""
    home, away = np.array([[0], [1]])
    return outlook.strengths(pairing[1:3]).forecasts(home, away, pairing.neutral)


def _with_fixtures(pool: Pool, added: list[tuple[int, dict[str, Any]]]) -> Pool:
    """With more rows at the end, each like an existing one but for the values given."""
    count = len(pool.match_ids)
    longer = pool.take(np.r_[:count, np.array([like for like, _ in added], int)])
    longer = longer.without_results(count + np.arange(len(added)))
    blank = {"venue": "", "home_travels": False, "away_travels": False}
    blank |= {"has_guest": False, "is_final": False}
    for row, (_, given) in enumerate(added, start=count):
        for name, value in (blank | given).items():
            if name in longer.columns:
                longer[name][row] = value
    return longer
