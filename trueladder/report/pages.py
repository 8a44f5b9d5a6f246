"""Which pages a report can have, and when the data behind each one last changed."""

from collections import defaultdict
from typing import NamedTuple

from trueladder.report import addresses
from trueladder.warehouse import catalog, changes
from trueladder.warehouse.files import checksum
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row
from trueladder.warehouse.store.ledger import Ledger

# A page also draws on earlier seasons, but never on later ones, so old pages stay put.
SEASONS_BACKTESTED = 3  # its own and those before it
_ALWAYS = 10_000
_SEASONS_SHOWN = {
    "fits": _ALWAYS,
    **dict.fromkeys(("matches", "forecasts", "rankings"), SEASONS_BACKTESTED),
    **dict.fromkeys(("fixtures", "standings", "remaining_schedule"), 1),
    **dict.fromkeys(("season_odds", "season_odds_by_round", "match_stakes"), 1),
}


class Page(NamedTuple):
    competition: str
    season: int
    is_latest: bool
    version: int  # the last that changed anything on it
    digest: str  # of the files that hold its data

    @property
    def address(self) -> str:
        return addresses.season(self.competition, self.season)


def pages(home: Home, reader: Reader) -> list[Page]:
    """One for each ranked season, in order. The manifests say what changed, so no rows are read."""
    # By competition: the first and last page that each file bears on, its version and its checksum.
    stored: dict[str, list[tuple[int, int, int, str]]] = defaultdict(list)
    pooled: dict[str, list[str]] = defaultdict(list)  # a latest page's forecasts follow its pool
    for manifest in Ledger.load(home).up_to(reader.latest_version()).manifests:
        for table, code, season, sha256 in manifest.files:
            if table in ("matches", "supporting_matches", "fixtures"):
                pooled[catalog.get(code).pool].append(sha256)
            if span := _SEASONS_SHOWN.get(table):
                stored[code].append((season, season + span - 1, manifest.version, sha256))
    query = "select distinct competition, season from fits where model = 'steady' order by all"
    ranked = reader.db.execute(query).fetchall()
    latest, found = dict(ranked), []
    for code, season in ranked:
        own = [file for file in stored[code] if file[0] <= season <= file[1]]
        others = pooled[catalog.get(code).pool] if season == latest[code] else []
        digest = checksum("".join([*(file[3] for file in own), *others]).encode())[:16]
        found.append(Page(code, season, season == latest[code], max(f[2] for f in own), digest))
    return found


def publication(reader: Reader, version: int) -> Row:
    return reader.rows(
        f"select *, {changes.CAUSE} as cause from versions where version = {version}"
    )[0]
