"""Lessons 1 and 2: their values pinned apart from the pages, and every state of their explorers."""

import numpy as np
import pytest

from m11 import datasets
from m11.core.lagrange import closest_on_line
from m11.explorers import kkt, lagrange

CENTER, NORMAL = np.array([2.0, 2.0]), np.array([1.0, 2.0])


def test_worked_example():
    best = closest_on_line(CENTER, NORMAL, 2)
    assert [*best.point, best.value, best.multiplier] == pytest.approx([1.2, 0.4, 3.2, 1.6])
    drops = [best.value - closest_on_line(CENTER, NORMAL, c).value for c in (2.01, 2.1)]
    assert drops == pytest.approx([0.01598, 0.158])


def test_the_walker_is_told_which_way_is_down(states):
    for state in states(lagrange.along_the_path(CENTER, NORMAL, 2)):
        x = state.value["x"]
        assert state.number("Altitude f") == pytest.approx(3.2 + 1.25 * (x - 1.2) ** 2, abs=6e-4)
        assert {-1: "droite", 0: "optimum", 1: "gauche"}[np.sign(round(x - 1.2, 6))] in state.message


def test_the_forecast_keeps_the_first_price_and_is_never_beaten(states):
    for state in states(lagrange.moving_path(CENTER, NORMAL, 2)):
        c = state.value["c"]
        real, forecast, price = map(state.number, state.readout)
        expected = 3.2 - (6 - c) ** 2 / 5, 1.6 * (c - 2), 0.4 * (6 - c)
        assert (real, forecast, price) == pytest.approx(expected, abs=1e-6)
        assert ("optimiste" in state.message) == (forecast > real and c < 6)
        assert ("négatif" in state.message) == (c > 6)


def test_the_variance_is_that_of_the_projected_cloud(states):
    cloud = datasets.tilted_cloud()
    values, vectors = np.linalg.eigh(np.cov(cloud.T))
    assert [values[-1], *abs(vectors[:, -1])] == pytest.approx([8.7383, 0.8247, 0.5656], abs=5e-5)
    for state in states(lagrange.turning_axis(cloud, vectors[:, -1])):
        (arrow,) = np.diff(state[0]["w"], axis=0)
        variance = np.var(cloud @ arrow, ddof=1) / (arrow @ arrow)
        assert state.number("Variance") == pytest.approx(variance, abs=6e-3)
        # Σw stands out from under w, even along the axis of least variance.
        assert np.linalg.norm(np.diff(state[0]["Σw"], axis=0)) > 1.5 * np.linalg.norm(arrow)
        verdict = {0: "le maximum", 90: "le minimum"}.get(abs(state.value["turn"]), "pas aligné")
        assert verdict in state.message


def test_the_allowed_side_is_shaded_up_to_the_frame_for_every_bound(states):
    for state in states(kkt.moving_bound(CENTER, NORMAL, 2)):
        t, scene = state.value["t"], state[0]
        for x in np.linspace(*scene.xlim, 4) * 0.99:
            for y in np.linspace(*scene.ylim, 4) * 0.99:
                assert scene.covers("zone", (x, y)) == (x + 2 * y < t)
        assert state.number("Prix μ") == pytest.approx(max(0, 0.4 * (6 - t)))
        assert state.number("Jeu t − g") == pytest.approx(max(0, t - 6))
        assert {-1: " active", 0: "limite", 1: "inactive"}[np.sign(t - 6)] in state.message
