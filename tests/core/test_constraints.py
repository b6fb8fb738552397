import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import LinearConstraint, approx_fprime, minimize

from m11.core.kkt import closest_in_half_plane
from m11.core.lagrange import closest_on_line, distance_gradient, squared_distance

seeds = st.integers(0, 10**6)


def problem(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=3), rng.uniform(0.3, 2, 3) * rng.choice([-1, 1], 3), rng.normal()


@given(seeds)
def test_gradient_matches_finite_differences(seed):
    center, point, _ = problem(seed)
    numeric = approx_fprime(point, squared_distance, 1e-7, center)
    np.testing.assert_allclose(distance_gradient(point, center), numeric, atol=1e-5)


@given(seeds)
def test_multiplier_is_the_price_of_the_constraint(seed):
    center, normal, level = problem(seed)
    best = closest_on_line(center, normal, level)
    above, below = (closest_on_line(center, normal, level + step).value for step in (1e-4, -1e-4))
    np.testing.assert_allclose(normal @ best.point, level, atol=1e-12)
    np.testing.assert_allclose(2 * (best.point - center), -best.multiplier * normal, atol=1e-12)
    np.testing.assert_allclose((above - below) / 2e-4, -best.multiplier, atol=1e-8)


@given(seeds)
def test_half_plane_agrees_with_a_solver_and_meets_kkt(seed):
    center, normal, bound = problem(seed)
    best = closest_in_half_plane(center, normal, bound)
    fence = LinearConstraint(normal, ub=bound)
    solved = minimize(squared_distance, np.zeros(3), args=(center,), constraints=fence, tol=1e-14)
    np.testing.assert_allclose(best.point, solved.x, atol=1e-5)
    assert best.multiplier >= 0
    assert abs(best.multiplier * (normal @ best.point - bound)) < 1e-10
