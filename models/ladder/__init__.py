"""League tables, by rules that are handed in as data."""

from models.ladder.fixtures import remaining_fixtures
from models.ladder.rounds import standings
from models.ladder.rules import Adjustment, Format, Group, Rules

REVISION = 1  # raise it when the same matches and rules would give another table

__all__ = ["REVISION", "Adjustment", "Format", "Group", "Rules", "remaining_fixtures", "standings"]
