"""Dates as people write them. Day and month are told apart by evidence, never by a guess."""

import re
from datetime import date
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from trueladder.warehouse.names import fold
from trueladder.warehouse.user_files.vocabulary import WORDS

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

_EPOCH = date(1970, 1, 1).toordinal()
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()
_FIRST_YEAR, _LAST_YEAR = 1500, 2200
_CENTURY_PIVOT = 69  # as POSIX has it: 68 is 2068, and 69 is 1969

_MONTHS = {
    name[:length]: month
    for month, names in enumerate(WORDS["dates"]["months"], start=1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
_TIME = (
    r"(?i)T?\d{1,2}(:\d\d(:\d\d([.,]\d+)?)?(\s*[ap]\.?m\b)?|([.h]\d\d)?\s*[ap]m\b|h\d\d)"
    r"(\s*(Z|UTC|GMT)?[+-]\d\d(:?\d\d)?$|Z)?|\s\d{1,2}\.\d\d$"
)


def without_times(coded: pa.DictionaryArray) -> pa.DictionaryArray:
    """Drops times of day, or each row might need parsing by itself."""
    if pa.types.is_timestamp(coded.dictionary.type):
        days = coded.dictionary.cast(pa.date32())  # in its own time zone
    else:
        days = pc.replace_substring_regex(coded.dictionary.cast(pa.string()), _TIME, " ")
    days = days.dictionary_encode()
    return pa.DictionaryArray.from_arrays(days.indices.take(coded.indices), days.dictionary)


def parse_date(text: str, order: DateOrder) -> int | None:
    """Days since 1970. `order` settles only what the text leaves open."""
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # an Excel serial, from 1927 on
        return _EXCEL_EPOCH + int(text[:5]) - _EPOCH
    if re.fullmatch(r"\d{9,10}|\d{13}", text):  # Unix seconds or milliseconds
        return int(text[:10]) // 86_400
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)(\.0)?", text):
        return _day(compact[1], compact[2], compact[3])
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 3:
        parts = dict(zip("ymd" if len(numbers[0]) == 4 else order, numbers, strict=True))
        return _day(parts["y"], parts["m"], parts["d"])
    months = [_MONTHS[word] for word in map(fold, re.findall(r"[^\W\d]+", text)) if word in _MONTHS]
    if len(numbers) == 2 and months:
        year_first = len(numbers[0]) == 4 or (order == "ymd" and len(numbers[1]) < 4)
        day, year = numbers[::-1] if year_first else numbers
        return _day(year, str(months[-1]), day)  # the last: Spanish Tuesdays are "mar" too
    return None


def clear_date(text: str) -> date | None:
    """The day with which a text starts, unless it could mean another."""
    start = re.sub(_TIME, "", " ".join(re.findall(r"[^\s,/.-]+", text)[:3]))
    days = [day for order in ORDERS if (day := parse_date(start, order)) is not None]
    return date.fromordinal(_EPOCH + days[0]) if len(set(days)) == 1 else None


def full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (1900 if year >= _CENTURY_PIVOT else 2000)


def _day(year: str, month: str, day: str) -> int | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    full = full_year(year)
    try:
        days = date(full, int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return None
    return days if _FIRST_YEAR <= full <= _LAST_YEAR else None


def depends_on_order(text: str) -> bool:
    """False for what starts with a year or a serial, and for `14 March 2024`."""
    return bool(re.match(r"\D*\d\d?\D+\d\d?(\D|$)", text))


def possible_orders(texts: list[str]) -> list[DateOrder]:
    """The orders that read the most of `texts`, one for each different reading."""
    readings = {order: [parse_date(text, order) for text in texts] for order in ORDERS}
    valid = {order: [day for day in readings[order] if day is not None] for order in ORDERS}
    spans = {order: max(days, default=0) - min(days, default=0) for order, days in valid.items()}
    # Any 17/08/23 could be 2017-08-23, but days read as years scatter a file over decades.
    best = max(ORDERS[:2], key=lambda order: len(valid[order]))
    if len(valid[best]) >= len(valid["ymd"]) and spans[best] <= spans["ymd"]:
        del valid["ymd"]
    best = max(valid, key=lambda order: len(valid[order]))
    unread = [day is None for day in readings[best]]
    distinct: dict[tuple[int | None, ...], DateOrder] = {}
    for order in valid:
        if [day is None for day in readings[order]] == unread:
            distinct.setdefault(tuple(readings[order]), order)
    return list(distinct.values())
