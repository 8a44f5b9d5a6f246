"""Printing rows as a table, CSV or JSON. Data goes to stdout, and everything else to stderr."""

import csv
import json
import math
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import click

from trueladder.engine.chances import percentages
from trueladder.engine.questions import Answer
from trueladder.engine.text import csv_text, printable

Row = Mapping[str, Any]
# For people: a heading, and a row's cell under it.
View = Mapping[str, Callable[[Row], object]]

_LEAST_WIDTH, _GAP = 100, "  "


class Formatted(str):
    """A number that is already formatted, so that it still lines up on the right."""


def show(
    rows: Sequence[Row], format_: str, view: View | None = None, columns: Sequence[str] = ()
) -> None:
    """CSV and JSON carry every column. A table shows the view, less its empty columns."""
    if format_ == "table" and view and rows:
        shown = _filled_columns(rows, view)
        show_tuples(list(shown), zip(*shown.values(), strict=True), format_)
    else:
        header = list(columns or (rows[0] if rows else ()))
        show_tuples(header, ([row[name] for name in header] for row in rows), format_)


def narrowed(rows: Sequence[Row], view: View, spare: Sequence[str]) -> tuple[View, list[str]]:
    """The view's columns that hold anything and fit, and the spare ones that had to go."""
    widths = {
        heading: max(map(_width, [heading, *_column_texts(list(map(_plain, cells)))]))
        for heading, cells in _filled_columns(rows, view).items()
    }
    room = max(_LEAST_WIDTH, sys.stdout.isatty() and shutil.get_terminal_size().columns)
    left_out = []
    for heading in spare:
        if heading in widths and sum(widths.values()) + len(_GAP) * (len(widths) - 1) > room:
            del widths[heading]
            left_out.append(heading)
    return {heading: view[heading] for heading in widths}, left_out


def _filled_columns(rows: Sequence[Row], view: View) -> dict[str, list[object]]:
    columns = {heading: list(map(cell, rows)) for heading, cell in view.items()}
    return {name: it for name, it in columns.items() if any(c not in (None, "") for c in it)}


def conclude(answer: Answer) -> None:
    """What follows the rows: the notes, and an exit status of 1 for any failure."""
    for note in answer.notes:
        remark(note)
    answer.require_success()


def show_tuples(header: Sequence[str], rows: Iterable[Sequence[Any]], format_: str) -> None:
    if format_ == "json":
        keys, separator = _distinct(header), "[\n"
        for row in rows:
            sys.stdout.write(separator + as_json(dict(zip(keys, row, strict=True))))
            separator = ",\n"
        sys.stdout.write("[]\n" if separator == "[\n" else "\n]\n")
    elif format_ == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(_csv_cell, header))
        writer.writerows(map(_csv_cell, row) for row in rows)
    else:
        _print_table(header, list(rows))


def as_json(value: object, indent: int | None = None) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, indent=indent)


def say(text: str = "", *, bold: bool = False) -> None:
    """A line that belongs with a table."""
    click.secho(printable(text), bold=bold or None)


def remark(text: str) -> None:
    click.echo(printable(text), err=True)


def figure(value: float | None, spec: str) -> Formatted | None:
    return None if value is None else Formatted(format(value, spec))


def number(name: str, spec: str) -> Callable[[Row], Formatted | None]:
    """The cell that shows one of a row's numbers."""
    return lambda row: figure(row[name], spec)


def chance_among(names: Sequence[str], place: int, row: Row) -> Formatted:
    """One of a match's chances, rounded so that they add up."""
    return Formatted(percentages([row[name] for name in names], 1)[place])


def _distinct(header: Sequence[str]) -> list[str]:
    """A repeated name gets _1, _2 and so on, as in DuckDB's DataFrames."""
    keys: list[str] = []
    for name in header:
        spare = (key for n in count(1) if (key := f"{name}_{n}") not in (*header, *keys))
        keys.append(next(spare) if name in keys else name)
    return keys


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        return int(value) if value.is_integer() and abs(value) < 1e15 else value
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {str(key): _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    return _plain(float(value)) if hasattr(value, "__float__") else str(value)


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str):
        return csv_text(value)
    if isinstance(value, bool | list | dict):
        return as_json(value)
    return _plain(value)


def _print_table(header: Sequence[str], rows: list[Sequence[Any]]) -> None:
    """Not with rich, whose tables take about 70 times as long and crop cells to the terminal."""
    columns = []
    for index, heading in enumerate(header):
        values = [_plain(row[index]) for row in rows]
        numeric = all(
            type(value) in (int, float, Formatted) for value in values if value is not None
        )
        texts = [printable(heading), *_column_texts(values)]
        widths = [_width(text) for text in texts]
        widest = max(widths)
        padding = (" " * (widest - width) for width in widths)
        padded = [
            pad + text if numeric else text + pad for pad, text in zip(padding, texts, strict=True)
        ]
        columns.append([padded[0], "-" * widest, *padded[1:]])
    if lines := [_GAP.join(cells).rstrip() for cells in zip(*columns, strict=True)]:
        click.secho(lines[0], bold=True)
        click.echo("\n".join(lines[1:]))


def _column_texts(values: list[Any]) -> list[str]:
    """One number of decimals for the column: the fewest, up to four, that lose nothing."""
    floats = [value for value in values if isinstance(value, float)]
    decimals = next((n for n in range(4) if all(round(value, n) == value for value in floats)), 4)

    def text(value: Any) -> str:
        if floats and type(value) in (int, float):
            return f"{value:.2e}" if 0 < abs(value) < 1e-4 else f"{value:.{decimals}f}"
        if isinstance(value, bool | list | dict):
            return printable(as_json(value))
        return "" if value is None else printable(str(value))

    return [text(value) for value in values]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(c) in ("W", "F"))
        for c in text
        if not unicodedata.combining(c)
    )
