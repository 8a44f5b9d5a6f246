"""Where `simulate` and `stakes` start a season from, and with which model and draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from trueladder.engine import checkpoints
from trueladder.engine.pool import Pool
from trueladder.engine.questions import not_loaded
from trueladder.engine.questions.odds_options import Options
from trueladder.engine.questions.predict import forecaster
from trueladder.engine.season_odds import SeasonSoFar, Simulator, after_rounds, rounds_played
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, literal


@dataclass(frozen=True)
class Start:
    home: Home
    reader: Reader
    pool: Pool  # with every result
    so_far: SeasonSoFar
    model: str
    options: Options

    @classmethod
    def of(cls, home: Home, reader: Reader, code: str, options: Options) -> Self:
        model, pool = forecaster(reader, code, options.model), Pool.published(reader, code)
        return cls(home, reader, pool, _as_it_stood(reader, pool, code, options), model, options)

    @property
    def title(self) -> str:
        season, round_ = self.so_far.season, self.so_far.round
        return self.options.title(self.reader, season.competition, season.year, round_, self.model)

    @property
    def notes(self) -> list[str]:
        season = self.so_far.season
        if not self.so_far.is_over:
            return []
        over = f"{season.competition} {season.year} has nothing left to play."
        if "p_play_offs" in self.so_far.at_stake:
            over += " The results lack the play-offs, so those are simulated."
        return [f"{over} --round N starts from an earlier round."]

    def earlier(self, latest: int | None = None) -> list[SeasonSoFar]:
        """The season after each earlier round, or after so many of the latest."""
        pool, season = self.pool, self.so_far.season
        if self.options.day:  # a postponed match of an earlier round may have come later
            pool = pool.up_to(np.datetime64(self.options.day))
        rounds = rounds_played(self.so_far.pool, season.competition, season.year)[:-1]
        return after_rounds(pool, season.competition, season.year, rounds[-(latest or 0) :])

    def simulator(self, earlier: Sequence[SeasonSoFar] = ()) -> Simulator:
        pool = self.so_far.pool
        return Simulator(pool, [*earlier, self.so_far], checkpoints.load(self.home, pool))


def _as_it_stood(reader: Reader, pool: Pool, code: str, options: Options) -> SeasonSoFar:
    spans = reader.rows(f"""
        select season, max(round) as last_round, min(date) as first_day, max(date) as last_day
        from (
            select competition, season, round, date from matches where not has_guest
            union all select competition, season, 0, date from fixtures
        ) where competition = {literal(code)} group by season
    """)
    seasons, round_, day = {span["season"]: span for span in spans}, options.round, options.day
    begun = [year for year in seasons if not day or (seasons[year]["first_day"] or day) <= day]
    if not (year := options.season or max(begun, default=None)):
        advice = f"`trueladder refresh {code} --seasons` loads others."
        raise TrueladderError(f"No loaded season of {code} had begun by {day}. {advice}")
    if year not in seasons:
        raise not_loaded(code, year, seasons)
    if round_ is not None and round_ > (last := seasons[year]["last_round"]):
        raise TrueladderError(f"{code} {year} has no round {round_}. Its latest is {last}.")
    is_whole = round_ is None and not (day and day < (seasons[year]["last_day"] or day))
    was_followed = any(seasons[later]["last_round"] for later in seasons if later > year)
    return SeasonSoFar.of(
        pool,
        code,
        year,
        after_round=round_,
        day=np.datetime64(day) if day else None,
        has_ended=is_whole and was_followed,
    )
