"""Paired-comparison estimators: Bradley-Terry, Davidson and their variants."""

from trueladder.models.paired.fitting import (
    Difference,
    Fitted,
    fit_once,
    fit_rounds,
    strengths_once,
)
from trueladder.models.paired.information import MAX_TEAMS_WITH_ERRORS
from trueladder.models.paired.options import FitError, Options
from trueladder.models.paired.outcomes import outcome_probabilities
from trueladder.models.paired.prior import Prior
from trueladder.models.paired.schedule import schedule_strength

REVISION = 3  # raise it whenever the same input gives different results
