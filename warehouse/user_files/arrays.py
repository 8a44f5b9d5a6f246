"""Arrow arrays from NumPy and lists, and back.

These go through buffers because `pyarrow.array` imports pandas, which takes far longer than
reading an ordinary file.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.float64]  # NaN stands for a missing value
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def _bitmap(mask: Mask) -> pa.Buffer:
    return pa.py_buffer(np.packbits(mask, bitorder="little"))


def booleans(mask: Mask) -> pa.Array:
    return pa.Array.from_buffers(pa.bool_(), len(mask), [None, _bitmap(mask)])


def numbers(values: Floats | Integers, kind: pa.DataType) -> pa.Array:
    """An int32, date32 or float64 array, null where `values` is NaN."""
    known = ~np.isnan(values)
    data = np.where(known, values, 0).astype(np.float64 if kind == pa.float64() else np.int32)
    return pa.Array.from_buffers(kind, len(data), [_bitmap(known), pa.py_buffer(data)])


def strings(values: Sequence[str]) -> pa.Array:
    """A string array, null where `values` is empty."""
    encoded = [value.encode() for value in values]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [_bitmap(np.diff(ends) > 0), pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def positions(indices: pa.Array, *, null: int) -> Integers:
    """Dictionary indices as a NumPy array, with `null` in place of each null."""
    filled = indices.cast(pa.int32()).fill_null(numbers(np.array([null]), pa.int32())[0])
    return np.asarray(np.from_dlpack(filled), dtype=np.int32)
