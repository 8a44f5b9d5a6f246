"""The report's charts as pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from trueladder.engine import arguments
from trueladder.engine.questions.rank import Selection, find_fit
from trueladder.report import addresses, export, pages
from trueladder.report.figures import CHARTS
from trueladder.report.season import SeasonPage, season_pages
from trueladder.warehouse import names
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader

_FORMATS = ("png", "svg")


@dataclass(frozen=True)
class Pictures:
    format: str
    content: dict[str, bytes]  # by chart
    saved: list[Path]
    notes: list[str]


def plot(
    home: Home,
    competition: str,
    charts: Sequence[str] = (),
    season: arguments.SeasonLike = None,
    out: Path | str | None = None,
    format: str | None = None,
    team: str | None = None,
    width: int = 800,
    dark: bool = False,
) -> Pictures:
    """The charts named, or all that the season has. They are saved if `out` is given."""
    listed = f"The charts are {', '.join(CHARTS)}."
    named = [names.choose(typed, CHARTS, "chart", listed) for typed in charts]
    form = format and names.choose(format, _FORMATS, "format")
    look = "dark" if dark else "light", arguments.whole(width, "The width", 320, 3000)
    target = Path(out or "").expanduser()
    ending = "" if target.is_dir() else target.suffix.lower().removeprefix(".")
    if ending and (ending not in _FORMATS or form not in (None, ending)):
        raise UsageError(f"--out must be a folder, or end in .{form or 'png or .svg'}.")
    if ending and len(named) != 1:
        raise UsageError(f"One file holds one chart. Name it, or give a folder. {listed}")
    page, team = _load(home, competition, arguments.season(season), team)
    figures = {name: CHARTS[name](page) for name in named or CHARTS}
    drawn = {name: figure for name, figure in figures.items() if figure and figure.panels}
    lacking = ", ".join(name for name in figures if name not in drawn)
    notes = [f"{page.title} lacks the data for: {lacking}."] if lacking else []
    if named and notes:
        raise TrueladderError(f"{notes[0]} With no chart named, those it has are drawn.")
    pictures = Pictures(ending or form or "png", {}, [], notes)
    stem = f"{addresses.competition(page.competition.code)}-{page.data.page.season}"
    for name, figure in drawn.items():
        pictures.content[name] = export.picture(page, figure, pictures.format, *look, team)
        if out is not None:
            path = target if ending else target / f"{stem}-{name}.{pictures.format}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pictures.content[name])
            pictures.saved.append(path)
    return pictures


def _load(
    home: Home, competition: str, season: int | None, team: str | None
) -> tuple[SeasonPage, str | None]:
    with Reader(home) as reader:
        code = reader.competition(competition)
        wanted = code, find_fit(reader, Selection(code, season))["season"]
        ((page,),) = season_pages(
            home, reader, [p for p in pages.pages(home, reader) if p[:2] == wanted]
        )
        if team:
            hint = f"(In {page.title}.) {page.cap_note}"
            team = names.resolve_team(team, page.numbers, reader.aliases(code), hint)
    return page, team
