import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC

from m11.core.svm import INSIDE, ON_MARGIN, OUTSIDE, fit_margin, is_separable, margins_by_loss


@given(st.integers(0, 10**6), st.sampled_from([0.05, 1, 10]))
def test_each_kind_sits_where_complementarity_says(seed, C):
    y = np.repeat([-1, 1], 15)
    X = np.random.default_rng(seed).normal(size=(30, 2)) + y[:, None]
    fit = fit_margin(X, y, C)
    scores = y * (X @ fit.w + fit.b)
    assert np.all(scores[fit.kinds == OUTSIDE] >= 1 - 1e-4)
    assert np.all(abs(scores[fit.kinds == ON_MARGIN] - 1) <= 1e-4)
    assert np.all(scores[fit.kinds == INSIDE] <= 1 + 1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_zero_prices_come_from_the_flat_and_not_from_the_kink(seed):
    y = np.repeat([-1, 1], 20)
    X = np.random.default_rng(seed).normal(size=(40, 2)) + y[:, None]
    prices = {loss: fit.prices for loss, fit in margins_by_loss(X, y, 0.5).items()}
    assert [np.mean(alpha == 0) > 0.3 for alpha in prices.values()] == [True, False]
    assert prices["Valeur absolue"].all()
    assert [alpha @ y for alpha in prices.values()] == pytest.approx([0, 0], abs=1e-5)

    # liblinear penalises the bias, unless its column is huge.
    squared = LinearSVC(C=0.5, dual=False, intercept_scaling=1000, tol=1e-12).fit(X, y)
    assert (prices["Charnière au carré"] * y) @ X == pytest.approx(squared.coef_[0], abs=1e-3)
    # No duality gap: the absolute loss's prices are optimal.
    alpha = prices["Valeur absolue"]
    w = (alpha * y) @ X
    errors = y - X @ w
    assert w @ w / 2 + 0.5 * abs(errors - np.median(errors)).sum() == pytest.approx(alpha.sum() - w @ w / 2)


def test_the_zero_prices_of_the_lesson():
    y = np.repeat([-1, 1], 20)
    X = np.outer(y, [1.3, 0.9]) + np.random.default_rng(1).normal(scale=0.7, size=(40, 2))
    fits = margins_by_loss(np.vstack([X, [-1.2, -0.3]]), np.append(y, 1), 1)
    assert [np.sum(fit.prices == 0) for fit in fits.values()] == [28, 0]


def test_margin_between_two_points_is_their_distance():
    assert np.isclose(fit_margin(np.array([[0, 0], [3, 4]]), [-1, 1], 100).width, 5)


def test_and_is_separable_but_xor_is_not():
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert is_separable(corners, np.array([-1, -1, -1, 1]))
    assert not is_separable(corners, np.array([-1, 1, 1, -1]))


def test_real_data_can_be_separable():
    X, y = load_breast_cancer(return_X_y=True)
    assert is_separable(scale(X), 2 * y - 1)


def test_erasing_an_example_widens_the_lessons_road_only_if_it_is_a_support():
    y = np.repeat([-1, 1], 20)
    X = np.outer(y, [1.3, 0.9]) + np.random.default_rng(1).normal(scale=0.7, size=(40, 2))
    fit = fit_margin(X, y, 1e6)
    widths = np.array([fit_margin(np.delete(X, i, axis=0), np.delete(y, i), 1e6).width for i in range(40)])
    assert np.array_equal(widths > fit.width + 1e-4, fit.prices > 0)
