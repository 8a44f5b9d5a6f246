"""The rest of a season, played many times over under its league's rules."""

from trueladder.models.simulation.beliefs import match_model
from trueladder.models.simulation.certainty import settled_by
from trueladder.models.simulation.odds import SeasonOdds, has_stages_left, simulate
from trueladder.models.simulation.play import AWAY_WIN, DRAW, HOME_WIN, OPEN, Fixtures, MatchModel
from trueladder.models.simulation.seasons import GivenFinal, Simulation
from trueladder.models.simulation.what_if import WhatIfs, rough_swings

REVISION = 10  # raise it when the same inputs and seed would give other odds
