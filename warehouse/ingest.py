"""Bringing one competition's source rows up to date in a draft."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

import pyarrow as pa

from trueladder.warehouse import catalog, overrides, results, supporting
from trueladder.warehouse.catalog import Competition
from trueladder.warehouse.checks import Checks
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.fetching import mirror, raw
from trueladder.warehouse.fetching.client import RefusedError
from trueladder.warehouse.fetching.downloads import Downloads
from trueladder.warehouse.seasons import Seasons
from trueladder.warehouse.settings import Settings
from trueladder.warehouse.sources import sources_of
from trueladder.warehouse.sources.source import (
    AbsentError,
    NotPostedError,
    Request,
    Source,
    SourceFile,
)
from trueladder.warehouse.store import inputs, parquet, rollback
from trueladder.warehouse.store.draft import Draft
from trueladder.warehouse.tables import Partition

RECENT_SEASONS = 5
WEEKS_BEFORE_CLOSING = 6  # of the next season, in which a late result still arrives
_ALL = Seasons.parse("all")
_SUPPORTING = "supporting:"


@dataclass(frozen=True)
class Fetching:
    """What the competitions of one refresh share."""

    draft: Draft
    downloads: Downloads
    checks: Checks
    settings: Settings
    today: date
    recheck: bool = False
    allow_removals: bool = False

    @cached_property
    def named_seasons(self) -> list[overrides.Row]:
        return overrides.named_seasons(self.draft.home)


@dataclass
class Ingested:
    seasons: Seasons | None  # None while the source has offered nothing
    has_results: bool = False
    is_held: bool = False  # whether a rollback keeps some of it out
    closed: dict[str, str] = field(default_factory=dict)  # as in LastCheck
    notes: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.has_results or self.is_held)


def ingest(run: Fetching, competition: Competition, seasons: Seasons | None) -> Ingested:
    """Fetch what may have changed. `seasons` is None for the newest five that the source has."""
    outcome = Ingested(seasons)
    main, *extras = sources_of(competition, run.draft.inputs[inputs.AFL_SOURCE])
    feed = _Feed(run, competition, main, outcome)
    try:
        feed.update()
    except TrueladderError as error:
        if not (isinstance(error.__cause__, RefusedError) and extras and extras[0].lists_results):
            raise
        feed = _Feed(run, competition, extras.pop(0), outcome)
        _stand_in(feed, error)
    run.draft.record(
        inputs.stand_in(competition.code), feed.source != main or None, competition.code
    )
    found = feed.seasons_with_results()
    if found and outcome.seasons is None:
        outcome.seasons = _recent(found)
    if outcome.seasons:
        supporting.reveal(run.draft, competition.code, outcome.seasons)
    hidden = run.draft.inputs[inputs.supporting(competition.code)]
    found = [season for season in found if season not in hidden]
    outcome.has_results = bool(found)
    if found and seasons and not any(season in seasons for season in found):
        outcome.notes.append(f"The source has no results for {seasons}.")
    for source in extras if found else ():
        try:
            _Feed(run, competition, source, outcome, feed.plays_by_calendar_year()).update()
        except TrueladderError as error:
            outcome.notes.append(f"{error} Results are not affected.")
    return outcome


def named_from(run: Fetching, league: Competition) -> list[Competition]:
    """The competitions that the user has made, now or before, of seasons in a league's file."""
    codes = {row["competition"] for row in run.named_seasons}
    codes |= run.draft.competitions("football_data")
    own = sorted(code for code in codes if code.startswith(f"{league.code}."))
    return [catalog.get(code) for code in own if catalog.parent_of(code) == league]


def ingest_supporting(run: Fetching, competition: Competition, outcome: Ingested) -> None:
    """Fetch the outcome's seasons as supporting ones. What came before a failure is kept."""
    assert outcome.seasons
    try:
        for source in sources_of(competition, run.draft.inputs[inputs.AFL_SOURCE]):
            if source.lists_results:
                _Feed(run, competition, source, outcome, role=_SUPPORTING).update()
    finally:
        supporting.hide(run.draft, competition.code, outcome.seasons)


def reread_raw_copies(run: Fetching) -> None:
    """Bring up to date what an earlier reader stored, where this refresh did not fetch it."""
    for code in sorted(run.draft.competitions(*run.draft.layout.sources)):
        if (competition := catalog.get(code)).source == catalog.IMPORTED:
            continue
        for source in sources_of(competition, run.draft.inputs[inputs.AFL_SOURCE]):
            for role in "", _SUPPORTING:
                feed = _Feed(run, competition, source, Ingested(None), role=role)
                for file in source.files(competition, run.today):
                    with suppress(TrueladderError):  # its next download will say what is wrong
                        feed.reread(file)


