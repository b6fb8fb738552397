import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Lasso, Ridge

from m11.core.thresholding import project_on_l1_ball, shrink, soft_threshold

seeds, shares = st.integers(0, 10**6), st.floats(0.05, 0.95)


@given(seeds, shares)
def test_formulas_match_scikit_learn_on_orthogonal_features(seed, share):
    rng = np.random.default_rng(seed)
    design, target = np.sqrt(30) * np.linalg.qr(rng.normal(size=(30, 6))).Q, rng.normal(size=30)
    z = design.T @ target / 30
    penalty = share * abs(z).max()
    lasso = Lasso(penalty, fit_intercept=False).fit(design, target).coef_
    ridge = Ridge(30 * penalty, fit_intercept=False).fit(design, target).coef_
    assert lasso.any()
    np.testing.assert_allclose(soft_threshold(z, penalty), lasso, atol=1e-12)
    np.testing.assert_allclose(shrink(z, penalty), ridge, atol=1e-12)


@given(seeds, st.floats(0.05, 1.5))
def test_projection_leaves_every_vertex_of_the_ball_behind_it(seed, share):
    z = np.random.default_rng(seed).normal(size=8)
    radius = share * abs(z).sum()
    w = project_on_l1_ball(z, radius)
    vertices = radius * np.vstack([np.eye(8), -np.eye(8)])
    assert abs(w).sum() <= radius + 1e-12
    assert ((vertices - w) @ (z - w)).max() <= 1e-10
