"""The next version while it is being made. Nothing here is visible until it is published."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from typing import Any

import duckdb
import pyarrow as pa

from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader
from trueladder.warehouse.store import database
from trueladder.warehouse.store.batches import batched
from trueladder.warehouse.store.inputs import Input, Inputs, Value
from trueladder.warehouse.store.layout import Layout
from trueladder.warehouse.store.ledger import Ledger
from trueladder.warehouse.store.release import NextRelease
from trueladder.warehouse.store.shelf import Shelf, Shelved
from trueladder.warehouse.tables import Partition, Table

# A partition, followed by a model's name in the tables that have one.
Scope = tuple[Any, ...]


class Draft:
    def __init__(self, home: Home, ledger: Ledger, layout: Layout) -> None:
        self.home, self.ledger, self.layout = home, ledger, layout
        self.replacements: dict[str, dict[Scope, Shelved]] = {name: {} for name in layout.stored}
        self.new_inputs: dict[str, Any] = {}
        self._all_inputs = dict(ledger.inputs)  # a ChainMap's look-ups are several times slower
        self.inputs = Inputs(self._all_inputs)
        self.notes: list[str] = []  # what the user should know of the writer's housekeeping
        self._owners: dict[str, str] = {}
        self._open = ExitStack()
        self._shelf = self._open.enter_context(closing(Shelf(home)))
        self._next_release: Future[NextRelease] | None = None

    @property
    def next_release(self) -> NextRelease:
        return self.prepare_release().result()

    def prepare_release(self) -> Future[NextRelease]:
        """Start copying the last release, which a large warehouse does while the steps work."""
        if not self._next_release:
            copier = ThreadPoolExecutor(1)
            self._next_release = copier.submit(NextRelease, self.home, self.ledger, self.layout)
            copier.shutdown(wait=False)
        return self._next_release

    def close(self) -> None:
        with self._open:
            if self._next_release and not self._next_release.exception():
                self.next_release.db.close()

    def replace(self, table: str, scope: Scope, rows: pa.Table | None) -> None:
        """From now on the scope holds exactly these rows."""
        if rows or scope[:2] in self.ledger.partitions.get(table, ()):
            self.prepare_release()
            rows = rows or self.layout.stored[table].arrow.empty_table()
            self.replacements[table][scope] = self._shelf.put(rows)
        else:
            self.replacements[table].pop(scope, None)

    def record(self, which: Input[Value], value: Value | None, competition: str = "") -> None:
        """None drops the input. `competition` is the one whose failure would undo this."""
        if self.inputs.by_name.get(which.name) != value:
            self.new_inputs[which.name] = self._all_inputs[which.name] = value
            self._owners[which.name] = competition

    def discard(self, competition: str) -> None:
        """Leave a competition as it was last published."""
        for scopes in self.replacements.values():
            for scope in [scope for scope in scopes if scope[0] == competition]:
                del scopes[scope]
        for name in [name for name, owner in self._owners.items() if owner == competition]:
            del self.new_inputs[name], self._owners[name]
            self._all_inputs[name] = self.ledger.inputs.get(name)

    def replaced(self, *tables: str) -> set[Partition]:
        return {(scope[0], scope[1]) for table in tables for scope in self.replacements[table]}

    def partitions(self, *tables: str) -> set[Partition]:
        """Those that have, or once had, rows."""
        published = (self.ledger.partitions.get(table, set()) for table in tables)
        return self.replaced(*tables).union(*published)

    def competitions(self, *tables: str) -> set[str]:
        published = (self.ledger.competitions.get(table, set()) for table in tables)
        return {scope[0] for name in tables for scope in self.replacements[name]}.union(*published)

    def read(self, name: str, partitions: Iterable[Partition]) -> pa.Table:
        """These partitions as they stand in the draft, for a table that has no models."""
        table, replaced, wanted = self.layout.stored[name], self.replacements[name], set(partitions)
        rows = self.new_rows(name, sorted(wanted & replaced.keys()))
        if unchanged := (wanted - replaced.keys()) & self.ledger.partitions.get(name, set()):
            return pa.concat_tables([rows, self._published(table, unchanged)])
        return rows

    def new_rows(self, name: str, scopes: Iterable[Scope]) -> pa.Table:
        """What these scopes were replaced with."""
        table, places = self.layout.stored[name], self.replacements[name]
        parts = [self._shelf.get(places[scope]) for scope in scopes]
        return pa.concat_tables(parts) if parts else pa.Table.from_batches([], table.arrow)

    def in_batches(self, *tables: str) -> list[dict[str, list[Scope]]]:
        """The replaced scopes by table, a bounded number of rows at a time. No season is split."""
        seasons: dict[Scope, list[tuple[str, Scope]]] = {}
        for name in tables:
            for scope in sorted(self.replacements[name]):
                seasons.setdefault(scope[:2], []).append((name, scope))

        def rows(season: Scope) -> int:
            return sum(self.replacements[name][scope].rows for name, scope in seasons[season])

        return [
            {
                name: [scope for each in batch for table, scope in seasons[each] if table == name]
                for name in tables
            }
            for batch in batched(sorted(seasons), rows)
        ]

    def _published(self, table: Table, seasons: set[Partition]) -> pa.Table:
        """From the last release. If that is damaged or locked, the next one has the same rows."""
        with suppress(TrueladderError, duckdb.IOException):
            return database.current(self._reader.db, table, seasons)
        return database.current(self.next_release.db, table, seasons)

    @cached_property
    def _reader(self) -> Reader:
        reader = Reader(self.home)
        self._open.callback(reader.db.close)
        return reader
