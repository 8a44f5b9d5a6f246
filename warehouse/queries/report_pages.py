"""Which pages a report can have, and when the data behind each one last changed."""

from collections import defaultdict
from typing import NamedTuple

from warehouse.files import fingerprint
from warehouse.home import Home
from warehouse.queries.connection import Reader, Row
from warehouse.store.ledger import Ledger

# A page also shows earlier seasons' fits, but nothing of later seasons, so old pages stay put.
_CARRIED_FORWARD = {"fits"}
_SHOWN = _CARRIED_FORWARD | {"matches", "fixtures", "rankings", "standings", "remaining_schedule"}
_SHOWN |= {"forecasts", "season_odds", "position_odds"}


class Page(NamedTuple):
    competition: str
    season: int
    is_latest: bool
    version: int  # the last that changed anything on it
    digest: str  # of the files that hold its data


def pages(home: Home, reader: Reader) -> list[Page]:
    """One for each ranked season, in order. The manifests say what changed, so no rows are read."""
    stored: dict[str, list[tuple[int, str, int, str]]] = defaultdict(list)
    for manifest in Ledger.load(home).up_to(reader.latest_version()).manifests:
        for table, competition, season, checksum in manifest.files:
            if table in _SHOWN:
                stored[competition].append((season, table, manifest.version, checksum))
    found = []
    seasons = reader.db.execute("""
        select competition, season, season = max(season) over (partition by competition)
        from (select distinct competition, season from fits) order by all
    """)
    for competition, own, is_latest in seasons.fetchall():
        versions, checksums = zip(
            *(
                (version, checksum)
                for season, table, version, checksum in stored[competition]
                if season == own or (season < own and table in _CARRIED_FORWARD)
            ),
            strict=True,
        )
        digest = fingerprint("".join(checksums))
        found.append(Page(competition, own, is_latest, max(versions), digest))
    return found


def publication(reader: Reader, version: int) -> Row:
    query = f"select version, published_at, summary, changes from versions where version = {version}"
    return reader.rows(query)[0]
