import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from m11.core.svm import INSIDE, ON_MARGIN, OUTSIDE, fit_margin, is_separable


@given(st.integers(0, 10**6), st.sampled_from([0.05, 1, 10]))
def test_each_kind_sits_where_complementarity_says(seed, C):
    y = np.repeat([-1, 1], 15)
    X = np.random.default_rng(seed).normal(size=(30, 2)) + y[:, None]
    fit = fit_margin(X, y, C)
    scores = y * (X @ fit.w + fit.b)
    assert np.all(scores[fit.kinds == OUTSIDE] >= 1 - 1e-4)
    assert np.all(abs(scores[fit.kinds == ON_MARGIN] - 1) <= 1e-4)
    assert np.all(scores[fit.kinds == INSIDE] <= 1 + 1e-4)


def test_margin_between_two_points_is_their_distance():
    assert np.isclose(fit_margin(np.array([[0, 0], [3, 4]]), [-1, 1], 100).width, 5)


def test_and_is_separable_but_xor_is_not():
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert is_separable(corners, np.array([-1, -1, -1, 1]))
    assert not is_separable(corners, np.array([-1, 1, 1, -1]))