@dataclass(frozen=True)
class _Feed:
    """One competition in one source."""

    run: Fetching
    competition: Competition
    source: Source
    outcome: Ingested
    calendar_year: bool = False
    role: str = ""  # keeps apart the records of a file that was read for supporting seasons

    def update(self) -> None:
        wanted, found = self.outcome.seasons, set(self.seasons_with_results())
        for file in self.source.files(self.competition, self.run.today):
            later = [season for season in found if file.season and season > file.season]
            if wanted is None and len(later) >= RECENT_SEASONS:
                break
            if wanted and file.season and file.season not in wanted:
                continue
            try:
                sha256 = self._update_from(file)
            except NotPostedError as error:
                self._excuse(file, error, is_newest=not later)
            except TrueladderError as error:
                raise TrueladderError(f"{file.path}: {error}.") from error
            else:
                if sha256 and self._is_over(file, later):
                    self.outcome.closed[self.role + file.path] = sha256
                if file.season and self._has_results(file.season):
                    found.add(file.season)

    def reread(self, file: SourceFile) -> None:
        """Only details change. A season whose matches would differ waits for a download."""
        draft, code, table = self.run.draft, self.competition.code, self.source.table
        before = draft.inputs[name := self._reading(file)]
        if not before or before["reader"] == self.source.revision:
            return
        if (body := raw.recall(draft.home, file.path, before["sha256"])) is None:
            return
        latest = self._summary(max(self._seasons(), default=0))
        calendar_year = bool(latest and latest["calendar_year"])
        named = before.get("named_seasons", [])
        request = Request(file, self.competition, _ALL, calendar_year, named)
        rows = results.mark_future(self.source.read(body, request), self.run.today)
        hidden, is_whole = draft.inputs[inputs.supporting(code)], True
        for partition, new in parquet.split(rows):
            stored = self._summary(partition[1])
            if not stored or (partition[1] in hidden) != bool(self.role):
                continue
            if stored == results.summary(new):
                old = draft.read(table, [partition])
                take_season(draft, table, partition, old, new, may_lose=True, is_reread=True)
            else:
                is_whole = False
        if is_whole:
            draft.record(name, before | {"reader": self.source.revision}, code)

    def seasons_with_results(self) -> list[int]:
        return list(filter(self._has_results, self._seasons()))

    def plays_by_calendar_year(self) -> bool:
        latest = self._summary(self.seasons_with_results()[-1])
        return bool(latest and latest["calendar_year"])

    def _is_over(self, file: SourceFile, later: list[int]) -> bool:
        code = self.competition.code
        if len(later) != 1 or self.role + file.path in self.run.checks.of(code).closed:
            return bool(later)
        next_season = self.run.draft.read(self.source.table, [(code, later[0])])
        return results.weeks_played(next_season) >= WEEKS_BEFORE_CLOSING

    def _seasons(self) -> list[int]:
        candidates = range(self.competition.first_season - 20, self.run.today.year + 2)
        return list(filter(self._summary, candidates))

    def _has_results(self, season: int) -> bool:
        return bool((summary := self._summary(season)) and summary["results"])

    def _summary(self, season: int) -> results.ResultsSummary | None:
        partition = self.competition.code, season
        return self.run.draft.inputs[inputs.source_rows(self.source.table, partition)]

    def _excuse(self, file: SourceFile, error: NotPostedError, is_newest: bool) -> None:
        """A file that was never there is no failure. One that has gone is, if it matters."""
        if self._reading(file) not in self.run.draft.inputs:
            return
        # A folder may hold only some of the sites' files.
        is_needed = is_newest and not mirror.is_folder(self.run.settings.mirror)
        if is_needed or not isinstance(error, AbsentError):
            raise TrueladderError(f"{file.path}: {error}.") from error
        if self.source.lists_results:
            self.outcome.notes.append(f"{file.path}: {error}. What is stored stays.")

    def _update_from(self, file: SourceFile) -> str | None:
        """The file's checksum, unless the same bytes will need reading again."""
        run, code, name = self.run, self.competition.code, self._reading(file)
        before, body, download = run.draft.inputs[name], None, None
        if sha256 := self._closed_as(file):
            if before and (before["reader"], before["sha256"]) == (self.source.revision, sha256):
                return sha256
            body = raw.recall(run.draft.home, file.path, sha256)
        if body is None:
            download = run.downloads.get(file)
            body, sha256 = download.body, download.sha256
        reading: dict[str, Any] = {
            "path": file.path,
            "sha256": sha256,
            "reader": self.source.revision,
        }
        if file.season is None:
            reading["seasons"] = str(self.outcome.seasons)
        if named := [row for row in run.named_seasons if row["file"] == self.competition.file]:
            reading["named_seasons"] = named
        rows = None
        if reading != before:
            seasons = self.outcome.seasons or _ALL
            request = Request(file, self.competition, seasons, self.calendar_year, named)
            rows = results.mark_future(self.source.read(body, request), run.today)
        if download:
            run.downloads.accept(file, download)
        # Naming a season moves its results to another competition.
        may_lose = run.allow_removals or named != before.get("named_seasons", [])
        is_reread = reading == before | {"reader": self.source.revision}
        if rows is not None and not self._take(file, rows, may_lose, is_reread):
            return None
        if rows is not None and results.has_future(rows):
            run.draft.record(name, reading | {"has_future": True}, code)
            return None
        run.draft.record(name, reading, code)
        return sha256

    def _closed_as(self, file: SourceFile) -> str | None:
        """The checksum of a file that needs no fetching again."""
        run, last = self.run, self.run.checks.downloads.get(file.path)
        # A mirror's copy may date from before the season's end, so the site is still asked once.
        if run.recheck or not (run.settings.mirror or (last and last.origin == file.url)):
            return None
        return run.checks.of(self.competition.code).closed.get(self.role + file.path)

    def _take(self, file: SourceFile, rows: pa.Table, may_lose: bool, is_reread: bool) -> bool:
        draft, table, code = self.run.draft, self.source.table, self.competition.code
        offered = {season: part for (_, season), part in parquet.split(rows)}
        wanted = self.outcome.seasons or _recent(
            [season for season, part in offered.items() if results.summary(part)["results"]]
        )
        seasons = [file.season] if file.season else sorted({*offered, *self._seasons()})
        partitions = [(code, season) for season in seasons if season in wanted]
        stored, held = dict(parquet.split(draft.read(table, partitions))), []
        for partition in partitions:
            nothing = rows.slice(0, 0)
            old, new = stored.get(partition, nothing), offered.get(partition[1], nothing)
            lost = take_season(draft, table, partition, old, new, may_lose, is_reread)
            if lost is None:
                held.append(partition[1])
            elif lost:
                self.outcome.notes.append(results.withdrawal_note(file.path, lost))
        if held:
            self.outcome.is_held = True
            self.outcome.notes.append(results.hold_note(file.path, held))
        return not held

    def _reading(self, file: SourceFile) -> inputs.Input[dict[str, Any]]:
        return inputs.reading(self.competition.code, file.path, self.role)


