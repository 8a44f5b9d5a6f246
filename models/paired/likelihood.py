"""The penalised log-likelihood that `fit_rounds` states, for a batch of fits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trueladder.models.matches import Bools, Floats, Ints
from trueladder.models.paired.information import STIFF, Information
from trueladder.models.paired.options import Link
from trueladder.models.paired.tallies import Tallies
from trueladder.models.paired.terms import (
    Davidson,
    Logistic,
    OtherLink,
    Terms,
    from_leads,
    from_levels,
)


class Evaluation:
    """The likelihood around one point for each fit. All but the gradient waits to be asked for."""

    def __init__(self, terms: Terms, offset: Floats, masks: Floats) -> None:
        free, penalty, self._stiffness = masks[0], masks[1], masks[2]
        self.terms, self._offset, self._pull = terms, offset, penalty * offset
        self.gradient: Floats = (terms.gradient - self._pull) * free

    def value(self) -> Floats:
        return np.asarray(self.terms.log_likelihood() - np.vecdot(self._pull, self._offset) / 2)

    def information(self) -> Information:
        diagonal, pairs, borders = self.terms.curvature()
        return Information(self.terms.t.layout, diagonal + self._stiffness, pairs, borders)

    def newton_step(self, which: Ints) -> Floats:
        return self.information().solve(self.gradient, which)


@dataclass(frozen=True)
class Likelihood:
    tallies: Tallies
    link: Link
    draw_weight: float | None  # None where draws are not modelled
    free: Bools  # by fit and parameter; the others keep their starting values
    penalised: Bools
    centre: Floats | None = None  # by parameter; None is zero
    precision: Floats | float = 1  # by fit

    def __call__(self, parameters: Floats, expected: bool = False) -> Evaluation:
        """Evaluate the leading fits, with the observed information or the expected.

        The two differ only for probit and cauchit.
        """
        fits = len(parameters)
        t = self.tallies.head(fits)
        terms: Terms
        if self.link != "logit":
            terms = OtherLink(t, parameters, self.link, expected)
        elif self.draw_weight is None:
            won, lost = self._observed
            terms = Logistic(t, parameters, won[:fits], lost[:fits])
        else:
            terms = Davidson(t, parameters, self._observed[0][:fits], self.draw_weight - 0.5)
        offset = parameters if self.centre is None else parameters - self.centre
        return Evaluation(terms, offset, self._masks[:, :fits])

    @cached_property
    def _masks(self) -> Floats:
        """What is free, its prior's precision, and what the information's diagonal gains."""
        penalty = (self.precision * self.penalised)[:, None] * self.free
        return np.array([self.free, penalty, np.where(self.free, penalty, STIFF)])

    @cached_property
    def _observed(self) -> tuple[Floats, ...]:
        """The sufficient statistics that `Logistic` or `Davidson` takes."""
        wins, draws, losses = self.tallies.sums
        won, lost = from_leads(wins), from_leads(losses)
        if self.draw_weight is None:
            return won, lost
        return ((won - lost) / 2 + from_levels(draws, self.draw_weight - 0.5),)
