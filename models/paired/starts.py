"""Where Newton's method starts: after some rough steps, which need no solve and are cheap."""

import numpy as np

from trueladder.models.matches import Floats
from trueladder.models.paired.layouts import row_sums
from trueladder.models.paired.likelihood import Likelihood
from trueladder.models.paired.tallies import DRAW, STRENGTHS

NO_DRAWS = -1e300  # log ν where ν = 0; finite, so that zero draws times it is zero
ROUGH_STEPS = 5
MOMENTUM = 0.25  # the most of one rough step that carries into the next


def near_maximum(likelihood: Likelihood) -> Floats:
    """A guess and then, for the logit, steps that know only the information's diagonal.

    Those converge more slowly among teams with few matches, so there they carry more momentum.
    """
    point = _guess(likelihood)
    if likelihood.link != "logit":
        return point
    there = likelihood(point)
    yielding = 1 / there.information().diagonal
    momentum = MOMENTUM * np.minimum(yielding, 1)
    yielding *= 1 + momentum
    is_strength = np.zeros(point.shape[1])
    is_strength[STRENGTHS] = 1
    share = yielding * is_strength / np.vecdot(yielding, is_strength)[:, None]
    step, gradient = np.zeros(point.shape), there.gradient
    del there  # the next evaluation is quicker in the same memory
    for taken in range(ROUGH_STEPS):
        if taken:
            gradient = likelihood(point).gradient
        step = np.tanh(gradient * yielding) + momentum * step  # tanh shortens a wild step
        step -= share * np.vecdot(step, is_strength)[:, None]  # strengths still sum to zero
        point = point + step
    return point


def _guess(likelihood: Likelihood) -> Floats:
    """From the shares of results."""
    t, free, penalised = likelihood.tallies, likelihood.free, likelihood.penalised[:, None]
    won, lost = t.record
    padding = np.where(penalised, 2, 0.5)
    guess: Floats = np.log((won + padding) / (lost + padding)) * free
    strengths = guess[:, STRENGTHS]
    strengths -= row_sums(strengths)[:, None] / t.layout.teams
    # Opponents of mixed strength pull every team's share of wins towards a half.
    spread = np.vecdot(strengths, strengths)[:, None] / t.layout.teams * ~penalised
    guess *= np.sqrt(1 + 0.3 * spread) * (0.6 if likelihood.link == "probit" else 1)
    if likelihood.draw_weight is not None:
        wins, draws, losses = (row_sums(sums.home) for sums in t.sums)
        share = np.log(2 * (draws + 1) / (wins + losses + 2))
        guess[:, DRAW] = np.where(free[:, DRAW], share, NO_DRAWS)
    return guess
