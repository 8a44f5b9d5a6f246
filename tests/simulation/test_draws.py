import numpy as np
from scipy import stats

from trueladder.models.simulation import draws

SHAPE = 501, 199  # no whole number of the generator's words


def test_normal_draws_are_standard_normal_and_unrelated_to_their_neighbours():
    drawn = draws.normal(np.random.default_rng(0), SHAPE)
    assert drawn.shape == SHAPE
    assert stats.kstest(drawn.ravel(), "norm").pvalue > 0.01
    assert stats.pearsonr(drawn.ravel()[1:], drawn.ravel()[:-1]).pvalue > 0.01


def test_a_uniform_draw_says_nothing_of_its_byte():
    uniform, byte = draws.uniform_and_byte(np.random.default_rng(0), SHAPE)
    assert 0 <= uniform.min() < uniform.max() < 1
    cells = (uniform * 16).astype(int) * 256 + byte
    assert stats.chisquare(np.bincount(cells.ravel(), minlength=16 * 256)).pvalue > 0.01
