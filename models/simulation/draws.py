"""Random draws cut from a generator's raw bits, which is several times quicker than its methods."""

from functools import cache
from math import prod
from statistics import NormalDist

import numpy as np

from trueladder.models.ladder.table import Numbers


def normal(rng: np.random.Generator, shape: tuple[int, ...]) -> Numbers:
    """As float32, from 65,536 equally likely values, which reach 4.3 standard deviations."""
    return normal_quantiles(1 << 16).take(_bits(rng, shape, np.uint16))


def uniform_and_byte(rng: np.random.Generator, shape: tuple[int, ...]) -> tuple[Numbers, Numbers]:
    """Independent of each other. The first is a float32 from 0 up to, but short of, 1."""
    bits = _bits(rng, shape, np.uint32)
    uniform = (bits >> 8).view(np.int32).astype(np.float32)
    uniform *= np.float32(2**-24)
    return uniform, bits.astype(np.uint8)


@cache
def normal_quantiles(count: int) -> Numbers:
    """The middles of so many equally likely slices of the standard normal distribution."""
    middles = (np.arange(count) + 0.5) / count
    return np.fromiter(map(NormalDist().inv_cdf, middles.tolist()), np.float32)


def _bits(rng: np.random.Generator, shape: tuple[int, ...], kind: type[np.integer]) -> Numbers:
    count = prod(shape)
    words = rng.bit_generator.random_raw(count * np.dtype(kind).itemsize // 8 + 1)
    return words.view(kind)[:count].reshape(shape)
