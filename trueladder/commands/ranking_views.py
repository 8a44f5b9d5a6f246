"""The columns and legends that the tables of strengths share."""

from collections.abc import Sequence
from operator import itemgetter

from trueladder.commands.output import Formatted, Row, View, number, say
from trueladder.engine.text import AGAINST_ALL
from trueladder.warehouse import catalog

COMPETITION: View = {"Competition": lambda row: catalog.get(row["competition"]).name}
STRENGTH: View = {"Strength": number("strength", "z.3f")}
SHARE: View = {"Share": number("points_share", ".1%")}
LUCK: View = {"Luck": number("luck", "+z.1f")}
ON_THE_LADDER: View = {
    "Ladder": itemgetter("position"),
    "W-D-L": lambda row: Formatted("{won}-{drawn}-{lost}".format_map(row)),
    "Pts": itemgetter("points"),
}
SCHEDULE: View = {
    AGAINST_ALL: number("expected_points", ".2f"),
    "Faced": number("schedule_strength", "+z.2f"),
}


def explain_share() -> None:
    say("Share: of the points on offer, those to expect from playing all its season's other teams.")


def explain_luck(rows: Sequence[Row]) -> None:
    if any(row["luck"] is not None for row in rows):
        say("Luck: points won, less those that each match's forecast expected.")
