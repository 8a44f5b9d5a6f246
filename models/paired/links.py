"""Links: how a lead in strength becomes the chance of a win. All are symmetric about zero."""

from typing import NamedTuple

import numpy as np

from models.matches import Floats
from models.paired.options import Link


class Tail(NamedTuple):
    """log F at some leads, with its slope and its curvature (minus the second derivative)."""

    log_chance: Floats
    slope: Floats
    curvature: Floats


def win_chance(link: Link, lead: Floats) -> Floats:
    """F(lead), accurate far into the lower tail."""
    if link == "logit":
        return 1 / (1 + odds_against(lead))
    if link == "cauchit":
        return np.asarray(np.arctan2(1, -lead) / np.pi)
    from scipy.special import ndtr

    return np.asarray(ndtr(lead))


def odds_against(lead: Floats) -> Floats:
    """exp(-lead), short of overflow."""
    return np.asarray(np.exp(np.minimum(-lead, 700)))


def tail(link: Link, lead: Floats) -> Tail:
    """For probit and cauchit. The logistic's derivatives are simpler than this."""
    if link == "cauchit":
        chance, spread = win_chance(link, lead), 1 + lead * lead
        slope = 1 / (np.pi * spread * chance)
        return Tail(np.log(chance), slope, slope * (slope + 2 * lead / spread))
    from scipy.special import log_ndtr

    log_chance = log_ndtr(lead)
    slope = np.exp(-lead * lead / 2 - log_chance) / np.sqrt(2 * np.pi)
    return Tail(log_chance, slope, slope * (slope + lead))
