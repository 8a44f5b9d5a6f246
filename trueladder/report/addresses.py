"""Where the pages are, from the top of a site."""

import html
import re
from functools import cache, lru_cache

from trueladder.warehouse import catalog, names
from trueladder.warehouse.files import fingerprint

_LINK = re.compile(r'<a class="club" href="[^"]*"><bdi>([^<]*)</bdi>')  # as links.html writes it
_LONGEST = 40  # characters of a name that are kept, since file systems limit their length


def competition(code: str) -> str:
    """The folder of its seasons' pages."""
    return code if code in catalog.known() else _safe(code)


def season(code: str, year: int) -> str:
    return f"{competition(code)}/{year}.html"


def country(code: str) -> str:
    """The page of all the clubs in this competition's pool."""
    return f"{_folder(code)}/index.html"


def club(code: str, team: str) -> str:
    """A club has one page, whichever of its pool's competitions is named."""
    return f"{_folder(code)}/{_safe(team, _LONGEST)}.html"


def clubs_linked(page: str) -> list[str]:
    """The clubs that need a page, for this page's links to lead somewhere."""
    return sorted(map(html.unescape, set(_LINK.findall(page))))


@cache
def _folder(code: str) -> str:
    pool = catalog.get(code).pool
    return f"clubs/{pool.lower() if code in catalog.known() else _safe(pool, _LONGEST)}"


@lru_cache(maxsize=4096)
def _safe(name: str, longest: int | None = None) -> str:
    """The digest keeps apart names that differ only in what is dropped, such as case."""
    words = (re.sub("[^a-z0-9]", "", names.fold(word)) for word in name.split())
    readable = "-".join(filter(None, words))[:longest]
    return f"{readable}-{fingerprint(name)[:8]}".lstrip("-")
