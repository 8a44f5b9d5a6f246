"""The settings in a warehouse's trueladder.toml."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from trueladder.warehouse import catalog, names
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.followed import Followed, is_address
from trueladder.warehouse.home import Home
from trueladder.warehouse.seasons import Seasons, parse_season

RECENT = "recent"  # the newest five seasons, until a refresh has found out which they are
AFL_SOURCES = ("squiggle", "afltables")
SeasonsByCode = Mapping[str, Seasons | None]

_NEW_FILE = """\
# trueladder's settings. docs/settings.md describes each one.
# contact = "you@example.com"
# webhook = "https://example.com/hook"
# schedule = { cron = "0 19 * * 2,5", timezone = "Europe/London" }
"""


@dataclass(frozen=True)
class Schedule:
    # By the evening, football-data has posted the last results and the next days' fixtures.
    cron: str = "0 19 * * 2,5"
    timezone: str = "Europe/London"


@dataclass(frozen=True)
class Settings:
    competitions: dict[str, Seasons | None] = field(default_factory=dict)  # None has RECENT
    contact: str | None = None
    mirror: str | None = None
    webhook: str | None = None
    afl_source: str = AFL_SOURCES[0]
    pause_seconds: float | None = None
    timeout_seconds: float = 20
    stale_after_days: int = 24
    schedule: Schedule = Schedule()
    models: dict[str, dict[str, Any]] = field(default_factory=dict)
    follow: dict[str, Followed] = field(default_factory=dict)


_NUMBERS = ("pause_seconds", "timeout_seconds", "stale_after_days")
_SECTIONS = ("competitions", "schedule", "models", "follow")


def load(home: Home) -> Settings:
    return _read(home)[1]


def _read(home: Home) -> tuple[str, Settings]:
    try:
        text = home.settings.read_text(encoding="utf-8-sig") if home.settings.exists() else ""
        return text, _validated(tomllib.loads(text), home)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, UsageError) as error:
        raise TrueladderError(f"{home.settings}: {error}") from error


def lists_competitions(home: Home) -> bool:
    """Whether the file has that section, even an empty one."""
    return "competitions" in _as_written(home)


def _as_written(home: Home) -> dict[str, Any]:
    return _known_keys(tomllib.loads(_read(home)[0]), Settings)


def competitions_with(home: Home, asked: SeasonsByCode, found: SeasonsByCode) -> dict[str, str]:
    """The file's competitions, with those asked for. `found` has what RECENT turned out to be."""
    merged = _listed(_as_written(home))
    for code, wanted in asked.items():
        if code == catalog.DEMO:
            continue
        seasons, is_recent = merged.get(code, (Seasons(()), False))
        more = wanted or found.get(code)
        merged[code] = seasons | more if more else seasons, is_recent if wanted else not more
    return {
        code: ", ".join(filter(None, (str(seasons), RECENT * is_recent)))
        for code, (seasons, is_recent) in merged.items()
    }


def remember(home: Home, asked: SeasonsByCode, found: SeasonsByCode, contact: str) -> None:
    written = competitions_with(home, asked, found)
    with _editing(home) as document:
        if contact and contact != load(home).contact:
            document["contact"] = contact
        listed = _section(document, "competitions")
        keys = {catalog.resolve(key): key for key in listed}
        listed.update({keys.get(code, code): seasons for code, seasons in written.items()})


def narrow(home: Home, code: str, seasons: Seasons) -> None:
    """Leave a listed competition with just these seasons. With none, it leaves the list."""
    with _editing(home) as document:
        listed = _section(document, "competitions")
        for key in [key for key in listed if catalog.resolve(key) == code]:
            if seasons.ranges:
                listed[key] = str(seasons)
            else:
                del listed[key]


def follow(home: Home, code: str, source: Followed | None) -> None:
    """Write a competition's [follow.NAME], changing only what differs. None deletes it."""
    before = load(home).follow.get(code)
    if source == before:
        return
    with _editing(home) as document:
        sections = _section(document, "follow")
        if source is None:
            del sections[code]
            return
        if before is None:
            sections[code] = _written(source)
            return
        section, old, new = sections[code], _written(before), _written(source)
        keys = {names.choose(key, vars(source), "setting"): key for key in section}
        for name in old.keys() - new.keys():
            del section[keys[name]]
        section.update(
            {keys.get(name, name): new[name] for name in new if new[name] != old.get(name)}
        )


