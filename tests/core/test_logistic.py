"""The solver's parts, then the whole path against an independent certificate and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.linear_model import LogisticRegression

import m11
from m11.core.logistic import path as paths
from m11.core.logistic import solver
from m11.core.logistic.curvature import ExampleCurvature, FeatureCurvature
from m11.core.logistic.loss import Loss, log_loss, transposed
from m11.core.logistic.penalty import Penalty

GRID = np.logspace(-3, 1, 41)
seeds = st.integers(0, 2**32 - 1)
ratios = st.sampled_from([1.0, 1.0, 0.9, 0.5, 0.05, 0.0])


def draw(seed, rows=200, columns=5, correlation=0.0):
    rng = np.random.default_rng(seed)
    X = np.sqrt(1 - correlation) * rng.standard_normal((rows, columns))
    X += np.sqrt(correlation) * rng.standard_normal((rows, 1))
    scores = X[:, :3].sum(axis=1) + rng.logistic(size=rows)
    return X, (scores > np.quantile(scores, 0.6)).astype(int)


def standardized(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def assert_certified(path, X, y, l1_ratio=1.0):
    """Check each KKT condition from its textbook statement, with nothing from m11."""
    assert path.coefs.any()
    for C, w, b, claimed in zip(path.Cs, path.coefs, path.intercepts, path.kkt_residuals, strict=True):
        strength, errors = 1 / (len(y) * C), expit(X @ w + b) - y
        gaps = [abs(errors.mean())]
        for weight, slope in zip(w, X.T @ errors / len(y), strict=True):
            pull = strength * (l1_ratio * np.sign(weight) + (1 - l1_ratio) * weight)
            gaps.append(abs(slope + pull) if weight else abs(slope) - strength * l1_ratio)
        assert max(gaps) <= 1e-8
        assert claimed == pytest.approx(max(gaps), abs=1e-10)


def test_derivatives_match_finite_differences():
    X, y = draw(0, rows=5000)
    loss, theta = Loss.logistic(transposed(X), y == 1), np.linspace(-1, 1, 6)
    point = loss.at(theta)
    second = approx_fprime(theta, lambda t: loss.at(t).gradient)
    np.testing.assert_allclose(point.gradient, approx_fprime(theta, loss.value), atol=1e-6)
    np.testing.assert_allclose(loss.hessian(point, np.arange(6)), second, atol=1e-6)
    np.testing.assert_allclose(loss.hessian_times(point, theta), second @ theta, atol=1e-6)


def test_penalty_slope_is_its_derivative_away_from_zero_and_a_soft_threshold_at_zero():
    penalty, theta = Penalty.elastic_net(0.5, np.array([0, 1, 2.0])), np.array([0.3, -0.7, 1.1])
    np.testing.assert_allclose(
        penalty.slope(theta, np.zeros(3)), approx_fprime(theta, penalty.value), atol=1e-6
    )
    assert penalty.slope(np.zeros(3), np.array([0.25, -0.25, 1.5])).tolist() == [0.25, 0, 0.5]


def test_log_loss_survives_huge_margins():
    assert log_loss(np.array([-1e4, 1e4])) == 5e3


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    seed=seeds,
    rows=st.integers(6, 300),
    columns=st.integers(1, 40),
    correlation=st.sampled_from([0, 0.5, 0.95, 0.9999]),
    l1_ratio=ratios,
    standardize=st.booleans(),
    irregular=st.booleans(),
)
def test_every_point_is_certified(seed, rows, columns, correlation, l1_ratio, standardize, irregular):
    X, y = draw(seed, rows, columns, correlation)
    rng = np.random.default_rng(seed)
    X = (X + rng.normal(0, 3, columns)) * 10 ** rng.uniform(*((-6, 9) if standardize else (-2, 2)), columns)
    Cs = np.r_[10 ** rng.uniform(-3, 4, 7), 1e5] if irregular else None
    path = m11.logistic_path(X, y, Cs, l1_ratio=l1_ratio, standardize=standardize)
    assert_certified(path, standardized(X) if standardize else X, y, l1_ratio)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(
    seed=seeds,
    rows=st.integers(60, 200),
    columns=st.integers(1, 10),
    correlation=st.sampled_from([0, 0.5, 0.9]),
    l1_ratio=ratios,
    standardize=st.booleans(),
)
def test_weights_agree_with_scikit_learn(seed, rows, columns, correlation, l1_ratio, standardize):
    X, y = draw(seed, rows, columns, correlation)
    X = X * np.linspace(0.7, 2, columns) + 0.3
    path = m11.logistic_path(X, y, np.logspace(-1, 0.5, 12), l1_ratio=l1_ratio, standardize=standardize)
    for k in (7, 11):
        options = {"solver": "saga", "tol": 1e-11, "max_iter": 10**6, "random_state": 0}
        model = LogisticRegression(C=path.Cs[k], l1_ratio=l1_ratio, **options)
        model.fit(standardized(X) if standardize else X, y)
        assert model.coef_.any()
        np.testing.assert_allclose(path.coefs[k], model.coef_[0], atol=1e-5, rtol=0)
        assert path.intercepts[k] == pytest.approx(model.intercept_[0], abs=1e-5)


@pytest.mark.parametrize("standardize", [True, False])
def test_breast_cancer_ridge_agrees_with_scikit_learn_newton(standardize):
    X, y = load_breast_cancer(return_X_y=True)
    path = m11.logistic_path(X, y, GRID, l1_ratio=0, standardize=standardize)
    for C, weights in zip(GRID[::5], path.coefs[::5], strict=True):
        model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)
        model.fit(standardized(X) if standardize else X, y)
        np.testing.assert_allclose(weights, model.coef_[0], atol=1e-5, rtol=0)


def test_the_course_path():
    regions = m11.datasets.memory_regions()
    path = m11.logistic_path(regions.X_train, regions.y_train, GRID)
    assert_certified(path, regions.Z_train, regions.y_train)
    rows = path.coefs[[0, 8, 16, 24, 40]]
    assert np.count_nonzero(rows, axis=1).tolist() == [0, 2, 3, 9, 10]
    assert np.abs(rows).sum(axis=1) == pytest.approx([0, 1.816, 4.058, 5.522, 5.967], abs=5e-4)
    assert not np.signbit(path.coefs[path.coefs == 0]).any()


@pytest.mark.parametrize("l1_ratio", [1, 0.5])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_default_grid_starts_where_the_first_weight_enters(l1_ratio, standardize):
    X, y = draw(1)
    options = {"l1_ratio": l1_ratio, "standardize": standardize}
    path = m11.logistic_path(5 * X, y, **options)
    assert not path.coefs[0].any()
    assert m11.logistic_path(5 * X, y, path.Cs[0] * 1.0001, **options).coefs.any()


def test_the_default_ridge_grid_runs_from_small_weights_to_the_free_fit():
    X, y = draw(1)
    path = m11.logistic_path(X, y, l1_ratio=0)
    free = LogisticRegression(C=np.inf, tol=1e-10).fit(standardized(X), y).coef_[0]
    assert 0 < np.abs(path.coefs[0]).max() < 0.02
    np.testing.assert_allclose(path.coefs[-1], free, atol=5e-3)


@pytest.mark.parametrize("l1_ratio", [1, 0])
@pytest.mark.parametrize("standardize", [True, False])
def test_a_constant_column_gets_no_weight(l1_ratio, standardize):
    X, y = draw(2, rows=333)
    options = {"l1_ratio": l1_ratio, "standardize": standardize}
    path = m11.logistic_path(np.c_[np.full(333, 0.1), X], y, GRID, **options)
    assert not path.coefs[:, 0].any()
    np.testing.assert_allclose(path.coefs[:, 1:], m11.logistic_path(X, y, GRID, **options).coefs, atol=1e-5)


def test_only_constant_columns_predict_the_base_rate():
    path = m11.logistic_path(np.full((10, 2), 0.1), [1] + [0] * 9)
    assert not path.coefs.any()
    assert path.events() == ()
    np.testing.assert_allclose(path.predict_proba([[5, 5]]), 0.1)


def test_units_from_tiny_to_huge_change_nothing():
    X, y = draw(3)
    reference = m11.logistic_path(X, y, GRID)
    assert reference.coefs[-1, 0] > 0.3
    scaled = m11.logistic_path(X * [1e-12, 1e-6, 1e9, 1, 1e3], y, GRID)
    np.testing.assert_allclose(scaled.coefs, reference.coefs, atol=1e-6)


@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_duplicates_share_their_weight_equally(l1_ratio):
    X, y = draw(4)
    doubled = np.c_[X, X[:, 0], 32 - 1.8 * X[:, 0]]
    path = m11.logistic_path(doubled, y, GRID, l1_ratio=l1_ratio)
    assert_certified(path, standardized(doubled), y, l1_ratio)
    assert path.coefs[:, 0].tolist() == path.coefs[:, 5].tolist() == (-path.coefs[:, 6]).tolist()


def test_duplicates_keep_the_predictions_and_the_summed_weight():
    X, y = draw(4)
    doubled = np.c_[X, X[:, 0]]
    single, path = m11.logistic_path(X, y, GRID), m11.logistic_path(doubled, y, GRID)
    np.testing.assert_allclose(path.coefs[:, 0] + path.coefs[:, 5], single.coefs[:, 0], atol=1e-5)
    np.testing.assert_allclose(path.predict_proba(doubled), single.predict_proba(X), atol=1e-6)


def test_an_unstandardised_copy_in_larger_units_takes_all_the_weight():
    X, y = draw(4)
    X = np.c_[X, 2 * X[:, 0]]
    path = m11.logistic_path(X, y, GRID, standardize=False)
    assert_certified(path, X, y)
    assert not path.coefs[:, 0].any()


@pytest.mark.parametrize("levels", [2, 3, 4])
def test_a_full_one_hot_block_recovers_each_level_rate(levels):
    rates = np.array([0.1, 0.7, 0.4, 0.8])[:levels]
    X = np.repeat(np.eye(levels), 50, axis=0)
    y = (np.tile(np.arange(50), levels) < X @ (50 * rates).round()).astype(int)
    path = m11.logistic_path(X, y, np.logspace(-2, 6, 30))
    assert_certified(path, standardized(X), y)
    np.testing.assert_allclose(path.predict_proba(np.eye(levels))[-1], rates, atol=1e-6)
    coefs, intercepts = path.original_units()
    np.testing.assert_allclose(coefs[-1] + intercepts[-1], np.log(rates / (1 - rates)), atol=1e-5)


@pytest.mark.parametrize("Cs", [None, [1e4]])
def test_more_columns_than_rows(Cs):
    X, y = draw(5, rows=30, columns=200)
    path = m11.logistic_path(X, y, Cs)
    assert_certified(path, standardized(X), y)
    assert np.count_nonzero(path.coefs, axis=1).max() < 30


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0.02, 0])
def test_a_wide_table_is_certified_on_every_column(l1_ratio, standardize):
    X, y = draw(5, rows=25, columns=900, correlation=0.3)
    X *= np.linspace(0.5, 2, 900)
    path = m11.logistic_path(X, y, np.logspace(-1, 2, 12), l1_ratio=l1_ratio, standardize=standardize)
    assert_certified(path, standardized(X) if standardize else X, y, l1_ratio)


@pytest.mark.parametrize("seed", range(3))
def test_a_far_grid_in_mixed_units_is_certified_and_holds_only_its_own_points(seed):
    X, y = draw(seed, rows=160, columns=500, correlation=0.2)
    X *= 10 ** np.random.default_rng(seed).uniform(-3, 3, 500)
    path = m11.logistic_path(X, y, [10, 1], standardize=False)
    assert path.Cs.tolist() == [10, 1]
    assert_certified(path, X, y)


def test_a_column_wrongly_screened_out_is_recovered(monkeypatch):
    X, y = draw(5, rows=40, columns=100)
    unscreened = m11.logistic_path(X, y)
    monkeypatch.setattr(paths, "_WIDE", 1)
    monkeypatch.setattr(paths, "_RESERVES", 1)
    monkeypatch.setattr(paths, "_RESERVES_PER_WEIGHT", 0)
    np.testing.assert_allclose(m11.logistic_path(X, y).coefs, unscreened.coefs, atol=1e-4)


@given(seeds, st.sampled_from(["rough", "precise", "by example"]))
def test_each_curvature_solves_the_newton_system_as_weights_come_and_go(seed, kind):
    X, y = draw(seed, rows=12, columns=9)
    loss, rng = Loss.logistic(transposed(X), y == 1), np.random.default_rng(seed)
    l2, features, slope = (
        np.r_[0, rng.uniform(0.1, 1, 9)],
        np.array([0, 1, 2, 4, 5, 7, 9]),
        rng.normal(size=7),
    )
    point = loss.at(rng.normal(0, 0.3, 10))
    arguments = loss, point, l2, features
    curvature = (
        ExampleCurvature(*arguments)
        if kind == "by example"
        else FeatureCurvature(*arguments, kind == "precise")
    )
    rows = np.c_[np.ones(12), X][:, features]
    matrix = rows.T * point.variances @ rows / 12 + np.diag(l2[features])
    np.testing.assert_allclose(curvature.times(slope), matrix @ slope, atol=1e-4)
    for _ in range(4):
        free, expected = np.r_[True, rng.random(6) < 0.6], np.zeros(7)
        expected[free] = -np.linalg.solve(matrix[free][:, free], slope[free])
        np.testing.assert_allclose(curvature.solve(free, slope), expected, atol=1e-4 * abs(expected).max())


def test_a_prediction_that_goes_astray_is_dropped(monkeypatch):
    X, y = draw(5)
    monkeypatch.setattr(paths, "_predict", lambda *_: np.full(6, 1e90))
    assert_certified(m11.logistic_path(X, y, [0.1, 1]), standardized(X), y)


def test_separable_classes_get_the_exact_weight_even_when_any_large_one_would_be_certified():
    Cs = np.array([1e2, 1e6, 1e10, 1e12])
    path = m11.logistic_path([[-1], [1]], [0, 1], Cs)
    np.testing.assert_allclose(path.coefs[:, 0], np.log(2 * Cs - 1), atol=1e-5)


@pytest.mark.parametrize("rows", [slice(0, 100), slice(50, 150)], ids=["separable", "overlapping"])
def test_two_class_iris_unscaled(rows):
    X, y = (values[rows] for values in load_iris(return_X_y=True))
    path = m11.logistic_path(X, y, np.logspace(-3, 6, 28), standardize=False)
    assert_certified(path, X, y == y.max())


def test_below_the_first_entry_the_predicted_rate_is_the_base_rate():
    X, _ = draw(6)
    path = m11.logistic_path(X, np.arange(200) < 20, [1e-6, 1e-3])
    assert not path.coefs.any()
    np.testing.assert_allclose(path.predict_proba(X), 0.1, rtol=1e-15)


def test_doubling_the_rows_and_halving_C_changes_nothing():
    X, y = draw(7)
    once, twice = m11.logistic_path(X, y, GRID), m11.logistic_path(np.r_[X, X], np.r_[y, y], GRID / 2)
    assert once.coefs.any()
    np.testing.assert_allclose(twice.coefs, once.coefs, atol=1e-6)


def test_nearly_equal_values_of_C_do_not_derail_the_prediction():
    X, y = draw(8)
    path = m11.logistic_path(X, y, [0.1, np.nextafter(0.1, 1), 0.1 + 1e-12, 0.1 + 1e-9, 1e3, 1e-100, 1e100])
    assert_certified(path, standardized(X), y)


def test_an_unfinished_point_raises(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STEPS", 1)
    with pytest.raises(m11.ConvergenceError, match=r"C = 2,5 n’est pas certifié.*Réduis C"):
        m11.logistic_path(*draw(9), [2.5])


def test_units_too_large_to_certify_raise_and_say_to_standardise():
    X, y = draw(9)
    with pytest.raises(m11.ConvergenceError, match="standardize=True"):
        m11.logistic_path(X * 1e14, y, GRID, standardize=False)
