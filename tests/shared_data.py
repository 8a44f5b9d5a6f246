"""The real files that some tests read. They belong to their sites and are not in the project."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("TRUELADDER_TEST_DATA", Path(__file__).parents[2] / "shared"))
MIRROR = SHARED / "mirror"
SNAPSHOTS = SHARED / "snapshots"
REFERENCE = SHARED / "reference"

needs_shared = pytest.mark.skipif(
    not MIRROR.is_dir(), reason="no copy of the sources' files (set TRUELADDER_TEST_DATA)"
)
