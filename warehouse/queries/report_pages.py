"""Which pages a report can have, and when the data behind each one last changed."""

from collections import defaultdict
from typing import NamedTuple

from warehouse.files import checksum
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
    stored: dict[tuple[str, int], list[tuple[int, str, str]]] = defaultdict(list)
    for manifest in Ledger.load(home).up_to(reader.latest_version()).manifests:
        for table, competition, season, sha256 in manifest.files:
            if table in _SHOWN:
                stored[competition, season].append((manifest.version, table, sha256))
    query = "select distinct competition, season from fits where model = 'steady'"
    ranked = set(reader.db.execute(query).fetchall())
    latest = dict(sorted(ranked))
    earlier: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    found = []
    for (code, season), files in sorted(stored.items()):
        if (code, season) in ranked:
            versions, _, checksums = zip(*earlier[code], *files, strict=True)
            digest = checksum("".join(checksums).encode())[:16]
            found.append(Page(code, season, season == latest[code], max(versions), digest))
        earlier[code] += [file for file in files if file[1] in _CARRIED_FORWARD]
    return found


def publication(reader: Reader, version: int) -> Row:
    query = (
        f"select version, published_at, summary, changes from versions where version = {version}"
    )
    return reader.rows(query)[0]
