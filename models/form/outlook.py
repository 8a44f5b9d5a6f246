"""What a model believes at the end of one day, for pricing any match and simulating a season."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from trueladder.models.form.history import check_tiers
from trueladder.models.form.kalman import VENUE_TERMS, Filter
from trueladder.models.form.link import chances
from trueladder.models.form.parameters import Model, Parameters
from trueladder.models.form.totals import expected_total
from trueladder.models.matches import Bools, Columns, Floats, Ints

_LOGIT_BLUR = 0.346  # noise of variance v flattens a logistic curve by √(1 + 0.346 v)


@dataclass(frozen=True)
class Prices:
    p_home: Floats
    p_draw: Floats
    p_away: Floats
    expected_margin: Floats


@dataclass(frozen=True)
class Strengths:
    """Some teams' strengths as a Gaussian, in units of score and summing to zero."""

    mean: Floats
    covariance: Floats  # singular, as the sum is fixed
    weekly_drift: float  # the standard deviation of each team's independent step
    home_advantage: float
    slope: float  # log-odds for a unit of score, between means
    drawn_slope: float  # and between strengths drawn from the Gaussian
    draw_width: float
    tails: float
    usual_total: float
    excess: Floats  # the share of that which each team adds to its matches' totals
    mismatch: float  # and which the square of the expected margin adds
    margin_sd: float  # of a match's margin about the expected one
    total_sd: float
    in_goals: bool  # whether scores are few enough for a grid of them

    def total(self, home: Ints, away: Ints, margin: Floats) -> Floats:
        """The expected sum of the scores, between the teams in these places."""
        excess = self.excess[home] + self.excess[away] + self.mismatch * margin**2
        return expected_total(self.usual_total, excess)

    def forecasts(self, home: Ints, away: Ints, neutral: bool = False) -> Columns:
        """As a walk gives them, between the teams in these places."""
        prices = self.price(self.mean[home], self.mean[away], neutral)
        spreads = {
            name: np.full(len(home), getattr(self, name)) for name in ("margin_sd", "total_sd")
        }
        return (
            vars(prices)
            | spreads
            | {"expected_total": self.total(home, away, prices.expected_margin)}
        )

    def price(
        self,
        home: Floats,
        away: Floats,
        neutral: Bools | bool = False,
        *,
        venue_edge: Floats | None = None,
        drawn: bool = False,
    ) -> Prices:
        """Price matches between strengths of any shapes that broadcast.

        A fixture's own `venue_edge` replaces the usual home advantage. Say `drawn` for strengths
        sampled from the Gaussian: the slope for means already allows for that uncertainty.
        """
        edge = np.where(neutral, 0, self.home_advantage) if venue_edge is None else venue_edge
        margin = home - away + edge
        slope = self.drawn_slope if drawn else self.slope
        width = self.draw_width * slope / self.slope
        return Prices(*chances(slope * margin, width, self.tails), margin)


@dataclass(frozen=True)
class Outlook:
    """One model's state after a day's matches. Its sizes are in `unit`s of score."""

    beliefs: Filter
    model: Model
    parameters: Parameters
    usual_totals: Floats  # by tier, in score
    unit: float
    home_advantage: float
    draw_width: float
    slope: float
    margin_sd: float
    total_sd: float  # as a share of the usual total

    def strengths(
        self, teams: Sequence[Hashable], season: int | None = None, tier: int = 1
    ) -> Strengths:
        """The strengths of any teams, of one division or several.

        Given a season, those yet to play in it make their close-season move into `tier`. A team
        never seen joins `tier` as a newcomer.
        """
        check_tiers(np.array(tier))
        beliefs, model = self.beliefs, self.model
        clubs = beliefs.clubs
        arrivals = [team for team in teams if team not in clubs]
        if season is None:  # as if joining after the latest season, so as not to be a founder
            season = 1 + max((past for past, of in beliefs.divisions if of == tier), default=0)
        else:
            arrivals += [team for team in teams if team in clubs and clubs[team].season < season]
        if arrivals:
            beliefs = beliefs.copy()
            beliefs.enter(dict.fromkeys(arrivals, (season, tier)))
        mean, covariance = (
            x[model.margin_tracks].sum(axis=0) for x in beliefs.across_divisions(teams)
        )
        of_totals = beliefs.means(beliefs.slots(teams))[model.total_tracks].sum(axis=0)
        usual = float(self.usual_totals[[beliefs.clubs[team].tier - 1 for team in teams]].mean())
        centre = np.eye(len(teams)) - 1 / len(teams)
        covariance = centre @ covariance @ centre * model.uncertainty**2
        pair_variance = 2 * np.trace(covariance) / max(len(teams) - 1, 1)
        # Even a total stranger leaves some of a result to chance, hence the floor.
        left_to_chance = max(1 - _LOGIT_BLUR * self.slope**2 * pair_variance, 0.25)
        drift = np.linalg.norm(
            [track.weekly_drift for track in beliefs.tracks[model.margin_tracks]]
        )
        return Strengths(
            mean=centre @ mean * self.unit,
            covariance=(covariance + covariance.T) / 2 * self.unit**2,
            weekly_drift=float(drift) * model.uncertainty * self.unit,
            home_advantage=self.home_advantage * self.unit,
            slope=self.slope / self.unit,
            drawn_slope=self.slope / self.unit / left_to_chance**0.5,
            draw_width=self.draw_width,
            tails=self.parameters.link.tails,
            usual_total=usual,
            excess=of_totals[VENUE_TERMS:] + of_totals[0] / 2,
            mismatch=self.parameters.totals.mismatch / self.unit**2,
            margin_sd=self.margin_sd * self.unit,
            total_sd=self.total_sd * usual,
            in_goals=self.parameters.totals.in_goals,
        )