def _written(source: Followed) -> dict[str, Any]:
    values = vars(source) | {"skip": str(source.skip)}
    return {name: value for name, value in values.items() if value}


def _section(document: Any, name: str) -> Any:
    key = next((key for key in document if names.fold(key) == name), name)
    if key not in document:
        document[key] = {}
    return document[key]


@contextmanager
def _editing(home: Home) -> Iterator[Any]:
    """The file as a document that keeps the user's comments and layout."""
    import tomlkit

    from trueladder.warehouse.files import write_whole

    before = _read(home)[0]  # it may have been edited since the run began
    document = tomlkit.parse(before or _NEW_FILE)
    yield document
    if (after := tomlkit.dumps(document)) != before:
        # The file may hold a webhook's secret, so it keeps whatever mode the user gave it.
        mode = home.settings.stat().st_mode if before else None
        write_whole(home, home.settings, after.encode())
        if mode is not None:
            home.settings.chmod(mode)


def _validated(values: dict[str, Any], home: Home) -> Settings:
    """Not with pydantic, which would add 0.08 s to `status`, and suggests no name for a slip."""
    values = _known_keys(values, Settings)
    for name, value in values.items():
        if name in _NUMBERS:
            _require(name, type(value) in (int, float) and 0 <= value < 1e6, "a number, 0 or more")
        elif name in _SECTIONS:
            _require(name, isinstance(value, dict), f"a section, [{name}]")
        else:
            _require(name, isinstance(value, str), "text in quotes")
    source = values.get("afl_source", AFL_SOURCES[0])
    _require("afl_source", source in AFL_SOURCES, " or ".join(AFL_SOURCES))
    schedule = _known_keys(values.get("schedule", {}), Schedule)
    for name, value in schedule.items():
        _require(name, isinstance(value, str), "text in quotes")
    for name, options in values.get("models", {}).items():
        _require(f"models.{name}", isinstance(options, dict), f"a section, [models.{name}]")
    values["schedule"] = Schedule(**schedule)
    values["competitions"] = {
        code: None if is_recent else seasons
        for code, (seasons, is_recent) in _listed(values).items()
    }
    values["follow"] = {
        code: _followed_source(code, options, home)
        for code, options in values.get("follow", {}).items()
    }
    if values.get("mirror") and "://" not in values["mirror"]:
        values["mirror"] = str(home.root / Path(values["mirror"]).expanduser())
    return Settings(**values)


def _followed_source(code: str, options: object, home: Home) -> Followed:
    section = f"follow.{code}"
    if not isinstance(options, dict):
        raise UsageError(f"{section} must be a section, [{section}].")
    values = _known_keys(options, Followed)
    column, season, skip = (values.pop(name, None) for name in ("column", "season", "skip"))
    _require(f"{section}.source", bool(values.get("source")), "a path or an address")
    _require(f"{section}.column", isinstance(column or {}, dict), "a table of fields and headers")
    for name, value in [*values.items(), *(column or {}).items()]:
        _require(f"{section}.{name}", isinstance(value, str), "text in quotes")
    if not is_address(values["source"]):
        values["source"] = str(home.root / Path(values["source"]).expanduser())
    return Followed(
        **values,
        season=None if season is None else parse_season(str(season)),
        column=column or {},
        skip=Seasons.parse(str(skip)) if skip else Seasons(()),
    )


def _listed(values: dict[str, Any]) -> dict[str, tuple[Seasons, bool]]:
    """The demo league has no source to keep current, though older demos list it."""
    named = values.get("competitions", {})
    listed = {catalog.resolve(name): _parsed(value) for name, value in named.items()}
    listed.pop(catalog.DEMO, None)
    return listed


def _parsed(listed: object) -> tuple[Seasons, bool]:
    """The seasons that a value names, and whether it has RECENT among them."""
    parts = [part.strip() for part in str(listed).split(",")]
    named = [part for part in parts if part != RECENT]
    return Seasons.parse(",".join(named)) if named else Seasons(()), RECENT in parts


def _known_keys(values: dict[str, Any], kind: type) -> dict[str, Any]:
    accepted = [entry.name for entry in fields(kind)]
    return {names.choose(key, accepted, "setting"): value for key, value in values.items()}


def _require(name: str, holds: bool, expected: str) -> None:
    if not holds:
        raise UsageError(f"{name} must be {expected}.")
