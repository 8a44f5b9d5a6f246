"""The tables that `predict` prints, each narrow enough for 100 columns."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from trueladder.commands.output import Formatted, Row, View, chance_among, figure, number
from trueladder.engine import chances as wording
from trueladder.engine.questions import prices
from trueladder.engine.text import SIDES
from trueladder.warehouse import catalog

_LIKELIEST_SHOWN = 5
_LEAST_IN_GRID = 0.005  # the chance of a side's goals, below which the grid stops
_QUARTER = "A quarter line puts half the stake on each line beside it, so half may be returned."
_CHANCES: View = {
    side.title(): partial(chance_among, [f"p_{each}" for each in SIDES], place)
    for place, side in enumerate(SIDES)
}


class Table(NamedTuple):
    rows: Sequence[Row]
    view: View
    legend: Sequence[str]


def chances(rows: Sequence[Row]) -> Table:
    view: View = {**_when(rows), "Match": _match, **_CHANCES}
    if rows[0]["expected_home_score"] is None:
        margin: View = {"Margin": number("expected_margin", "+z.1f")}
        return Table(rows, {**view, **margin, **_RESULT}, ["Margin: home minus away."])
    view = {**view, "Goals": _score("expected_", ".1f"), "Likely": _score("likeliest_", "d")}
    legend = "Goals: those expected. Likely: the likeliest score."
    if _any_played(rows):
        return Table(rows, {**view, **_RESULT}, [legend])
    view = {**view, "Over": _chance("p_over_2_5"), "Both": _chance("p_both_score")}
    return Table(rows, view, [f"{legend} Over: 3 or more. Both: both sides score."])


def tips(rows: Sequence[Row]) -> Table:
    highest = max(row["expected_home_score"] or 0 for row in rows)
    spec = ".0f" if highest >= 30 else ".1f"  # an AFL score needs no decimals, but hockey's does
    view: View = {
        **_when(rows),
        "Match": _match,
        "Tip": itemgetter("tip"),
        "By": number("tip_margin", "z.1f"),
        "Chance": _tips_chance,
        **(_RESULT if _any_played(rows) else {"Score": _score("expected_", spec)}),
    }
    if not highest and catalog.get(rows[0]["competition"]).source == catalog.IMPORTED:
        return Table(rows, {**view, "By": lambda _: None}, [])  # bare winners give no margins
    legend = "By: the expected margin."
    if highest and not _any_played(rows):
        legend += " Score: the expected one, home side first."
    return Table(rows, view, [legend])


def grounds(rows: Sequence[Row]) -> Table:
    view: View = {
        "Match": _match,
        "Ground": itemgetter("venue"),
        **_CHANCES,
        "Fair odds": _side_by_side(rows, [f"fair_{side}_odds" for side in SIDES]),
    }
    return Table(rows, view, ["Fair odds are decimal, for a home win, a draw and an away win."])


def odds(rows: Sequence[Row]) -> Table:
    """The bookmakers' go on a line below ours."""
    names = {side.title(): f"{side}_odds" for side in SIDES}
    names |= {"Over": "over_2_5_odds", "Under": "under_2_5_odds"}
    at_handicap = {"AH home": "home_handicap_odds", "AH away": "away_handicap_odds"}
    shown: list[Row] = []
    for row in rows:
        every = [*names.values(), *at_handicap.values()]
        shown.append({**row, "of": _match(row), **{name: row[f"fair_{name}"] for name in every}})
        if any(row[name] for name in every):
            shown.append({**row, "of": "  bookmakers"})
    view: View = {
        "Fair odds": itemgetter("of"),
        **{heading: _price(name) for heading, name in names.items()},
        "AH": lambda row: _handicap(row["handicap"]),
        **{heading: _price(name) for heading, name in at_handicap.items()},
    }
    legend = "Odds are decimal."
    if rows[0]["p_over_2_5"] is not None:
        legend += " Over and under: 2.5 goals."
    if any(row["handicap"] is not None for row in rows):
        legend += " AH: the Asian handicap, added to the home score."
    return Table(shown, view, [legend])


def total(rows: Sequence[Row]) -> Table:
    legend = f"Over and under a total of {rows[0]['total']:g}. Odds are decimal, over first."
    headings = "Over", "Half over", "Push", "Half under", "Under"
    return _at_line(rows, prices.TOTAL, headings, legend)


def line(rows: Sequence[Row]) -> Table:
    legend = (
        f"Who wins with {_handicap(rows[0]['line'])} added to the home score."
        " Odds are decimal, home side first."
    )
    headings = "Home", "Half home", "Push", "Half away", "Away"
    return _at_line(rows, prices.LINE, headings, legend)


