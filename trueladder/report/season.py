"""One season as the report sees it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from flows.arrays import Season
from flows.variants import options_for
from models.paired import Options
from trueladder.report.wording import day
from warehouse import catalog
from warehouse.queries.connection import Row
from warehouse.queries.report import MOST_TEAMS_CHARTED, SeasonData


@dataclass(frozen=True)
class Subject:
    data: SeasonData

    def __getitem__(self, query: str) -> list[Row]:
        return self.data.rows[query]

    @cached_property
    def competition(self) -> catalog.Competition:
        return catalog.get(self.data.page.competition)

    @property
    def fit(self) -> Row:
        """The default model's latest."""
        return self["fit"][0]

    @property
    def label(self) -> str:
        return str(self.fit["season_label"] or self.fit["season"])

    @property
    def title(self) -> str:
        return f"{self.competition.name} {self.label}"

    @property
    def progress(self) -> str:
        """How far the season has come. A file with no dates or rounds has no such thing."""
        round_, as_of = self.fit["round"], self.fit["as_of"]
        if as_of:
            return f"After round {round_}, {day(as_of)}"
        return f"After round {round_}" if len(self.rounds) > 1 else "Undated"

    @property
    def is_penalised(self) -> bool:
        return bool(self.fit["estimator"] == "penalised")

    @property
    def score_unit(self) -> str:
        return "goals" if self.competition.sport == "football" else "points"

    @cached_property
    def charted(self) -> list[Row]:
        """The ladder's rows for the teams that charts have room for."""
        return self["ladder"][:MOST_TEAMS_CHARTED]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each charted team's place in that list."""
        return {row["team"]: number for number, row in enumerate(self.charted)}

    @cached_property
    def rounds(self) -> dict[int, list[Row]]:
        """The charted teams by the steady model, after each charted round."""
        return {number: list(rows) for number, rows in groupby(self["rounds"], itemgetter("round"))}

    @property
    def cap_note(self) -> str:
        teams = len(self["ladder"])
        if teams <= MOST_TEAMS_CHARTED:
            return ""
        return f"Shows the strongest {MOST_TEAMS_CHARTED} of {teams:,}."

    @cached_property
    def arrays(self) -> Season:
        return Season.of(self.competition.code, self.data.page.season, self.data.matches)

    def options(self, **changed: object) -> Options:
        return options_for(self.competition.default_model, changed)
