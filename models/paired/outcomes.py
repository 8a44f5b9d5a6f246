"""The chances of a home win, a draw and an away win."""

import numpy as np
from numpy.typing import ArrayLike

from models.matches import Floats, Points
from models.paired.links import win_chance
from models.paired.options import Options

NO_DRAWS = -1e300  # log ν where ν = 0; finite, so that zero draws times it is zero


def outcome_probabilities(
    strength_home: ArrayLike,
    strength_away: ArrayLike,
    home_advantage: ArrayLike,
    draw_propensity: ArrayLike,
    options: Options,
    points: Points,
) -> tuple[Floats, Floats, Floats]:
    """(p_home, p_draw, p_away) from published numbers, which broadcast against each other.

    Home advantage is 0 on neutral ground; a null one counts as 0. Only `draws="model"` gives
    a draw any chance, and it needs sum-zero strengths, since ν is stated for those.
    """
    home, away, advantage, propensity = np.broadcast_arrays(
        *(
            np.asarray(numbers, dtype=np.float64)
            for numbers in (strength_home, strength_away, home_advantage, draw_propensity)
        )
    )
    lead = home - away + np.nan_to_num(advantage)
    if options.draws != "model":
        return win_chance(options.link, lead), np.zeros_like(lead), win_chance(options.link, -lead)
    level = log_propensity(propensity) + (options.weight_of_draw(points) - 0.5) * (home + away)
    return davidson(lead, level)[:3]


def log_propensity(propensity: Floats) -> Floats:
    """log ν, where a null ν counts as 0."""
    return np.asarray(
        np.log(propensity, out=np.full(propensity.shape, NO_DRAWS), where=propensity > 0)
    )


def davidson(lead: Floats, level: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The chances that go with log-weights lead/2, level and -lead/2, and the weights' total.

    Those are the model's log-weights less the teams' mean strength, so that
    lead = βᵢ - βⱼ + α and level = log ν + (w - ½)(βᵢ + βⱼ).
    """
    win = np.exp(np.clip(lead / 2, -700, 700))
    draw, loss = np.exp(np.minimum(level, 700)), 1 / win
    total = win + draw + loss
    return win / total, draw / total, loss / total, total
