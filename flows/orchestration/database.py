"""A quick and safe first start for Prefect's SQLite database.

A new database takes over a hundred migrations, which last seconds and cannot be resumed if
they are cut short. So a half-made one is thrown away, and a finished, still empty one is kept
in the user's cache folder for the next warehouse to copy.
"""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path

NAME = "prefect.db"


def prepare(folder: Path) -> None:
    """Call before Prefect opens the database."""
    if (folder / NAME).exists() and not _unfinished(folder).exists():
        return
    _unfinished(folder).touch()
    for file in folder.glob(f"{NAME}*"):
        file.unlink()
    with suppress(OSError):  # without a cached copy, Prefect builds it
        shutil.copyfile(_blank(), folder / "copy.db")
        (folder / "copy.db").replace(folder / NAME)


def finish(folder: Path) -> None:
    """Call once Prefect has migrated the database, before anything is recorded in it."""
    if not _unfinished(folder).exists():
        return
    with suppress(OSError, sqlite3.Error):  # the cache is only a convenience
        if not _blank().exists():
            _blank().parent.mkdir(parents=True, exist_ok=True)
            draft = _blank().with_suffix(f".{os.getpid()}")
            with (
                closing(sqlite3.connect(folder / NAME)) as made,
                closing(sqlite3.connect(draft)) as copy,
            ):
                made.backup(copy)
            draft.replace(_blank())
    _unfinished(folder).unlink()


def _unfinished(folder: Path) -> Path:
    return folder / "unfinished"


def _blank() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    return cache / "trueladder" / f"prefect-{version('prefect')}.db"
