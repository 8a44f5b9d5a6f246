"""Each model's log-likelihood and its derivatives, with no penalty and every parameter free.

Each finds its gradient at once, since a rough step needs no more, and the rest when asked.
"""

from typing import NamedTuple

import numpy as np

from trueladder.models.matches import Floats
from trueladder.models.paired.layouts import Layout, Sums, row_sums
from trueladder.models.paired.links import tail
from trueladder.models.paired.options import Link
from trueladder.models.paired.tallies import DRAW, HOME, STRENGTHS, Tallies, by_parameter

MAX_TEAMS_FACTORED = 400  # a longer chain of players can have strengths whose exp overflows


class Curvature(NamedTuple):
    """The parts of an `Information`."""

    diagonal: Floats
    pairs: Floats
    borders: dict[int, Floats]


class Logistic:
    """A home win has log-weight lead, and an away win 0.

    `won` and `lost` are the home sides' wins and losses, taken through `from_leads`.
    """

    def __init__(self, t: Tallies, parameters: Floats, won: Floats, lost: Floats) -> None:
        self.t, self.parameters, self.won = t, parameters, won
        self.total = _exp_of_leads(t.layout, parameters)
        self.total += 1
        self.expected_losses = t.played / self.total
        self.gradient = from_leads(t.layout.by_team(self.expected_losses)) - lost

    def log_likelihood(self) -> Floats:
        return _log_likelihood(self.t, self.parameters, self.won, self.total)

    def curvature(self) -> Curvature:
        second = self.expected_losses / self.total
        second -= self.expected_losses
        return _two_outcomes(self.t.layout, second)


class OtherLink:
    """Probit or cauchit, with the observed information or the expected."""

    def __init__(self, t: Tallies, parameters: Floats, link: Link, expected: bool) -> None:
        self.t, self.expected, lead = t, expected, _leads(t.layout, parameters)
        self.up, self.down = tail(link, lead), tail(link, -lead)
        score = t.wins * self.up.slope - t.losses * self.down.slope
        self.gradient = from_leads(t.layout.by_team(score))

    def log_likelihood(self) -> Floats:
        t = self.t
        return t.layout.by_fit(t.wins * self.up.log_chance + t.losses * self.down.log_chance)

    def curvature(self) -> Curvature:
        t, up, down = self.t, self.up, self.down
        weight = t.played * up.slope * down.slope
        if not self.expected:
            # An upset makes the cauchit convex. The floor keeps every step uphill.
            weight = np.maximum(t.wins * up.curvature + t.losses * down.curvature, weight / 100)
        return _two_outcomes(t.layout, -weight)


class Davidson:
    """Log-weights are lead/2, level and -lead/2, where level = log ν + tilt·(βᵢ + βⱼ).

    `observed` times the parameters totals the log-weights of the results.
    """

    def __init__(self, t: Tallies, parameters: Floats, observed: Floats, tilt: float) -> None:
        self.t, self.parameters, self.observed, self.tilt = t, parameters, observed, tilt
        win = _exp_of_leads(t.layout, parameters / 2)
        draw, loss = _exp_of_levels(t.layout, parameters, tilt), 1 / win
        # Spent arrays are written over, which keeps the work in the processor's cache.
        self.either, self.edge = win + loss, np.subtract(win, loss, out=win)
        self.total = self.either + draw
        self.matches_by_weight = t.played / self.total
        self.expected_draws = np.multiply(self.matches_by_weight, draw, out=draw)
        net_wins = t.layout.by_team(np.multiply(self.matches_by_weight, self.edge, out=loss))
        draws = t.layout.by_team(self.expected_draws)
        self.gradient = observed - from_leads(net_wins) / 2 - from_levels(draws, tilt)

    def log_likelihood(self) -> Floats:
        return _log_likelihood(self.t, self.parameters, self.observed, self.total)

    def curvature(self) -> Curvature:
        """From each entry's second derivatives: by its lead, by its level, and across the two."""
        layout, tilt, drawn = self.t.layout, self.tilt, self.expected_draws / self.total
        across = layout.by_team(-0.5 * drawn * self.edge)
        by_level = np.multiply(drawn, self.either, out=drawn)
        by_lead = self.matches_by_weight / self.total
        by_lead += by_level * 0.25
        lead, level = layout.by_team(by_lead), layout.by_team(by_level)
        with_draw = from_levels(level, tilt) + from_leads(across)
        with_home = lead.host - lead.visitor + tilt * (across.host + across.visitor)
        strengths = lead.total + tilt * (with_draw[:, STRENGTHS] + across.home - across.away)
        return Curvature(
            by_parameter(strengths, row_sums(lead.host), with_draw[:, DRAW]),
            tilt * tilt * by_level - by_lead,
            {HOME: with_home, DRAW: with_draw[:, :DRAW]},
        )


Terms = Logistic | OtherLink | Davidson


def from_leads(sums: Sums) -> Floats:
    """Turn derivatives by the entries' leads into ones by the parameters."""
    return by_parameter(sums.home - sums.away, row_sums(sums.host))


def from_levels(sums: Sums, tilt: float) -> Floats:
    """The same for derivatives by their levels."""
    return by_parameter(tilt * sums.total, 0, row_sums(sums.home))


def _exp_of_leads(layout: Layout, parameters: Floats) -> Floats:
    """An exp for each team is far cheaper than one for each entry."""
    if layout.teams > MAX_TEAMS_FACTORED:
        return np.exp(_leads(layout, parameters))
    factors = np.exp(parameters)
    each = factors[:, STRENGTHS].copy()
    home, away = layout.sides(each * factors[:, HOME, None], each, np.reciprocal(each))
    home *= away
    return home


def _exp_of_levels(layout: Layout, parameters: Floats, tilt: float) -> Floats:
    """Likewise."""
    tilted = tilt * parameters[:, STRENGTHS]
    raised = tilted + parameters[:, DRAW, None]
    if layout.teams > MAX_TEAMS_FACTORED:
        return np.asarray(np.exp(np.add(*layout.sides(raised, raised, tilted))))
    raised = np.exp(raised)
    home, away = layout.sides(raised, raised, np.exp(tilted))
    home *= away
    return home


def _leads(layout: Layout, parameters: Floats) -> Floats:
    strengths = parameters[:, STRENGTHS]
    home, away = layout.sides(strengths + parameters[:, HOME, None], strengths, strengths)
    return home - away


def _log_likelihood(t: Tallies, parameters: Floats, observed: Floats, total: Floats) -> Floats:
    """From the sufficient statistics, and the total of each entry's weights."""
    logs = np.log(total)
    logs *= t.played
    return np.asarray(np.vecdot(observed, parameters) - t.layout.by_fit(logs))


def _two_outcomes(layout: Layout, second: Floats) -> Curvature:
    """From each entry's second derivative by its lead."""
    sums = layout.by_team(second)
    diagonal = -by_parameter(sums.total, row_sums(sums.host))
    return Curvature(diagonal, second, {HOME: sums.visitor - sums.host})
