"""The text of each file in a site, by its path there."""

import csv
import io
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import version as installed_version
from pathlib import Path
from threading import Lock

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from trueladder.engine import chances, registry
from trueladder.engine.text import AGAINST_ALL, csv_text
from trueladder.report import addresses, chart_engine, coming, lead, league_table, race, wording
from trueladder.report.charts import theme
from trueladder.report.figures import figures
from trueladder.report.season import SeasonPage
from trueladder.warehouse import catalog, changes
from trueladder.warehouse.files import checksum, fingerprint
from trueladder.warehouse.reader import Row
from trueladder.warehouse.sources import CREDITS, TERMS

INDEX_FILES = "index.html", "assets/site.js", "assets/clubs.css"
MOST_TABLE_ROWS = 100
_HERE = Path(__file__).parent
_LISTS = "p_positions", "certain", "at_stake", "scorelines"
_TABLES = "stakes", "upsets", "moves", "changed_matches"
_SCRIPTS = "tables.js", "seasons.js", "following.js", "touch.js", "charts.js"  # make up report.js
_bundling = Lock()


def page(season: SeasonPage) -> dict[str, str]:
    own, drawn, groups = season.data.page, figures(season), league_table.groups(season)
    tables = {name.replace("_", "-"): season[name] for name in _TABLES}
    tables |= {"ladder": season.ladder, "season-odds": race.download(season)}
    tables["next-round"] = matches = coming.matches(season)
    tables["scorelines"] = [score for match in matches for score in match["scorelines"]]
    tables["backtest"] = season.backtest.scores if season.backtest else []
    downloads = {
        name: as_csv(rows, [column for column in rows[0] if column not in _LISTS])
        for name, rows in tables.items()
        if rows
    }
    downloads |= {name: as_csv(f.rows, f.columns) for name, f in drawn.items() if f.rows}
    html = render(
        "season.html",
        root="../",
        season=season,
        slug=addresses.competition(own.competition),
        publication=season.data.publication,
        sources=season.sources,
        forecasters=registry.forecasters(season.competition.sport),
        lead=lead.of(season),
        coming=matches,
        stakes=race.stakes(season),
        groups=groups,
        table_notes=league_table.notes(season, bool(groups)),
        figures=drawn,
        charts={
            "names": season.name_lists,
            "panels": {name: figure.panels for name, figure in drawn.items()},
        },
    )
    folder = own.address.removesuffix(".html")
    return {f"{folder}/{name}.csv": text for name, text in downloads.items()} | {own.address: html}


def facts(season: SeasonPage) -> Row:
    """What the index says of a page. It is kept, so that the index needs no page's data."""
    return {
        "competition": season.competition.code,
        "label": season.label,
        "progress": season.progress,
        "lead": lead.of(season),
        "top": [[row["rank"], row["team"], row["strength"]] for row in season.charted[:3]],
        "sources": season.sources,
    }


def index(pages: Mapping[str, Row], publication: Row) -> dict[str, str]:
    """With it goes what would date a page if written there: the latest version, and the seasons."""
    seasons: dict[str, list[Row]] = {}
    for path, known in reversed(list(pages.items())):
        seasons.setdefault(known["competition"], []).append(known | {"address": path})
    news = {row["competition"]: changes.phrase(row) for row in json.loads(publication["changes"])}
    order = {code: place for place, code in enumerate(catalog.known())}
    html = render(
        "index.html",
        root="",
        competitions=[catalog.get(c) for c in sorted(seasons, key=lambda c: (order.get(c, -1), c))],
        seasons=seasons,
        news=news,
        publication=publication,
        sources=sorted({source for known in pages.values() for source in known["sources"]}),
    )
    site = {
        "version": publication["version"],
        "published": wording.day(publication["published_at"]),
        "seasons": {
            addresses.competition(code): [[known["label"], known["address"]] for known in listed]
            for code, listed in seasons.items()
        },
    }
    texts = html, f"const SITE = {json.dumps(site)};\n", _asset("clubs.css")
    return dict(zip(INDEX_FILES, texts, strict=True))


def assets() -> dict[str, str]:
    look = {"config": theme.CONFIG, "palettes": theme.PALETTES, "narrow": theme.NARROW}
    light, dark = (
        "".join(f"--{name}:{value};" for name, value in palette.items())
        for palette in theme.PALETTES.values()
    )
    colours = (
        f":root{{{light}}}\n@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}\n"
    )
    styles, *scripts = map(_asset, ("report.css", *_SCRIPTS))
    return {
        "assets/report.css": colours + styles,
        "assets/report.js": "\n".join([f"const THEME = {json.dumps(look)};\n", *scripts]),
    }


def _asset(name: str) -> str:
    return (_HERE / "assets" / name).read_text(encoding="utf-8")


@cache
def code_digest() -> str:
    """Pages are made again when the code that makes them changes."""
    sources = sorted(path for path in _HERE.rglob("*.*") if path.suffix != ".pyc")
    return fingerprint(installed_version("trueladder"), [checksum(p.read_bytes()) for p in sources])


def library() -> dict[str, str]:
    with _bundling:  # a thread may be at it already
        return {"assets/vega.js": _bundle()}


@cache
def _bundle() -> str:
    return str(chart_engine.call("javascript_bundle"))


def as_csv(rows: Sequence[Row], columns: Sequence[str]) -> str:
    text = io.StringIO()
    cells = (
        [csv_text(cell) if type(cell := row[name]) is str else cell for row in rows]
        for name in columns
    )
    csv.writer(text, lineterminator="\n").writerows([columns, *zip(*cells, strict=True)])
    return text.getvalue()


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.globals |= {"CREDITS": CREDITS, "TERMS": TERMS, "MOST_ROWS": MOST_TABLE_ROWS}
    environment.globals |= {"AGAINST_ALL": AGAINST_ALL, "addresses": addresses}
    for words in (
        wording.signed,
        wording.day,
        wording.schedules,
        wording.plain,
        wording.short_day,
        chances.percent,
        chances.percentages,
    ):
        environment.filters[words.__name__] = words
    environment.filters["changes_counted"] = lambda rows: changes.counted(
        Counter(row["change"] for row in rows)
    )
    return environment
