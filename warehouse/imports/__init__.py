"""Adding a user's own results to a competition of theirs."""

from warehouse.imports.adding import add
from warehouse.imports.upload import Upload, competition_named

__all__ = ["Upload", "add", "competition_named"]
