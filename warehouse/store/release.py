"""Releases: DuckDB files that are built out of sight, then shown by moving one link.

Any reader blocks a writer of the same file, and a file renamed over another can have a stale log
replayed into it. So a release is never written again, and each has a name of its own:
v<version>-<layout digest>-<checksum>.duckdb.
"""

from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import duckdb
import pyarrow as pa

from trueladder.warehouse import catalog, edits, files
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import hide_progress
from trueladder.warehouse.store import database, parquet, reference, seals
from trueladder.warehouse.store.batches import batched
from trueladder.warehouse.store.inputs import COMPETITIONS, OWN_SQL, Inputs, competition_of
from trueladder.warehouse.store.layout import Layout
from trueladder.warehouse.store.ledger import Ledger, Manifest

RELEASES_KEPT = 3
_CONFIG = {
    "storage_compatibility_version": "v1.0.0",  # or older clients could not open the file
    "autoinstall_known_extensions": "false",
    "memory_limit": "512MB",  # beyond which it spills beside the file
    "fsync_mode": "none",  # nobody sees the file until it has been flushed whole
}


class NextRelease:
    """A private, writable database that starts as the ledger's latest version."""

    def __init__(self, home: Home, ledger: Ledger, layout: Layout, *, reuse: bool = True) -> None:
        self._home, self._layout = home, layout
        self._path = files.scratch_path(home, ".duckdb")
        released = find(home, ledger.version, layout) if reuse else None
        if released:
            files.copy(released, self._path)
            if is_intact(self._path, released.name):
                files.flush(self._path)  # now, so that publishing waits only for what it adds
            else:
                self._path.unlink()
        self._is_copy = self._path.exists()
        self.db = duckdb.connect(self._path, config=dict(_CONFIG))
        hide_progress(self.db)
        if not self._is_copy:
            self._load(ledger)

    def finish(self, ledger: Ledger) -> Path:
        """Build what follows from the stored tables, and file the result among the releases."""
        db, layout = self.db, self._layout
        db.execute("begin")
        loaded = db.sql("""
            select distinct competition from matches union select distinct competition from fixtures
        """)
        codes = [code for (code,) in loaded.fetchall()]
        small_tables = reference.recorded(Inputs(ledger.inputs)) | {
            "competitions": reference.competitions(codes),
            "versions": reference.versions(ledger),
        }
        for name, rows in small_tables.items():
            database.fill(db, layout.tables[name], rows)
        reached = _reach(ledger.manifests[-1], codes) if self._is_copy else None
        if reached is None:
            layout.derive(db)
            self._describe_derived(set(layout.stored) | set(small_tables))
        for table in layout.stored.values():
            if table.schema == "main":
                database.create_time_travel(db, table, ledger.version)
        db.execute("commit")
        if reached:
            layout.derive_again(db, reached)
        layout.add_own(db, Inputs(ledger.inputs)[OWN_SQL])
        db.execute("checkpoint")
        db.close()
        name = f"{_prefix(ledger.version, layout)}{files.file_checksum(self._path)}.duckdb"
        files.put_in_place(self._path, self._home.releases / name, read_only=True)
        return self._home.releases / name

    def _load(self, ledger: Ledger) -> None:
        self.db.execute("begin")
        for name in (
            *self._layout.stored,
            "competitions",
            "versions",
            *reference.recorded(Inputs({})),
        ):
            database.create(self.db, self._layout.tables[name])
        self.db.execute("commit")
        for name, table in self._layout.stored.items():
            stored = sorted(file for file in ledger.files() if file.table == name)
            seasons = groupby(stored, attrgetter("competition", "season"))
            for batch in batched((parquet.read(self._home, own) for _, own in seasons), len):
                database.load(self.db, table, pa.concat_tables(batch, promote_options="permissive"))

    def _describe_derived(self, described: set[str]) -> None:
        listing = "select table_name, table_type from information_schema.tables"
        listing += " where table_schema <> 'mine'"
        for name, kind in self.db.sql(listing).fetchall():
            if (table := self._layout.tables.get(name)) and name not in described:
                kind = "view" if kind == "VIEW" else "table"
                database.describe(self.db, kind, table.relation, table.description, table.columns)


def find(home: Home, version: int, layout: Layout) -> Path | None:
    found = home.releases.glob(f"{_prefix(version, layout)}*.duckdb")
    return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)


def is_intact(path: Path, name: str) -> bool:
    return name.endswith(f"-{files.file_checksum(path)}.duckdb")


def version_of(release: Path) -> int:
    return int(release.name[1:].partition("-")[0])


def listed(home: Home) -> list[Path]:
    return sorted(home.releases.glob("v[0-9]*-*.duckdb"))


def is_shown(home: Home, release: Path) -> bool:
    return home.database.is_symlink() and home.database.readlink() == release.relative_to(home.root)


def show(home: Home, release: Path) -> list[str]:
    """Point trueladder.duckdb at a release. Readers of an older one keep it until they close.

    Returns a note for each edited release that it would otherwise have deleted.
    """
    link = files.scratch_path(home)
    link.symlink_to(release.relative_to(home.root))
    # A log beside the link would be replayed into the new release.
    if (log := Path(f"{home.database}.wal")).exists():
        if home.database.is_symlink() and home.database.exists():
            log.replace(f"{home.database.resolve()}.wal")
        log.unlink(missing_ok=True)
    link.replace(home.database)
    files.flush(home.root)
    notes = []
    for path in listed(home):
        if path != release and not 0 < version_of(release) - version_of(path) < RELEASES_KEPT:
            if seals.is_edited(home, path):
                notes.append(edits.keep_aside(home, path))
            path.unlink(missing_ok=True)
    with suppress(OSError):  # a seal only saves time
        seals.add(home, release)
    return notes


def _reach(manifest: Manifest, loaded: list[str]) -> set[str] | None:
    """The competitions whose derived rows a version can change: those of the pools and countries
    that it touches. A changed setting can reach any, which is None."""
    names = (name for name in manifest.inputs if name != COMPETITIONS.name)
    owners = {*map(competition_of, names), *(file.competition for file in manifest.files)}
    if None in owners:
        return None
    touched = {each for code in owners if code for each in catalog.pool_of(code)}
    countries = {catalog.get(code).country for code in touched}
    return touched | {code for code in loaded if catalog.get(code).country in countries}


def _prefix(version: int, layout: Layout) -> str:
    return f"v{version:06}-{layout.digest[:8]}-"
