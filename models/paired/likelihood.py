"""The log-likelihood of a batch of fits, with its gradient and information.

With lead = βᵢ - βⱼ + α (α left out on neutral ground), the home side wins with chance F(lead)
(Bradley and Terry, 1952). Where draws are modelled, see `outcomes.davidson` (Davidson, 1970,
with Firth's weight w). Strengths sum to zero. A penalised fit subtracts half the sum of the
squared parameters.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.matches import Bools, Floats, Ints
from models.paired.information import Information
from models.paired.links import odds_against, tail
from models.paired.options import Link
from models.paired.outcomes import NO_DRAWS, davidson
from models.paired.tallies import DRAW, HOME, STRENGTHS, Tallies


class Evaluation(NamedTuple):
    value: Floats  # with the penalty
    gradient: Floats
    information: Information
    log_likelihood: Floats

    def newton_step(self, which: Ints) -> Floats:
        return self.information.solve(self.gradient, which)


class _Terms(NamedTuple):
    """The unpenalised likelihood, as if every parameter were free."""

    log_likelihood: Floats
    gradient: Floats
    diagonal: Floats
    pairs: Floats
    borders: dict[int, Floats]


@dataclass(frozen=True)
class Likelihood:
    tallies: Tallies
    link: Link
    draw_weight: float | None  # None where draws are not modelled
    free: Bools  # by fit and parameter; the others keep their starting values
    penalised: Bools

    def start(self) -> Floats:
        """A first guess from the shares of results, which saves about one Newton step."""
        t = self.tallies
        won, lost = t.by_team(t.wins, t.losses), t.by_team(t.losses, t.wins)
        won[:, HOME], lost[:, HOME] = t.by_fit(t.wins * t.hosted), t.by_fit(t.losses * t.hosted)
        guess = np.log((won + 1) / (lost + 1)) * (0.6 if self.link == "probit" else 1)
        guess[:, STRENGTHS] -= guess[:, STRENGTHS].mean(axis=1, keepdims=True)
        guess *= self.free
        if self.draw_weight is not None:
            draws, decided = t.by_fit(t.draws), t.by_fit(t.wins + t.losses)
            share = np.log(2 * (draws + 1) / (decided + 2))
            guess[:, DRAW] = np.where(self.free[:, DRAW], share, NO_DRAWS)
        return np.asarray(guess)

    def __call__(self, parameters: Floats, expected: bool = False) -> Evaluation:
        """Evaluate the leading fits, with the observed information or the expected."""
        fits = len(parameters)
        tallies, free = self.tallies.head(fits), self.free[:fits]
        if self.draw_weight is None:
            terms = _win_or_lose(tallies, parameters, self.link, expected)
        else:
            terms = _win_draw_or_lose(tallies, parameters, self.draw_weight - 0.5)
        penalty = self.penalised[:fits, None] * free
        pull = penalty * parameters
        information = Information(
            tallies,
            np.where(free, terms.diagonal + penalty, 1),
            terms.pairs,
            {at: border * (free & free[:, at, None]) for at, border in terms.borders.items()},
        )
        value = terms.log_likelihood - (pull * pull).sum(axis=1) / 2
        return Evaluation(value, (terms.gradient - pull) * free, information, terms.log_likelihood)


def _win_or_lose(t: Tallies, parameters: Floats, link: Link, expected: bool) -> _Terms:
    flat = parameters.ravel()
    lead = flat[t.home] - flat[t.away] + t.spread(parameters[:, HOME]) * t.hosted
    played = t.wins + t.losses
    if link == "logit":
        against = odds_against(lead)
        win = 1 / (1 + against)
        loss = against * win
        log_likelihood = played * np.log(win) - t.losses * np.maximum(lead, -700)
        score, weight = t.wins * loss - t.losses * win, played * win * loss
    else:
        up, down = tail(link, lead), tail(link, -lead)
        log_likelihood = t.wins * up.log_chance + t.losses * down.log_chance
        score, weight = t.wins * up.slope - t.losses * down.slope, played * up.slope * down.slope
        if not expected:
            # An upset makes the cauchit convex. The floor keeps every step uphill.
            weight = np.maximum(t.wins * up.curvature + t.losses * down.curvature, weight / 100)
    hosted = weight * t.hosted
    gradient, diagonal = t.by_team(score, -score), t.by_team(weight, weight)
    gradient[:, HOME], diagonal[:, HOME] = t.by_fit(score * t.hosted), t.by_fit(hosted)
    borders = {HOME: t.by_team(hosted, -hosted)}
    return _Terms(t.by_fit(log_likelihood), gradient, diagonal, -weight, borders)


def _win_draw_or_lose(t: Tallies, parameters: Floats, tilt: float) -> _Terms:
    """`tilt` is w - ½. Observed and expected information are the same here."""
    flat = parameters.ravel()
    home, away = flat[t.home], flat[t.away]
    lead = home - away + t.spread(parameters[:, HOME]) * t.hosted
    level = t.spread(parameters[:, DRAW]) + tilt * (home + away)
    win, draw, loss, total = davidson(lead, level)
    played, balance = t.wins + t.draws + t.losses, (t.wins - t.losses) / 2
    log_likelihood = balance * lead + t.draws * level - played * np.log(total)

    edge, drawn, decided = (win - loss) / 2, played * draw, win + loss
    lead_score, level_score = balance - played * edge, t.draws - drawn
    level_weight, cross_weight = drawn * decided, -drawn * edge
    lead_weight = played * win * loss + level_weight / 4

    tilted_score, tilted_level = tilt * level_score, tilt * level_weight
    gradient = t.by_team(tilted_score + lead_score, tilted_score - lead_score)
    gradient[:, HOME], gradient[:, DRAW] = t.by_fit(lead_score * t.hosted), t.by_fit(level_score)

    hosted_lead, hosted_cross = lead_weight * t.hosted, cross_weight * t.hosted
    tilted_cross = tilt * hosted_cross
    with_home = t.by_team(tilted_cross + hosted_lead, tilted_cross - hosted_lead)
    with_draw = t.by_team(tilted_level + cross_weight, tilted_level - cross_weight)
    # Raising every strength by c and log ν by -2c·tilt changes nothing, which gives the diagonal.
    apart = lead_weight - tilt * tilted_level
    diagonal = t.by_team(apart, apart) + 2 * tilt * with_draw
    diagonal[:, HOME], diagonal[:, DRAW] = t.by_fit(hosted_lead), t.by_fit(level_weight)
    with_draw[:, HOME] = t.by_fit(hosted_cross)
    borders = {HOME: with_home, DRAW: with_draw}
    return _Terms(t.by_fit(log_likelihood), gradient, diagonal, -apart, borders)
