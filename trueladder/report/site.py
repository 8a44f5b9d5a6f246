"""Bringing a site up to date with the warehouse."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version as installed_version
from pathlib import Path
from threading import Thread

from trueladder.engine import arguments
from trueladder.report import addresses, chart_engine, clubs, rendering
from trueladder.report import pages as report_pages
from trueladder.report.folder import Folder, opened
from trueladder.report.pages import Page
from trueladder.report.season import season_pages
from trueladder.warehouse import catalog
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.files import fingerprint
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row

OUT_OF_DATE = "The report is not up to date: {}"
_INDEX, _LIBRARY, _ASSETS = "index", "library", "assets"
_CLUBS = "clubs of {}"  # a pool's pages are one part
_POOLS_AT_A_TIME = 24  # bounds the memory that a first load needs


@dataclass(frozen=True)
class WrittenSite:
    folder: Path
    version: int
    written: int  # of the seasons' pages
    pages: dict[str, Page]  # all the seasons that the site has, by address


def report(
    home: Home,
    competitions: Sequence[str] = (),
    seasons: arguments.SeasonsLike = None,
    out: Path | str | None = None,
) -> WrittenSite:
    years = arguments.seasons(seasons)
    with Reader(home) as reader:
        everything = not competitions or "all" in map(str.lower, competitions)
        codes = None if everything else reader.competitions(competitions)

        def is_wanted(page: Page) -> bool:
            return (not codes or page.competition in codes) and (not years or page.season in years)

        if not any(map(is_wanted, report_pages.pages(home, reader))):
            raise TrueladderError(
                f"There are no rankings to report{f' for {years}' if years else ''}."
                " `trueladder status` shows what is loaded."
            )
    return build(home, Path(out).expanduser().resolve() if out else home.report, is_wanted)


def build(home: Home, out: Path, is_wanted: Callable[[Page], bool]) -> WrittenSite:
    """Add the wanted pages. Of those already there, renew or drop any that are out of date."""
    # Reading only once the folder is held means that an older version never overwrites a newer.
    with opened(out) as folder, Reader(home) as reader:
        possible = {page.address: page for page in report_pages.pages(home, reader)}
        due = [
            page
            for address, page in possible.items()
            if (is_wanted(page) or address in folder.parts)
            and not folder.is_current(address, _stamp(page))
        ]
        latest = report_pages.publication(reader, reader.latest_version())
        if _INDEX not in folder.parts:  # somebody else's site is refused before any work
            folder.claim({_INDEX: list(rendering.INDEX_FILES)})
        try:
            _write_shared(folder)
            _write_pages(folder, home, reader, due)
        finally:
            # Even after a failure, nothing stale stays up, and the index lists what is there.
            current = {
                address: folder.parts[address]["facts"]
                for address, page in possible.items()
                if folder.stamp(address) == _stamp(page)
            }
            pools = _pools(possible, current)
            try:
                _write_clubs(folder, reader, pools)
            finally:
                kept = {*current, _INDEX, _LIBRARY, _ASSETS}
                kept |= {
                    part
                    for name, pool in pools.items()
                    if folder.stamp(part := _CLUBS.format(name)) == pool.stamp
                }
                for part_name in folder.parts.keys() - kept:
                    folder.remove(part_name)
                _write_index(folder, current, latest)
                folder.save()
    return WrittenSite(
        out, latest["version"], len(due), {address: possible[address] for address in current}
    )


def prepare(home: Home) -> None:
    """A first report's chart library takes a second to bundle, which can pass while a run works."""

    def bundle() -> None:
        with suppress(TrueladderError):  # the report tries again, and says what is wrong
            rendering.library()
        chart_engine.dismiss()

    if not home.report.exists():
        Thread(target=bundle, daemon=True).start()


def renew(home: Home) -> dict[str, str]:
    """Keep the warehouse's own site current. Returns each latest season's address, by its code."""
    try:
        built = build(home, home.report, lambda page: page.is_latest)
    except OSError as error:  # what was published stands, and the next run tries again
        raise TrueladderError(str(error)) from error
    return {page.competition: address for address, page in built.pages.items() if page.is_latest}


def keep_up(home: Home) -> list[str]:
    """Renew the warehouse's own site, if it has one. Returns a note if that failed."""
    try:
        if home.report.is_dir():
            renew(home)
    except TrueladderError as error:
        return [OUT_OF_DATE.format(error)]
    return []


def _write_shared(folder: Folder) -> None:
    for part, stamp, make in (
        (_LIBRARY, installed_version("vl-convert-python"), rendering.library),
        (_ASSETS, rendering.code_digest(), rendering.assets),
    ):
        if not folder.is_current(part, stamp):
            files = make()
            folder.claim({part: list(files)})
            folder.write(part, files, stamp)


def _write_index(folder: Folder, current: dict[str, Row], latest: Row) -> None:
    stamp = fingerprint(current, latest, rendering.code_digest())
    if not folder.is_current(_INDEX, stamp):
        files = rendering.index(current, latest)
        folder.claim({_INDEX: list(files)})
        folder.write(_INDEX, files, stamp)


def _write_pages(folder: Folder, home: Home, reader: Reader, pages: Sequence[Page]) -> None:
    """A page that cannot be made does not hold up the others."""
    failure = None
    for batch in season_pages(home, reader, pages):
        made = {}
        for season in batch:
            try:
                made[season.data.page] = rendering.page(season), rendering.facts(season)
            except Exception as error:
                failure = season.title, error
        folder.claim({page.address: list(files) for page, (files, _) in made.items()})
        for page, (files, facts) in made.items():
            address = page.address
            facts |= {"clubs": addresses.clubs_linked(files[address])}
            folder.write(address, files, _stamp(page), facts)
        reader.free_memory()
    if failure:
        title, cause = failure
        raise TrueladderError(f"An unexpected {cause!r} stopped the page for {title}.") from cause


def _pools(possible: dict[str, Page], current: dict[str, Row]) -> dict[str, clubs.Pool]:
    """Those of which the site has a season's page."""
    pools: dict[str, clubs.Pool] = defaultdict(clubs.Pool)
    for address, page in possible.items():
        pool = pools[catalog.get(page.competition).pool]
        pool.codes.add(page.competition)
        pool.digests.append(page.digest)
        if address in current:
            pool.seasons[clubs.season_key(page.competition, page.season)] = address
            pool.linked.update(current[address]["clubs"])
    return {name: pool for name, pool in pools.items() if pool.seasons}


def _write_clubs(folder: Folder, reader: Reader, pools: dict[str, clubs.Pool]) -> None:
    due = [name for name in pools if not folder.is_current(_CLUBS.format(name), pools[name].stamp)]
    for start in range(0, len(due), _POOLS_AT_A_TIME):
        batch = due[start : start + _POOLS_AT_A_TIME]
        _write_pools(folder, reader, {name: pools[name] for name in batch})
        reader.free_memory()


def _write_pools(folder: Folder, reader: Reader, due: dict[str, clubs.Pool]) -> None:
    try:
        made = dict(clubs.pages(reader, due))
    except TrueladderError:
        raise
    except Exception as error:
        raise TrueladderError(f"An unexpected {error!r} stopped the clubs' pages.") from error
    folder.claim({_CLUBS.format(name): list(files) for name, files in made.items()})
    for name, files in made.items():
        folder.write(_CLUBS.format(name), files, due[name].stamp)


def _stamp(page: Page) -> str:
    return f"{page.version} {page.digest} {rendering.code_digest()}"
