"""Lesson 7's statements, away from the settings that its page shows."""

import re

import numpy as np
import pytest
from scipy.optimize import lsq_linear

import m11
from m11.explorers.adamw import shaken_weights

ETA, LAM = 0.01, 0.3
RULES = {
    "sgd": lambda w, g, adam, eta: w - eta * (g + LAM * w),
    "adam_l2": lambda w, g, adam, eta: w - eta * adam(g + LAM * w),
    "adamw": lambda w, g, adam, eta: (1 - eta * LAM) * w - eta * adam(g),
}


def train(rule, w, gradient, etas, beta2=0.999):
    adam = m11.Adam(beta2)
    for step, eta in enumerate(etas):
        w = RULES[rule](w, gradient(w, step), adam, eta)
    return w


@pytest.mark.parametrize(
    ("rule", "expected"), [("sgd", (0.165, 0.186)), ("adam_l2", (0, 0.685)), ("adamw", (0.165, 0.162))]
)
def test_a_calm_and_a_shaken_weight_under_alternating_then_random_jolts(rule, expected):
    jolts, etas, rng = np.array([0, 5]), [ETA] * 600, np.random.default_rng(0)
    end = train(rule, np.ones(2), lambda w, step: (-1) ** step * jolts, etas)
    assert end == pytest.approx(expected, abs=5e-4)
    ends = train(rule, np.ones((2000, 2)), lambda w, _: rng.choice([-1, 1], w.shape) * jolts, etas)
    assert ends.mean(axis=0) == pytest.approx(expected, abs=0.05)


def test_a_stronger_jolt_slows_adam_l2_and_leaves_adamw_alone(states):
    rules = {
        name: lambda w, g, adam, eta, _, name=name: RULES[name](w, g, adam, eta)
        for name in ("adam_l2", "adamw")
    }
    drawn = sorted(states(shaken_weights(rules, ETA, LAM, 600, 5)), key=lambda state: state.value["jolt"])
    ends = np.array([[plot["moyenne"][-1, 1] for plot in state] for state in drawn])
    assert (np.diff(ends[:, 0]) > 0).all()
    assert ends[:, 1] == pytest.approx((1 - ETA * LAM) ** 600, abs=1e-3)
    for state, means in zip(drawn, ends, strict=True):
        said = [float(text.replace(",", ".")) for text in re.findall(r"\d,\d+", state.message)]
        assert said == pytest.approx(means, abs=0.0051)


@pytest.mark.parametrize("seed", range(10))
def test_pure_noise_spares_the_noisier_weight_and_a_noise_column_does_not(seed):
    rng, sizes = np.random.default_rng(seed), np.array([0.1, 10])
    shaken, fitted = np.ones((200, 2)), np.ones(2)
    on_noise, on_columns = m11.Adam(), m11.Adam()
    for _ in range(200):
        shaken -= ETA * on_noise(rng.normal(0, sizes, shaken.shape) + 0.01 * shaken)
        X, y = rng.normal(0, sizes, (64, 2)), rng.normal(size=64)
        fitted -= ETA * on_columns(X.T @ (X @ fitted - y) / 64 + 0.01 * fitted)
    assert shaken[:, 0].mean() < shaken[:, 1].mean() - 0.1
    assert abs(fitted[1]) < 0.05 < 0.4 < fitted[0]


def test_a_weight_of_price_zero_is_dragged_by_a_correlated_one():
    A, z = np.array([[1, -0.8], [-0.8, 1]]), np.array([5, 2])
    end = train("adamw", np.zeros(2), lambda w, _: A @ (w - z), np.geomspace(0.2, 1e-5, 3000), 0.9)
    assert end == pytest.approx([3.333, 0.667], abs=5e-4)
    assert A[1] @ (end - z) == pytest.approx(0, abs=1e-4)


def test_a_step_of_adam_is_at_most_eta_only_while_the_gradient_holds_still():
    steady, woken = m11.Adam(), m11.Adam()
    for _ in range(3000):
        assert steady(7) <= 1
        woken(0)
    assert max(woken(7) for _ in range(30)) == pytest.approx(6.4, abs=0.05)


def test_the_decay_applies_to_the_weights_from_before_the_step():
    step = 0.1 * m11.Adam()(1)
    assert ((1 - 0.1 * 0.1) - step, (1 - 0.1 * 0.1) * (1 - step)) == pytest.approx((0.89, 0.891))


def test_the_box_does_not_depend_on_the_short_memory_of_the_lesson():
    z = np.array([2, 5, 50])
    end = train("adamw", np.zeros(3), lambda w, _: w - z, np.linspace(0.02, 0, 30_000))
    assert end == pytest.approx([2, 3.333, 3.333], abs=5e-4)


@pytest.mark.parametrize("seed", range(5))
def test_on_a_correlated_loss_adamw_solves_the_box_and_adam_l2_solves_ridge(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 4)) + 0.5 * rng.normal(size=(30, 1))
    y = X @ [6, -5, 1, 0.5]
    ends = {
        rule: train(
            rule, np.zeros(4), lambda w, _: X.T @ (X @ w - y) / 30, np.geomspace(0.2, 1e-5, 6000), 0.9
        )
        for rule in ("adamw", "adam_l2")
    }
    assert ends["adamw"] == pytest.approx(lsq_linear(X, y, (-1 / LAM, 1 / LAM)).x, abs=2e-3)
    assert ends["adam_l2"] == pytest.approx(
        np.linalg.solve(X.T @ X + 30 * LAM * np.eye(4), X.T @ y), abs=2e-3
    )


def test_with_much_noise_adamw_is_a_ridge_scaled_by_that_noise():
    rng, noise = np.random.default_rng(0), np.array([5, 20])
    ends = train(
        "adamw", np.zeros((500, 2)), lambda w, _: w - 1 + rng.normal(0, noise, w.shape), [ETA] * 2000
    )
    assert ends.mean(axis=0) == pytest.approx(1 / (1 + LAM * noise), abs=0.02)


@pytest.mark.parametrize("beta2", [-0.1, 1, np.nan])
def test_an_impossible_memory_is_refused(beta2):
    with pytest.raises(ValueError, match="beta2"):
        m11.Adam(beta2)