def take_season(
    draft: Draft,
    table: str,
    partition: Partition,
    old: pa.Table,
    new: pa.Table,
    may_lose: bool,
    is_reread: bool = False,
) -> list[results.Result] | None:
    """Put a source's rows for a season in place of the stored ones.

    Returns the few results that were withdrawn, or None if a rollback holds these rows. It holds
    none that a newer reader finds in the very bytes that the stored rows came from.
    """
    order = [(name, "ascending") for name in draft.layout.stored[table].key]
    if (new := new.sort_by(order)).equals(old):
        return []
    name, summary = inputs.source_rows(table, partition), results.summary(new)
    if not is_reread and rollback.is_held(draft, name, summary):
        return None
    lost = [] if may_lose else results.withdrawn(old, new, every_row_counts=table == "imports")
    draft.replace(table, partition, new)
    rollback.accept(draft, name, summary, partition[0])
    return lost


def _stand_in(feed: _Feed, refusal: TrueladderError) -> None:
    """Read the second source in place of one that refuses."""
    try:
        feed.update()
    except TrueladderError as error:
        raise TrueladderError(f"{refusal} The second source failed too: {error}") from error
    if not feed.seasons_with_results():
        raise TrueladderError(f"{refusal} The second source has none of these seasons.")
    feed.outcome.notes.append(f"{refusal} Newer results come from the second source meanwhile.")


def _recent(played: list[int]) -> Seasons:
    return Seasons.since(sorted(played)[-RECENT_SEASONS:][0]) if played else _ALL
