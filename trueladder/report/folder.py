"""The folder that a site lives in. Only files that a report put there are replaced or removed."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from trueladder.warehouse.errors import TrueladderError, UsageError

RECORD = ".trueladder-report.json"
_LOCK, _UNFINISHED = ".trueladder-report.lock", ".trueladder-report.part"


class Folder:
    """Files come in named parts, such as a page and its downloads."""

    def __init__(self, root: Path) -> None:
        self.root, self._unfinished = root, root / _UNFINISHED
        # For each part: its `files`, the `stamp` of what it was made from, and its `facts`.
        self.parts: dict[str, dict[str, Any]] = {}
        if not (record := root / RECORD).exists():
            return
        try:
            self.parts = json.loads(record.read_bytes())
            for name in self._owned():
                if name.startswith("/") or ".." in name.split("/"):
                    raise ValueError(f"{name} lies outside the folder")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise TrueladderError(
                f"{record} is damaged ({error}). Delete the report and write it again."
            ) from error

    def stamp(self, part: str) -> str | None:
        return self.parts.get(part, {}).get("stamp")

    def is_current(self, part: str, stamp: str) -> bool:
        # A site has thousands of files, and making a Path of each takes longer than asking.
        return self.stamp(part) == stamp and all(
            os.access(f"{self.root}/{name}", os.F_OK) for name in self.parts[part]["files"]
        )

    def claim(self, wanted: Mapping[str, list[str]]) -> None:
        """Record each part's files before any is written, so that a crash leaves no strays."""
        owned = self._owned()
        for names in wanted.values():
            for name in names:
                if name not in owned and os.path.lexists(self.root / name):
                    raise UsageError(
                        f"{self.root / name} is not part of a report, so it is left alone."
                        " Move it, or choose another folder with --out."
                    )
        for part, names in wanted.items():
            before = self.parts.get(part, {}).get("files", [])
            self.parts[part] = {"files": sorted({*before, *names}), "stamp": None, "facts": None}
        self.save()

    def write(self, part: str, files: Mapping[str, str], stamp: str, facts: object = None) -> None:
        """The files must have been claimed. One that would be the same is left as it is."""
        for parent in {name.rpartition("/")[0] for name in files}:
            (self.root / parent).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            self._replace(name, text)
        self._delete([name for name in self.parts[part]["files"] if name not in files])
        self.parts[part] = {"files": list(files), "stamp": stamp, "facts": facts}

    def remove(self, part: str) -> None:
        self._delete(self.parts[part]["files"])
        del self.parts[part]

    def save(self) -> None:
        self._replace(RECORD, json.dumps(self.parts))

    def _owned(self) -> set[str]:
        return {name for part in self.parts.values() for name in part["files"]}

    def _replace(self, name: str, text: str) -> None:
        content = text.encode()
        with suppress(OSError):
            if (self.root / name).read_bytes() == content:
                return
        self._unfinished.write_bytes(content)
        self._unfinished.replace(self.root / name)

    def _delete(self, names: list[str]) -> None:
        for name in names:
            (self.root / name).unlink(missing_ok=True)
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # it holds something else
                    (self.root / parent).rmdir()


@contextmanager
def opened(root: Path) -> Iterator[Folder]:
    """One writer at a time."""
    if root.exists() and not root.is_dir():
        raise UsageError(f"The report needs a folder, and {root} is a file.")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / _LOCK):
        yield Folder(root)
