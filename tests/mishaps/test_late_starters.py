"""Clubs whose first matches are put off, in the weeks when they look like a respelling."""

from datetime import date

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from tests.shared_data import MIRROR, needs_shared
from tests.transforming import transformed
from trueladder.engine.league_rules import Rulebook
from trueladder.warehouse import catalog
from trueladder.warehouse.seasons import Seasons
from trueladder.warehouse.sources import football_data
from trueladder.warehouse.sources.source import Request, SourceFile

# The file, its league's size, and the days on which a late starter fits another club's fixtures.
SEASONS = {
    ("G1", 2011): ("mmz4281/1112/G1.csv", 16, ["09-24", "10-01"]),
    ("NOR", 2021): ("new/NOR.csv", 16, ["05-19", "05-20"]),
    ("ROU", 2013): ("new/ROU.csv", 18, ["08-10", "08-12"]),
}


def as_it_stood(code, season, path, day):
    source = football_data.SINGLE_FILE if path.startswith("new") else football_data.BY_SEASON
    request = Request(SourceFile("", path, season), catalog.get(code), Seasons.of([season]))
    rows = source.read((MIRROR / "football-data.co.uk" / path).read_bytes(), request)
    return rows.filter(pc.field("date") <= date.fromisoformat(f"{season}-{day}"))


@needs_shared
@pytest.mark.parametrize(("moment", "is_size_known"), [(0, True), (0, False), (1, False)])
def test_a_real_late_starter_is_neither_held_nor_joined(moment, is_size_known, monkeypatch):
    shape = Rulebook.shape

    def sized(book, *season):
        return shape(book, *season) | {"clubs": SEASONS[season][1] if is_size_known else None}

    monkeypatch.setattr(Rulebook, "shape", sized)
    listed = pa.concat_tables(
        as_it_stood(*season, path, days[moment]) for season, (path, _, days) in SEASONS.items()
    )
    built = transformed(football_data=listed)
    assert built["int_refusals"].to_pylist() == built["row_issues"].to_pylist() == []
    assert len(built["matches"]) == len(listed)
