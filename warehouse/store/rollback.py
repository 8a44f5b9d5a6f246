"""Going back, by publishing an earlier version's tables again as a new version."""

from collections.abc import Iterable

import pyarrow.compute as pc

from trueladder.warehouse import catalog
from trueladder.warehouse.errors import UsageError
from trueladder.warehouse.files import fingerprint
from trueladder.warehouse.store import database, parquet
from trueladder.warehouse.store.draft import Draft
from trueladder.warehouse.store.inputs import (
    HELD,
    ROWS,
    SETTING,
    Input,
    Inputs,
    Value,
    competition_of,
    held,
    recipes,
    revealed,
    source_rows,
)
from trueladder.warehouse.store.ledger import Ledger, Manifest
from trueladder.warehouse.store.publish import commit


def roll_back(draft: Draft, earlier: int, competition: str | None = None) -> Manifest | None:
    """What is undone is held, so that refreshes pass over it until its source changes again."""
    ledger = draft.ledger
    if not 1 <= earlier <= ledger.version:
        raise UsageError(f"There is no version {earlier}. They run from 1 to {ledger.version}.")
    db, now, then = draft.next_release.db, ledger.inputs, ledger.up_to(earlier).inputs
    changes = {
        name: database.changes_back_to(db, table, earlier, ledger.version + 1)
        for name, table in draft.layout.stored.items()
    }
    names = now.keys() | then.keys()
    if competition:
        names = {name for name in names if competition_of(name) == competition}
        changes = {
            name: rows.filter(pc.field("competition") == competition)
            for name, rows in changes.items()
        }
    undone = {
        name for name in names if name.startswith(SETTING) and now.get(name) != then.get(name)
    }
    for table in draft.layout.sources:
        shown = revealed(Inputs(then), Inputs(now))
        undone |= {source_rows(table, each).name for each, _ in parquet.split(changes[table])}
        undone |= {source_rows(table, each).name for each in shown} & now.keys() & names
    for name in sorted(names):
        if not name.startswith(HELD):
            draft.record(Input(name, None), then.get(name))
    for name in sorted(undone):
        still_held = set(draft.inputs[held(name)]) - {fingerprint(then.get(name))}
        draft.record(held(name), sorted(still_held | {fingerprint(now.get(name))}))
    if competition:
        _have_pool_checked(draft, competition)
    cause = f"Rolled back to version {earlier}{f' in {competition}' if competition else ''}"
    return commit(draft, changes.items(), None, [cause])


def newly_held(ledger: Ledger, manifest: Manifest) -> list[str]:
    """The competitions that a rollback changed, and whose sources, as last read, it holds."""
    last_read = Ledger(tuple(each for each in ledger.manifests if each.flow_run)).inputs
    rejected = {
        competition_of(name)
        for name, rows in last_read.items()
        if (holds := manifest.inputs.get(held(name).name)) and fingerprint(rows) in holds
    }
    return [entry["competition"] for entry in manifest.changes if entry["competition"] in rejected]


def _have_pool_checked(draft: Draft, competition: str) -> None:
    """Its other leagues learnt from what was undone, so the next refresh must look at them."""
    for code in catalog.pool_of(competition):
        for step in "fits", "forecasts":
            draft.record(recipes(step, code, None), None)


def is_held(draft: Draft, which: Input[Value], value: Value) -> bool:
    return fingerprint(value) in draft.inputs[held(which.name)]


def accept(draft: Draft, which: Input[Value], value: Value, competition: str = "") -> None:
    """Record an input that is not held. Once it has moved on, nothing needs holding."""
    if which not in draft.inputs or draft.inputs[which] != value:
        draft.record(which, value, competition)
        draft.record(held(which.name), None, competition)


def release(draft: Draft, competitions: Iterable[str], *, settings_too: bool = False) -> None:
    """Stop holding what a rollback undid in these competitions."""
    prefixes = [f"{ROWS}{table}:{code}:" for code in competitions for table in draft.layout.sources]
    prefixes += [SETTING] * settings_too
    holds = tuple(HELD + prefix for prefix in prefixes)
    for name in [name for name in draft.inputs.by_name if name.startswith(holds)]:
        draft.record(Input(name, None), None)
