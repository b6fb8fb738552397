"""Lessons 3 and 5: their values pinned apart from the pages, and every state of their explorers."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.linear_model import Lasso

from m11 import datasets
from m11.core.thresholding import shrink, soft_threshold
from m11.explorers import penalty, thresholding

X, Y, TRUTH = datasets.orthogonal_design()
Z = X.T @ Y / len(Y)


def lasso(lam):
    return Lasso(alpha=lam, fit_intercept=False).fit(X, Y).coef_ if lam else np.linalg.lstsq(X, Y)[0]


def test_five_weights():
    assert Z.tolist() == pytest.approx([2.946, -1.923, 0.971, 0.455, -0.106], abs=5e-4)
    assert soft_threshold(Z, 0.8) == pytest.approx([2.146, -1.123, 0.171, 0, 0], abs=5e-4)
    assert shrink(Z, 0.8) == pytest.approx([1.637, -1.069, 0.539, 0.253, -0.059], abs=5e-4)
    assert abs(lasso(0.8)).sum() == pytest.approx(3.440, abs=5e-4)


def test_with_other_noise_the_threshold_is_still_too_high_and_a_lower_one_still_works():
    z = (X @ TRUTH + np.random.default_rng(1).normal(size=(200, len(Y)))) @ X / len(Y)
    assert not soft_threshold(z, 0.8)[:, 3].any()
    assert ((soft_threshold(z, 0.25) != 0) == (TRUTH != 0)).all(axis=1).mean() > 0.98


def test_overfitting_is_named_only_where_a_smaller_c_does_better(states):
    named = 0
    for state in states(penalty.overfitting(datasets.memory_regions(), 60, 100)):
        (Cs, losses), C = state[0]["test"].T, state.value["C"]
        loss = np.interp(C, Cs, losses)
        assert state.number("Perte de test") == pytest.approx(loss, abs=6e-4)
        over = "Surapprentissage" in state.message
        assert over == (loss >= losses.min() + 0.01 and Cs[losses.argmin()] < C)
        named += over
    assert named > 10


def test_each_radius_is_the_norm_of_scikit_learns_lasso():
    data = penalty.price_and_radius(X, Y, 0.8).data
    for lam, radius, loss in zip(data["penalties"], data["radii"], data["losses"], strict=True):
        w = lasso(lam)
        assert [radius, loss] == pytest.approx([abs(w).sum(), np.mean((Y - X @ w) ** 2) / 2], abs=1e-5)


def test_the_minimum_sticks_in_the_kink_of_l1_alone(states):
    for state in states(thresholding.kink(0.5, 0.8)):
        z, power = state.value["z"], {"L₁": 1, "L₂": 2}[state.value["norm"]]
        best = minimize_scalar(lambda w, z, p: (w - z) ** 2 / 2 + 0.8 * abs(w) ** p / p, args=(z, power))
        assert state[0]["minimum"] == pytest.approx([best.x, best.fun], abs=1e-5)
        assert ("reste dans l’angle" in state.message) == (power == 1 and abs(z) <= 0.8)


def test_a_slope_is_called_a_subgradient_up_to_one(states):
    for state in states(thresholding.subgradients(0.5)):
        assert ("est un sous-gradient" in state.message) == (abs(state.value["s"]) <= 1)


def test_pulls_are_those_of_the_residual(states):
    for state in states(thresholding.rising_penalty(Z, 0.8)):
        w = lasso(state.value["lam"])
        assert state[1]["traction"][:, 1] == pytest.approx(X.T @ (Y - X @ w) / len(Y), abs=1e-5)
        assert state.number("Zéros sous L₁") == np.sum(w == 0)
        assert state.number("Zéros sous L₂") == 0
