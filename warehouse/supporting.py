"""Supporting seasons: those that nobody asked for, but that a league's models learn from.

They are stored like any other, and listed so that the dbt project keeps them out of sight.
"""

from collections.abc import Mapping
from datetime import date

from trueladder.warehouse import catalog
from trueladder.warehouse.seasons import Seasons
from trueladder.warehouse.store.draft import Draft
from trueladder.warehouse.store.inputs import source_rows, supporting
from trueladder.warehouse.store.rollback import is_held
from trueladder.warehouse.tables import Partition

EARLIER_SEASONS = 3


def needed(draft: Draft, asked: Mapping[str, Seasons], today: date) -> dict[str, Seasons]:
    """For each season asked for, it and the three before, in its division and those next to it."""
    wanted: dict[str, set[int]] = {}
    for code, seasons in asked.items():
        others = [catalog.get(each) for each in catalog.neighbours(code)]
        span = range(min(each.first_season for each in others), today.year + EARLIER_SEASONS + 1)
        begun = [year for year in span if year in seasons]
        years = {year - back for year in begun for back in range(EARLIER_SEASONS + 1)}
        for other in others:
            possible = range(other.first_season, today.year + 1)
            wanted.setdefault(other.code, set()).update(years.intersection(possible))
    for code, years in wanted.items():
        own, hidden = asked.get(code, ()), draft.inputs[supporting(code)]
        years -= {
            year
            for year in years
            if year in own or (year not in hidden and _is_stored(draft, (code, year)))
        }
    return {code: Seasons.of(years) for code, years in wanted.items() if years}


def hide(draft: Draft, code: str, seasons: Seasons) -> None:
    stored = (year for year in seasons if _is_stored(draft, (code, year)))
    hidden = sorted({*draft.inputs[supporting(code)], *stored})
    draft.record(supporting(code), hidden or None, code)


def reveal(draft: Draft, code: str, seasons: Seasons) -> None:
    """Publish those of these seasons that were supporting ones, unless a rollback undid that."""

    def is_undone(year: int) -> bool:
        stored = (source_rows(table, (code, year)) for table in draft.layout.sources)
        return any(
            is_held(draft, rows, draft.inputs[rows]) for rows in stored if rows in draft.inputs
        )

    rest = [
        year for year in draft.inputs[supporting(code)] if year not in seasons or is_undone(year)
    ]
    draft.record(supporting(code), rest or None, code)


def shown(draft: Draft, code: str) -> Seasons:
    """A league's stored seasons, less the supporting ones."""
    stored = (each for each in draft.partitions(*draft.layout.sources) if each[0] == code)
    years = {each[1] for each in stored if _is_stored(draft, each)}
    return Seasons.of(years.difference(draft.inputs[supporting(code)]))


def _is_stored(draft: Draft, partition: Partition) -> bool:
    return any(source_rows(table, partition) in draft.inputs for table in draft.layout.sources)
