"""Seasons as people write them."""

import re

from trueladder.warehouse.seasons import two_year_label
from trueladder.warehouse.user_files.dates import full_year

_YEAR = r"(?:1[5-9]|2[01])\d\d"
_SPAN = re.compile(rf"\D*({_YEAR}|\d\d) ?[-–—/_]? ?(\d{{4}}|\d\d)\D*")
_SINGLE = re.compile(rf"\D*({_YEAR})(?:[.,]0+)?\D*")


def season_label(text: str) -> str:
    """`2023` or `2023-24`, however it was spelt, and empty if `text` is no season."""
    text = re.sub(r"^([12])[,. ](\d{3})$", r"\1\2", text)  # a year formatted as 2,023
    if single := _SINGLE.fullmatch(text):
        return str(int(single[1]))
    span = _SPAN.fullmatch(text)
    if not span or (int(span[1]) + 1) % 100 != int(span[2]) % 100:
        return ""
    return two_year_label(full_year(span[1]))


def starting_year(text: str) -> int | None:
    label = season_label(text)
    return int(label[:4]) if label else None
