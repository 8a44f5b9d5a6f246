"""The rest of a season, played many times over under its league's rules."""

from models.simulation.odds import SeasonOdds, simulate
from models.simulation.play import Fixtures, MatchModel

REVISION = 1  # raise it when the same inputs and seed would give other odds

__all__ = ["REVISION", "Fixtures", "MatchModel", "SeasonOdds", "simulate"]
