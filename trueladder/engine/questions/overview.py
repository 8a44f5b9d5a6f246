"""What a warehouse holds: its competitions, their freshness, and its versions."""

import json
from datetime import date, datetime

from trueladder.engine.questions import Answer
from trueladder.warehouse import catalog, settings
from trueladder.warehouse.checks import Checks
from trueladder.warehouse.freshness import SILENT, followed_staleness, staleness
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row
from trueladder.warehouse.sports import STEADY


def competitions(home: Home) -> Answer:
    loaded = {}
    if home.database.exists():
        with Reader(home) as reader:
            loaded = _loaded(reader)
    codes = dict.fromkeys([*(entry.code for entry in catalog.real()), *loaded])
    rows = [
        {
            "competition": entry.code,
            "name": entry.name,
            "sport": entry.sport.name,
            "country": None if entry.source == catalog.IMPORTED else entry.country,
            "default_model": STEADY,
            "available_from": entry.first_season or None,
            "loaded": entry.code in loaded,
        }
        | {
            name: loaded.get(entry.code, {}).get(name)
            for name in ("first_season", "last_season", "matches")
        }
        for entry in map(catalog.get, codes)
    ]
    return Answer(rows)


def status(home: Home, next_run: datetime | None, why_none: str) -> Answer:
    """Only the scheduler knows the next run, and it lies in a layer above."""
    with Reader(home) as reader:
        rows = _states(home, _loaded(reader), next_run)
    notes = [] if next_run else [why_none]
    if any(SILENT in (row["detail"] or "") for row in rows):
        notes.append("If a league is only on a long break, raise stale_after_days in the settings.")
    if any(home.edited.glob("*.duckdb")):
        notes.append(f"Releases that were changed after publishing are kept in {home.edited}.")
    failures = [
        f"{words}: {codes}."
        for state, words in (("stale", "Stale in season"), ("failed", "Failed at the last refresh"))
        if (codes := ", ".join(row["competition"] for row in rows if row["state"] == state))
    ]
    return Answer(rows, notes=notes, failures=failures)


def at_a_glance(home: Home) -> list[Row]:
    """The rows of `status`, each with its `leader`, even before anything is published."""
    loaded, leaders = {}, {}
    if home.database.exists():
        with Reader(home) as reader:
            loaded = _loaded(reader)
            leaders = reader.pairs("""
                select competition, string_agg(team, ', ' order by team)
                from current_rankings where rank = 1 group by competition
            """)
    return [row | {"leader": leaders.get(row["competition"])} for row in _states(home, loaded)]


def _states(home: Home, loaded: dict[str, Row], next_run: datetime | None = None) -> list[Row]:
    current, checks = settings.load(home), Checks.load(home)
    rows: list[Row] = []
    for code in sorted({*loaded, *current.competitions, *current.follow}):
        stored, check = loaded.get(code, {}), checks.of(code)
        seasons = current.competitions.get(code)
        checked = datetime.fromisoformat(check.at) if check.at else None
        is_refreshed, stale = code in current.competitions or code in current.follow, None
        day = checked.date() if checked else None
        if stored and code in current.follow:
            stale = followed_staleness(stored["next_fixture"], day, date.today())
        elif stored and is_refreshed:
            stale = staleness(
                catalog.get(code),
                last_result=stored["last_result"],
                next_fixture=stored["next_fixture"],
                last_check=day,
                today=date.today(),
                follows_new_seasons=seasons is None or seasons.open_ended,
                allowed_days=current.stale_after_days,
            )
        error = check.error if is_refreshed else None  # or no refresh would ever clear it
        state = "failed" if error else "ok" if stored else "empty"
        rows.append(
            {
                "competition": code,
                "last_result": stored.get("last_result"),
                "last_check": checked,
                "version": stored.get("version"),
                "next_run": next_run if is_refreshed else None,
                "state": "stale" if stale else state,
                "detail": ". ".join(filter(None, (stale, error))) or None,
            }
        )
    return rows


def versions(home: Home) -> Answer:
    with Reader(home) as reader:
        rows = reader.rows("from versions order by version")
    for row in rows:
        row |= {name: json.loads(row[name]) for name in ("changes", "input_checksums", "settings")}
    return Answer(rows)


def _loaded(reader: Reader) -> dict[str, Row]:
    """`next_fixture` is the first that is listed for after the last result."""
    return {row["competition"]: row for row in reader.rows(_LOADED)}


_LOADED = """
    with
    played as (
        select
            competition, min(season) as first_season, max(season) as last_season,
            count(*) as matches, max(date) as last_result, max(version) as version
        from matches group by competition
    ),
    coming as (
        select competition, min(date) as next_fixture
        from fixtures inner join played using (competition)
        where date > last_result group by competition
    )
    select
        played.* replace (greatest(played.version, ranked.version) as version), next_fixture
    from played
    left join coming using (competition)
    left join (select competition, max(version) as version from fits group by all) as ranked
        using (competition)
    order by competition
"""
