"""One fit that is shown and not published."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from trueladder.engine import arguments
from trueladder.engine.bradley_terry import options_for, prior_for
from trueladder.engine.questions.matches import ChosenMatches, choose
from trueladder.engine.text import PENALISED
from trueladder.models import paired
from trueladder.models.ladder import ordering
from trueladder.models.ladder.rounds import tables_after
from trueladder.models.matches import Columns
from trueladder.warehouse import tables
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Row
from trueladder.warehouse.sports import STEADY


@dataclass(frozen=True)
class OneFit:
    chosen: ChosenMatches
    options: paired.Options
    fitted: paired.Fitted

    @classmethod
    def of(cls, chosen: ChosenMatches, **given: Any) -> "OneFit":
        season = chosen.season
        options = options_for(season.sport, **given)
        points, prior = season.rules.points, prior_for(season, options)
        try:
            return cls(chosen, options, paired.fit_once(season.matches, options, points, prior))
        except paired.FitError as error:
            raise TrueladderError(str(error)) from error

    @property
    def model(self) -> str:
        modelled = "davidson" if self.options.draws == "model" else "bradley-terry"
        return STEADY if self.options.prior else modelled

    def summary(self) -> Row:
        """A row of `fits`, and home advantage restated for two average teams."""
        (row,) = rows_of(self._as_published("fits", self.fitted.fits))
        if row["home_advantage"] is None:
            return row | {"home_odds_ratio": None, "p_equal_home_win": None}
        win, _, loss = self._chances(0, 0, 1)
        return row | {"home_odds_ratio": win / loss, "p_equal_home_win": win}

    def teams(self) -> Columns:
        """The columns of `rankings`, strongest first. Level teams stand as on the ladder."""
        season, ranked = self.chosen.season, self.fitted.rankings
        positions = np.zeros(len(season.teams), np.int64)
        if len(set(ranked["rank"].tolist())) < len(positions):
            as_one_round = replace(season.matches, round=np.zeros(len(season.matches), np.int64))
            table = tables_after(as_one_round, season.rules, np.zeros(1, np.int64))
            positions = ordering.positions(table, season.rules)[0]
        order = np.lexsort((positions, ranked["rank"]))
        return self._as_published("rankings", {name: ranked[name][order] for name in ranked})

    def chances(self, team: int, opponent: int, ground: int) -> tuple[float, float, float]:
        """Of a win, a draw and a loss: at home if `ground` is 1, away if -1, else neutral."""
        strengths = self.fitted.rankings["strength"]
        level = 0 if self.options.reference is None else strengths.mean()
        return self._chances(strengths[team] - level, strengths[opponent] - level, ground)

    def heading(self) -> list[str]:
        fit = self.summary()
        return [
            f"{self.chosen.title}: {self.model} ({fit['estimator']}), {fit['matches']:,} matches",
            f"Draws: {self.options.draws}. Link: {self.options.link}.",
        ]

    def findings(self) -> list[str]:
        fit, lines = self.summary(), []
        if (advantage := fit["home_advantage"]) is not None:
            error = f" (SE {fit['home_advantage_se']:.4f})" if fit["home_advantage_se"] else ""
            lines.append(
                f"Home advantage {advantage:.4f}{error}: odds ratio {fit['home_odds_ratio']:.3f};"
                f" an equal home side wins {fit['p_equal_home_win']:.1%}."
            )
        if fit["lr_statistic"] is not None:
            lines.append(
                f"Test of no home advantage: likelihood ratio {fit['lr_statistic']:.3f},"
                f" p = {fit['p_value']:.3g}."
            )
        if fit["draw_propensity"] is not None:
            lines.append(f"Draw propensity {fit['draw_propensity']:.4f}.")
        measures = {"Log-likelihood": "log_likelihood", "Deviance": "deviance", "AIC": "aic"}
        known = {name: fit[key] for name, key in measures.items() if fit[key] is not None}
        lines.append(" ".join(f"{name} {value:.4f}." for name, value in known.items()))
        if fit["estimator"] == "penalised" and not self.options.prior:
            lines.append(PENALISED)
        if self.fitted.covariance is None:
            lines.append("Standard errors are left out, since there are too many teams.")
        return lines

    def _chances(self, own: float, other: float, ground: int) -> tuple[float, float, float]:
        """Playing away is playing at home with the advantage reversed."""
        fits, points = self.fitted.fits, self.chosen.season.rules.points
        advantage, draws = ground * fits["home_advantage"][0], fits["draw_propensity"][0]
        chances = paired.outcome_probabilities(own, other, advantage, draws, self.options, points)
        return float(chances[0]), float(chances[1]), float(chances[2])

    def _as_published(self, table: str, columns: Columns) -> Columns:
        count, labels = len(columns["round"]), self.chosen.labels | {"model": self.model}
        named = self.chosen.season.labelled(columns)
        named |= {name: np.full(count, value) for name, value in labels.items()}
        published = tables.declared()[table].published_columns
        return {
            each.name: named[each.name] if each.name in named else np.full(count, np.nan)
            for each in published
        }


def fit(
    home: Home | None,
    target: Any,
    seasons: arguments.SeasonsLike = None,
    until: arguments.DateLike = None,
    no_home_advantage: bool = False,
    steady: bool = False,
    reference: str | None = None,
    **given: Any,
) -> OneFit:
    period = arguments.seasons(seasons), arguments.day(until)
    reading = {name: given.pop(name, None) for name in ("column", "date_order", "sheet")}
    chosen = choose(home, target, period, reading, with_prior=steady)
    given["reference"] = None if reference is None else chosen.team(reference)
    given = {name: value for name, value in given.items() if value is not None}
    return OneFit.of(chosen, home_advantage=not no_home_advantage, prior=steady, **given)


def rows_of(columns: Columns) -> list[Row]:
    """With None for NaN."""
    values = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [
        {name: value if value == value else None for name, value in zip(columns, row, strict=True)}
        for row in values
    ]
