"""Changing or checking a warehouse without fetching anything."""

import os
from contextlib import nullcontext
from typing import NamedTuple

from trueladder.engine import arguments
from trueladder.engine.questions import Answer
from trueladder.engine.steps import progress
from trueladder.warehouse import catalog, settings
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.format import require_readable
from trueladder.warehouse.home import Home
from trueladder.warehouse.store import release, writer
from trueladder.warehouse.store import rollback as undoing
from trueladder.warehouse.store import verify as checking
from trueladder.warehouse.store.ledger import Manifest

_FAULTS_LISTED = 20


class RolledBack(NamedTuple):
    manifest: Manifest | None  # None if the tables already equal that version's
    notes: list[str]


def rollback(home: Home, version: int, competition: str | None = None) -> RolledBack:
    from trueladder.engine.layout import layout

    _require_published(home)
    with writer.writing(home, layout(), progress.waiting) as draft:
        loaded = draft.competitions("matches", "fixtures")
        code = None if competition is None else catalog.resolve(competition, sorted(loaded))
        if code and code not in loaded:
            raise UsageError(f"{code} is in no version.")
        manifest = undoing.roll_back(draft, arguments.whole(version, "A version"), code)
    if manifest and (held := _refreshed(home, undoing.newly_held(draft.ledger, manifest))):
        narrower = " --competition rolls back only one." if len(held) > 1 else ""
        draft.notes.append(
            f"Held: {', '.join(held)}. Refreshes pass over what was undone there until the"
            f" source's results change.{narrower}"
        )
    return RolledBack(manifest, draft.notes)


def _refreshed(home: Home, codes: list[str]) -> list[str]:
    """Less the plain imports, which no refresh reads and which can be imported again."""
    try:
        followed = settings.load(home).follow
    except TrueladderError:  # the rollback itself needed no settings
        return codes
    return [c for c in codes if c in followed or catalog.get(c).source != catalog.IMPORTED]


def verify(home: Home, rebuild: bool = False) -> Answer:
    _require_published(home)
    notes = []
    if rebuild:
        from trueladder.engine.layout import layout

        with writer.writing(home, layout(), progress.waiting) as draft:
            anew = release.NextRelease(home, draft.ledger, draft.layout, reuse=False)
            notes = draft.notes + release.show(home, anew.finish(draft.ledger))
        notes.append(f"Rebuilt {home.database} from Parquet.")
    # Taking the lock writes a file, which a read-only backup does not allow.
    can_lock = os.access(home.lock if home.lock.exists() else home.root, os.W_OK)
    with writer.locked(home, progress.waiting) if can_lock else nullcontext():
        findings = checking.verify(home)
    rows = [each._asdict() | {"faults": len(each.faults)} for each in findings]
    faults = [fault for each in findings for fault in each.faults]
    return Answer(rows, notes=notes, failures=faults[:_FAULTS_LISTED])


def _require_published(home: Home) -> None:
    require_readable(home)
    if not any(home.versions.glob("*.json")):
        raise TrueladderError(f"Nothing is published in {home.root}.")
