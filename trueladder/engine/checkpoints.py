"""Each pool's walk as it stood before its latest season, kept in the home to save time.

A checkpoint holds a digest of all that led to it, and the walk passes over one that does not fit
the matches. So no rollback, kill or deletion can make it change a number.
"""

import json
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from trueladder.engine.pool import Pool
from trueladder.engine.registry import form_parameters
from trueladder.models import form
from trueladder.warehouse.files import fingerprint, scratch_path
from trueladder.warehouse.home import Home


def load(home: Home, pool: Pool) -> form.Checkpoint | None:
    try:
        with _path(home, pool).open("rb") as file, np.load(file, allow_pickle=False) as saved:
            text, *arrays = saved.values()
        revision, plain = json.loads(text.tobytes())
    except (OSError, EOFError, ValueError, BadZipFile):
        return None
    fits = revision == [form.REVISION, np.__version__]
    return form.Checkpoint.restored(form_parameters(pool.sport), plain, arrays) if fits else None


def save(home: Home, pool: Pool, checkpoint: form.Checkpoint) -> None:
    plain, arrays = checkpoint.saved()
    text = json.dumps([[form.REVISION, np.__version__], plain])
    unfinished = scratch_path(home, ".npz")
    # Not flushed, since `load` passes over what a power cut leaves.
    np.savez(unfinished, np.frombuffer(text.encode(), np.uint8), *arrays)
    home.cache.mkdir(exist_ok=True)
    unfinished.replace(_path(home, pool))


def _path(home: Home, pool: Pool) -> Path:
    """An import is its own pool, and its name may not suit a file."""
    return home.cache / f"form-{fingerprint(pool.name)}.npz"