def likeliest(rows: Sequence[Row]) -> Table:
    def cell(place: int, row: Row) -> str:
        score = row["scorelines"][place]
        return f"{_score('', 'd')(score)} {wording.percent(score['probability'], 1):>5}"

    shown = [
        {**row, "scorelines": list(islice(prices.scorelines(dict(row)), _LIKELIEST_SHOWN))}
        for row in rows
    ]
    headings = "Likeliest", "2nd", "3rd", "4th", "5th"
    view = {heading: partial(cell, place) for place, heading in enumerate(headings)}
    legend = "CSV and JSON have every scoreline. Name two teams to see their grid."
    return Table(shown, {"Match": _match, **view}, [legend])


def grid(row: Row) -> Table:
    cells: dict[int, dict[str, float]] = {}
    scores = list(prices.scorelines(dict(row)))
    for score in scores:
        cells.setdefault(score["home_score"], {})[str(score["away_score"])] = score["probability"]

    def reach(side: str) -> range:
        def chance(goals: int) -> float:
            return float(sum(each["probability"] for each in scores if each[side] == goals))

        return range(max(goals for goals in cells if chance(goals) >= _LEAST_IN_GRID) + 1)

    view: View = {
        "Goals": itemgetter("goals"),
        **{str(goals): _chance(str(goals)) for goals in reach("away_score")},
    }
    shown = [{"goals": goals, **cells[goals]} for goals in reach("home_score")]
    return Table(shown, view, [f"Down: {row['home_team']}. Across: {row['away_team']}."])


def _at_line(
    rows: Sequence[Row], columns: Sequence[str], headings: Sequence[str], legend: str
) -> Table:
    line, ends, fair, listed = rows[0][columns[0]], columns[1:6], columns[6:8], columns[8:]
    middle = [place for place in (1, 2, 3) if any(row[ends[place]] for row in rows)]

    def chance(place: int, row: Row) -> Formatted | None:
        return None if row[ends[place]] is None else chance_among(ends, place, row)

    view: View = {
        "Match": _match,
        **{headings[place]: partial(chance, place) for place in (0, *middle, 4)},
        "Fair odds": _side_by_side(rows, fair),
        "Bookmakers": _side_by_side(rows, listed),
    }
    remarks = [_QUARTER] if line % 0.5 else ["A push returns the stake."] if middle else []
    return Table(rows, view, [legend, *remarks])


def _when(rows: Sequence[Row]) -> View:
    return {"Rd": itemgetter("round")} if _any_played(rows) else {"Date": itemgetter("date")}


def _any_played(rows: Sequence[Row]) -> bool:
    return any(row["result"] for row in rows)


def _match(row: Row) -> str:
    ground = " (neutral)" if row["neutral"] and not row["venue"] else ""
    return f"{row['home_team']} v {row['away_team']}{ground}"


def _tips_chance(row: Row) -> object:
    """Rounded as it is beside the other two."""
    side = next(side for side in SIDES if row[f"p_{side}"] == row["p_tip"])
    return _CHANCES[side.title()](row)


def _score(prefix: str, spec: str) -> Callable[[Row], str | None]:
    def cell(row: Row) -> str | None:
        home, away = row[f"{prefix}home_score"], row[f"{prefix}away_score"]
        return None if home is None else Formatted(f"{home:{spec}}-{away:{spec}}")

    return cell


def _chance(name: str) -> Callable[[Row], Formatted]:
    return lambda row: Formatted(wording.percent(row[name], 1))


def _price(name: str) -> Callable[[Row], Formatted | None]:
    def cell(row: Row) -> Formatted | None:
        if (price := row[name]) and price >= 1000:
            return Formatted(">999")
        return figure(price, ".0f" if price and price >= 99.995 else ".2f")

    return cell


def _side_by_side(rows: Sequence[Row], names: Sequence[str]) -> Callable[[Row], Formatted | None]:
    widths = {name: max(len(_price(name)(row) or "-") for row in rows) for name in names}

    def cell(row: Row) -> Formatted | None:
        texts = (f"{_price(name)(row) or '-':>{width}}" for name, width in widths.items())
        return Formatted(" ".join(texts)) if any(row[name] for name in names) else None

    return cell


def _handicap(goals: float | None) -> Formatted | None:
    return figure(goals, "+g" if goals else "g")


_RESULT: View = {
    "Result": _score("", "g"),
    "Right": lambda row: {True: "yes", False: "no", None: None}[row["correct"]],
}
