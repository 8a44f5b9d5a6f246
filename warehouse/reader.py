"""A read-only connection to the published release."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import date
from pathlib import Path
from typing import Any, Self

import duckdb

from trueladder.warehouse import catalog, edits, outdated
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.format import require_readable
from trueladder.warehouse.home import Home

Row = dict[str, Any]
_shared: ContextVar[dict[Path, duckdb.DuckDBPyConnection]] = ContextVar("shared")


class Reader:
    """Sees one version for as long as it is open, whatever is published meanwhile."""

    def __init__(self, home: Home, *, as_written: bool = False) -> None:
        require_readable(home)
        if not home.database.exists():
            advice = "verify --rebuild" if any(home.versions.glob("*.json")) else "refresh"
            raise TrueladderError(
                f"Nothing is published in {home.root}. Run `trueladder {advice}`,"
                " or name another warehouse with --home."
            )
        self._home, release = home, home.database.resolve()
        if edits.is_suspect(home) and edits.is_edited(home, release):
            raise TrueladderError(
                f"{home.database} was changed or damaged after it was published. `trueladder verify"
                " --rebuild`, or the next refresh, keeps it aside and builds it again."
            )
        try:
            self.db = _connection(release)
            hide_progress(self.db)
            self.is_outdated = outdated.is_outdated(self.db)
            if self.is_outdated and not as_written:
                outdated.add_newer_columns(self.db)
        except duckdb.Error as error:
            raise TrueladderError(
                f"Cannot open {home.database}: {error}\n"
                "Close any client that has it open for writing. If it is damaged, run"
                " `trueladder verify --rebuild`."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self.db.close()
        if isinstance(error, duckdb.CatalogException | duckdb.IOException):
            raise TrueladderError(
                f"Cannot read {self._home.database}: {str(error).splitlines()[0]}\n"
                "`trueladder verify --rebuild` builds it again."
            ) from error

    def rows(self, query: str) -> list[Row]:
        result = self.db.execute(query)
        columns = [description[0] for description in result.description]
        return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]

    def values(self, query: str) -> list[Any]:
        return [row[0] for row in self.db.execute(query).fetchall()]

    def pairs(self, query: str) -> dict[Any, Any]:
        return dict(self.db.execute(query).fetchall())

    def free_memory(self) -> None:
        """DuckDB keeps each block that it has read until it meets its limit."""
        with suppress(duckdb.OutOfMemoryException):
            self.db.execute("set memory_limit = '128MB'")
        self.db.execute("reset memory_limit")

    def latest_version(self) -> int:
        return int(self.values("select max(version) from versions")[0])

    def table(self, name: str, version: int | None) -> str:
        """A table as a version published it, or as it is now."""
        if version is None:
            return name
        if version not in range(1, (latest := self.latest_version()) + 1):
            raise UsageError(f"There is no version {version}. They run from 1 to {latest}.")
        return f"{name}_at({version})"

    def played(self, version: int | None = None) -> str:
        """Every result, with those of the supporting seasons, which have no versions."""
        shown = self.table("matches", version)
        hidden = "internal.supporting_matches"
        if version:
            hidden += f" anti join {shown} using (competition, season)"
        return f"(from {shown} union all by name from {hidden})"

    def settings(self, version: int | None = None) -> dict[str, Any]:
        """Those that a version was made with."""
        query = f"select settings from versions where version = {version or self.latest_version()}"
        return dict(json.loads(self.values(query)[0]))

    def competition(self, typed: str, version: int | None = None) -> str:
        loaded = self._loaded(version)
        code = catalog.resolve(typed, loaded)
        if code == catalog.DEMO and code not in loaded:
            raise TrueladderError(
                "The demo league has a warehouse of its own. Add the --home that"
                " `trueladder demo` prints, usually data-demo."
            )
        if code not in loaded:
            missing = f"is not in version {version}" if version else "is not loaded"
            raise TrueladderError(f"{code} {missing}. `trueladder refresh {code}` loads it.")
        return code

    def divisions(self, typed: str, version: int | None = None) -> list[str]:
        """The loaded competitions of the country named, from the top. Empty for any other name."""
        loaded = self._loaded(version)
        return [code for code in catalog.divisions(typed, loaded) if code in loaded]

    def _loaded(self, version: int | None) -> list[str]:
        table = "competitions" if version is None else self.table("matches", version)
        return self.values(f"select distinct competition from {table} order by all")

    def competitions(self, typed: Iterable[str]) -> list[str]:
        if not (codes := list(dict.fromkeys(map(self.competition, typed)))):
            raise UsageError("Name a competition.")
        return codes

    def title(self, code: str, season: int) -> str:
        """Such as Premier League 2023-24."""
        where = f"competition = {literal(code)} and season = {season}"
        (label,) = self.values(f"select max(season_label) from matches where {where}")
        return f"{catalog.get(code).name} {label or season}"

    def aliases(self, competition: str) -> dict[str, str]:
        """Every name that a club of its country is known by, with the club that it means."""
        country, pool = catalog.get(competition).country, listed(catalog.pool_of(competition))
        clubs = self.values(f"""
            select distinct unnest([home_team, away_team]) from {self.played()}
            where competition in ({pool}) order by all
        """)
        query = f"select alias, team from team_aliases where country = {literal(country)}"
        return {club: club for club in clubs} | self.pairs(query)


@contextmanager
def sharing() -> Iterator[None]:
    """The readers in here open a release once between them. A run has several, at 25 ms each."""
    token = _shared.set({})
    try:
        yield
    finally:
        _shared.reset(token)


def _connection(release: Path) -> duckdb.DuckDBPyConnection:
    """With temporary tables of its own, even if the database is shared."""
    if (shared := _shared.get(None)) is None:
        db = _attached(release)
    else:
        if release not in shared:
            shared.clear()
            shared[release] = _attached(release)
        db = shared[release].cursor()
    db.execute("use trueladder")
    return db


def _attached(release: Path) -> duckdb.DuckDBPyConnection:
    """Attaching keeps this apart from any connection that the process has to the same file."""
    db = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": ""})
    db.execute(f"attach {literal(str(release))} as trueladder (read_only)")
    return db


def hide_progress(db: duckdb.DuckDBPyConnection) -> None:
    """In a notebook that lacks ipywidgets the bar is off already, and DuckDB refuses to set it."""
    if db.execute("select current_setting('enable_progress_bar')").fetchall()[0][0]:
        db.execute("set enable_progress_bar = false")


def listed(values: Iterable[str | int]) -> str:
    return ", ".join(map(literal, values))


def literal(value: str | int | date) -> str:
    """A value as SQL. Passing it as a parameter would have DuckDB import NumPy and pandas."""
    if isinstance(value, int):
        return str(value)
    return "'" + str(value).replace("'", "''") + "'"
