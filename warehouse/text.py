"""Bytes to text."""

from charset_normalizer import from_bytes

from warehouse.errors import TrueladderError


def decode(raw: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    best = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise TrueladderError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(best)
