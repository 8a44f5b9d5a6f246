"""The page of each pool's clubs on one scale, and a page for each club that the site names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from pathlib import PurePosixPath

from trueladder.engine.questions import country
from trueladder.engine.questions.club_seasons import strongest
from trueladder.report import addresses, club_chart, club_queries, rendering, wording
from trueladder.report.club_queries import Club
from trueladder.warehouse import catalog
from trueladder.warehouse.files import fingerprint
from trueladder.warehouse.reader import Reader, Row

MOST_CLUBS_LISTED, STRONGEST_LISTED = 200, 10
_SCALE = ("rank", "team", "competition", "season", "as_of", "pool_strength", "position", "luck")
_STRONGEST = (
    *("competition", "rank", "team", "season", "points_share"),
    *("position", "won", "drawn", "lost", "points"),
)
_RATINGS = ("team", "competition", "season", "round", "as_of", "pool_strength", "division_average")


@dataclass
class Pool:
    """What the rest of a site holds of a pool."""

    digests: list[str] = field(default_factory=list)  # of all its seasons, with a page or not
    codes: set[str] = field(default_factory=set)  # its ranked competitions
    seasons: dict[str, str] = field(default_factory=dict)  # see `season_key`
    linked: set[str] = field(default_factory=set)  # the clubs that its seasons' pages link to

    @cached_property
    def stamp(self) -> str:
        return fingerprint(self.digests, self.seasons, sorted(self.linked), rendering.code_digest())


def season_key(code: str, season: int) -> str:
    return f"{code} {season}"


@dataclass(frozen=True)
class Country:
    pool: Pool
    seasons: list[Row]  # its `club_seasons`

    @cached_property
    def divisions(self) -> dict[str, catalog.Competition]:
        """From the top."""
        order = catalog.pool_of(min(self.pool.codes))
        return {code: catalog.get(code) for code in order if code in self.pool.codes}

    @property
    def top(self) -> catalog.Competition:
        return next(iter(self.divisions.values()))

    @property
    def name(self) -> str:
        return self.top.country if self.top in catalog.real() else self.top.name

    @cached_property
    def scale(self) -> dict[str, Row]:
        """As `rank COUNTRY` gives it, by club. Empty where there are no forecasts."""
        sizes = Counter(map(itemgetter("competition", "season", "round"), self.seasons))
        shown = country.in_view([country.Begun._make([*table, n]) for table, n in sizes.items()])
        rows = [row for row in self.seasons if (row["competition"], row["season"]) in shown]
        if any(row["pool_strength"] is None for row in rows):
            return {}
        return {row["team"]: row for row in country.on_one_scale(rows)}

    @cached_property
    def strongest(self) -> dict[str, list[Row]]:
        """For each division that has seasons to compare."""
        by_code = defaultdict(list)
        for row in self.seasons:
            by_code[row["competition"]].append(row)
        return {
            code: best[:STRONGEST_LISTED]
            for code in self.divisions
            if (rows := by_code[code])[0]["season"] < rows[-1]["season"]
            and (best := strongest(rows))
        }

    @cached_property
    def clubs(self) -> set[str]:
        """Those that have a page."""
        best = (row["team"] for rows in self.strongest.values() for row in rows)
        return {*self.pool.linked, *list(self.scale)[:MOST_CLUBS_LISTED], *best}

    @cached_property
    def links(self) -> dict[str, str]:
        """By club. Its pages share a folder, so a file's name is its address."""
        return {
            team: PurePosixPath(addresses.club(self.top.code, team)).name for team in self.clubs
        }

    def season_page(self, row: Row) -> str | None:
        return self.pool.seasons.get(season_key(row["competition"], row["season"]))


def pages(reader: Reader, pools: dict[str, Pool]) -> Iterator[tuple[str, dict[str, str]]]:
    """For each of these pools, the text of each file by its address."""
    codes = sorted(code for pool in pools.values() for code in pool.codes)
    seasons, sources = club_queries.seasons_by_pool(reader, codes), club_queries.sources(reader)
    countries = {name: Country(pool, seasons[name]) for name, pool in pools.items()}
    wanted = [(name, team) for name, each in countries.items() for team in sorted(each.clubs)]
    clubs = club_queries.clubs(reader, codes, wanted, seasons)
    for name, each in countries.items():
        credited = sorted({source for code in each.divisions for source in sources[code]})
        shared = {"root": "../../", "country": each, "sources": credited}
        files = _country_files(each, shared)
        for team in sorted(each.clubs):
            files |= _club_files(each, team, clubs[name, team], shared)
        yield name, files


def _country_files(each: Country, shared: Row) -> dict[str, str]:
    address = PurePosixPath(addresses.country(each.top.code))
    tables = {
        "one-scale": (list(each.scale.values()), _SCALE),
        "strongest": ([row for rows in each.strongest.values() for row in rows], _STRONGEST),
    }
    return {
        str(address.with_name(f"{name}.csv")): rendering.as_csv(rows, columns)
        for name, (rows, columns) in tables.items()
        if rows
    } | {str(address): rendering.render("country.html", most=MOST_CLUBS_LISTED, **shared)}


def _club_files(each: Country, team: str, club: Club, shared: Row) -> dict[str, str]:
    address = PurePosixPath(addresses.club(each.top.code, team))
    download, chart = address.with_suffix(".csv"), club_chart.chart(club.ratings)
    html = rendering.render(
        "club.html",
        team=team,
        club=club,
        lead=_lead(each, team, club.seasons),
        chart=chart,
        size=club_chart.SIZE,
        download=download.name,
        **shared,
    )
    files = {str(download): rendering.as_csv(club.ratings, _RATINGS)} if chart else {}
    return files | {str(address): html}


def _lead(each: Country, team: str, seasons: Sequence[Row]) -> list[str]:
    if not seasons or not (last := seasons[-1])["played"]:
        return []
    matches = wording.counted(last["played"], "match", "matches")
    sentences = [
        f"{wording.ordinal(last['position'])} on the ladder after {matches},"
        f" and {wording.ordinal(last['rank'])} by strength."
    ]
    if last["luck"] is not None:
        gap, way = abs(last["luck"]), "more" if last["luck"] > 0 else "fewer"
        against = f"{gap:.1f} points {way} than" if gap >= 0.05 else "just the points that"
        sentences.append(f"The results have brought {against} the forecasts expected.")
    if rated := each.scale.get(team):
        sentences.append(
            f"By forecast rating, {wording.ordinal(rated['rank'])} of {len(each.scale):,} clubs."
        )
    return sentences
