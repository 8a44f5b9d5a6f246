"""Ratings that follow form, and the forecasts they give. docs/forecasts.md has the maths."""

from models.form.forecast import Result, Run, walk_forward
from models.form.history import History
from models.form.odds import CLOSING, PRE_MATCH
from models.form.outlook import Outlook, Prices, Strengths
from models.form.parameters import Parameters
from models.form.tuned import AFL, FOOTBALL, GENERAL
from models.form.walk import Checkpoint

REVISION = 1  # raise it with any change that moves a published number

_RESULTS = (
    *("competition", "tier", "season", "round", "date", "neutral"),
    *("home_team", "away_team", "home_score", "away_score"),
)
_SHOTS = ("home_shots", "away_shots")
_FOOTBALL = (*_RESULTS, *_SHOTS, "home_shots_on_target", "away_shots_on_target")

# By the sport that the competitions table gives.
PARAMETERS = {"football": FOOTBALL, "australian football": AFL, "other": GENERAL}
# The fields of History to fill, by sport and model.
COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "football": {"form": _FOOTBALL, "market": (*_FOOTBALL, *PRE_MATCH, *CLOSING)},
    "australian football": {"form": (*_RESULTS, *_SHOTS, "venue", "home_travels", "away_travels")},
    "other": {"form": _RESULTS},
}

__all__ = [
    "AFL",
    "COLUMNS",
    "FOOTBALL",
    "GENERAL",
    "PARAMETERS",
    "REVISION",
    "Checkpoint",
    "History",
    "Outlook",
    "Parameters",
    "Prices",
    "Result",
    "Run",
    "Strengths",
    "walk_forward",
]
