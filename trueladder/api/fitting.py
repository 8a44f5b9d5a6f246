"""`trueladder.fit` and what it returns."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from trueladder.api.results import frame, public
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from pandas import DataFrame

    from trueladder.engine.questions.fit import OneFit

_SHOWN = ["rank", "team", "strength", "se", "quasi_se", "expected_points", "schedule_strength"]


class Fit:
    """One fit, as `trueladder.fit` returns it. It prints as a summary.

    Its attributes are `teams` and the columns of the `fits` table, such as `home_advantage`,
    `p_value` and `matches`. One that does not apply is None.
    """

    version: int | None
    competition: str
    season: int | None
    round: int | None
    as_of: date | None
    model: str
    matches: int
    estimator: Literal["mle", "penalised"]
    home_advantage: float | None
    home_advantage_se: float | None
    draw_propensity: float | None
    log_likelihood: float
    null_log_likelihood: float | None
    lr_statistic: float | None
    p_value: float | None
    deviance: float
    aic: float | None
    iterations: int
    win_points: float
    draw_points: float
    home_odds_ratio: float | None
    p_equal_home_win: float | None

    def __init__(self, made: OneFit) -> None:
        self._made = made
        vars(self).update(made.summary())

    @cached_property
    def teams(self) -> DataFrame:
        """A row for each team, strongest first, with the columns of the `rankings` table."""
        from pandas import DataFrame, RangeIndex

        columns = self._made.teams()
        return DataFrame(columns, RangeIndex(len(columns["team"])), copy=False)

    @cached_property
    def how_read(self) -> list[str]:
        """How a table or file was read: its columns, its skipped rows, and any likely slips."""
        return self._made.chosen.how_read()

    def predict(self, home: str, away: str, neutral: bool = False) -> DataFrame:
        """One row with this fit's chances: `p_home`, `p_draw` and `p_away`.

        Unless draws are modelled, `p_draw` is 0 and a draw counts as the fit counted it.
        """
        numbers = self._made.chosen.pair(home, away)
        names = [self._made.chosen.season.teams[number] for number in numbers]
        columns = ("home_team", "away_team", "neutral", "p_home", "p_draw", "p_away")
        values = *names, neutral, *self._made.chances(*numbers, 0 if neutral else 1)
        return frame([dict(zip(columns, values, strict=True))])

    def __repr__(self) -> str:
        from trueladder.engine.text import printable

        table = self.teams[_SHOWN].to_string(
            index=False, max_rows=60, float_format="{:z.3f}".format
        )
        lines = [*self._made.heading(), "", *table.split("\n"), "", *self._made.findings()]
        return "\n".join(map(printable, lines + self.how_read))

    def _repr_html_(self) -> str:
        from html import escape

        title, method = map(escape, self._made.heading())
        table = self.teams[_SHOWN].to_html(index=False, max_rows=60, float_format="{:z.3f}".format)
        findings = "<br>".join(map(escape, self._made.findings() + self.how_read))
        return f"<p><b>{title}</b><br>{method}</p>{table}<p>{findings}</p>"


@public
def fit(
    results: Any,
    *,
    seasons: int | str | None = None,
    until: date | str | None = None,
    draws: Literal["model", "half", "drop", "home-loss"] | None = None,
    draw_weight: float | None = None,
    no_home_advantage: bool = False,
    link: Literal["logit", "probit", "cauchit"] | None = None,
    handicap: float | None = None,
    half_life: float | None = None,
    steady: bool = False,
    reference: str | None = None,
    column: Mapping[str, str] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    sheet: str | None = None,
    home: str | PathLike[str] | None = None,
) -> Fit:
    """Fit Bradley-Terry strengths to some results, with their inference. Nothing is stored.

    Args:
        results: A pandas, Polars or Arrow table, or the path of a CSV, Excel or Parquet file.
            Columns are found by their usual names, such as home, away and their scores, or
            winner and loser. With `home`, it may also be a competition in that warehouse.
        seasons: Such as 2023, "2023-24" or "2015..2023". By default all of a table, or a
            competition's latest.
        until: Use the matches up to this day.
        draws: Model them as Davidson does, count them as half a win, drop them, or count them as
            home losses. By default they are modelled in a football league, and else halved.
        draw_weight: A modelled draw's worth, as a share of a win.
        no_home_advantage: Fit no home advantage.
        link: How a lead in strength becomes a chance. By default logit.
        handicap: The home side must win by more than this.
        half_life: Halve a match's weight every so many days.
        steady: Fit the steady model, whose prior keeps early strengths moderate.
        reference: Pin this team's strength at zero.
        column: The headers of fields that are not recognised, as in {"home_team": "Hosts"}.
        date_order: How dates are written, where they do not show it.
        sheet: The sheet of a workbook.
        home: A warehouse's folder.
    """
    options = dict(locals())
    from trueladder.engine.questions import fit as question

    del options["results"], options["home"]
    return Fit(question.fit(None if home is None else Home.locate(Path(home)), results, **options))
