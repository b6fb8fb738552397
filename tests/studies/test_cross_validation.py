import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import m11
from m11.studies.cross_validation import choose, stratified_folds


@pytest.fixture
def sorted_rows():
    """Labels in order, skewed columns whose scale varies by fold, and a column constant in one fold."""
    rng = np.random.default_rng(0)
    X = np.c_[rng.lognormal(size=(120, 4)), np.arange(120) == 0]
    y = np.log(X[:, 0]) + rng.logistic(size=120) > 1
    return X[y.argsort()], np.sort(y)


@pytest.mark.parametrize("standardize", [True, False])
def test_losses_match_a_scikit_learn_pipeline(sorted_rows, standardize):
    Cs = [1.0, 0.2]
    result = m11.cross_validate_path(*sorted_rows, Cs, l1_ratio=0.5, standardize=standardize, folds=4, seed=3)
    for k, C in enumerate(Cs):
        model = LogisticRegression(
            C=C, l1_ratio=0.5, solver="saga", tol=1e-10, max_iter=10**5, random_state=0
        )
        pipeline = make_pipeline(StandardScaler(), model) if standardize else model
        folds = StratifiedKFold(4, shuffle=True, random_state=3)
        losses = -cross_val_score(pipeline, *sorted_rows, cv=folds, scoring="neg_log_loss")
        assert result.mean_losses[k] == pytest.approx(losses.mean(), abs=1e-6)
        assert result.standard_errors[k] == pytest.approx(losses.std(ddof=1) / 2, abs=1e-6)


def test_the_one_standard_error_rule_takes_the_smallest_C_of_an_unsorted_grid():
    Cs, means = np.array([10, 0.01, 1, 0.1]), np.array([0.52, 0.7, 0.5, 0.59])
    choice = choose(Cs, np.array([means - 0.1, means + 0.1]))
    assert (choice.index_min, choice.index_1se) == (2, 3)


def test_a_tie_goes_to_the_simplest_model():
    assert choose(np.array([1, 0.1, 10]), np.ones((3, 3))).index_min == 1


def test_the_course_choices():
    regions = m11.datasets.memory_regions()
    result = m11.cross_validate_path(regions.X_train, regions.y_train, np.logspace(-3, 1, 41))
    assert (result.C_min, result.C_1se) == pytest.approx((0.251, 0.0398), rel=2e-3)
    assert np.count_nonzero(result.path.coefs[[result.index_min, result.index_1se]], axis=1).tolist() == [
        9,
        3,
    ]


def test_the_seed_alone_sets_the_folds(sorted_rows):
    first, again, other = (m11.cross_validate_path(*sorted_rows, 1, seed=s).mean_losses for s in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 4}, r"classe «.rare.» n’a que 3 ligne.*4 plis"),
        ({"folds": 1}, "folds doit être un entier"),
        ({"folds": 2.5}, "folds doit être un entier"),
        ({"folds": 2, "seed": -1}, "seed doit être un entier"),
    ],
)
def test_impossible_folds_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        m11.cross_validate_path(np.arange(20)[:, None], ["rare"] * 3 + ["usuel"] * 17, **options)


@given(st.integers(0, 2**32 - 1), st.integers(2, 7), st.integers(7, 40), st.integers(7, 40))
def test_folds_are_those_of_scikit_learn(seed, folds, negatives, positives):
    y = np.random.default_rng(seed).permutation(np.arange(negatives + positives) < positives)
    expected = StratifiedKFold(folds, shuffle=True, random_state=seed).split(y, y)
    np.testing.assert_equal(stratified_folds(y, folds, seed), list(expected))


def noise(seed=0):
    rng = np.random.default_rng(seed)
    return rng.standard_normal((100, 5)), rng.random(100) < 0.5


def signal():
    X, _ = noise()
    return X, X[:, 0] + X[:, 1] > 0


def test_the_default_grid_runs_on_until_the_loss_turns():
    result = m11.cross_validate_path(*load_breast_cancer(return_X_y=True), standardize=False)
    assert result.mean_losses[40] == pytest.approx(0.118, abs=5e-4)
    assert result.mean_losses[result.index_min] == pytest.approx(0.099, abs=5e-4)
    assert 40 < result.index_min < len(result.Cs) - 1
    assert result.note == ""


def test_the_default_grid_crosses_a_plateau_to_reach_a_feature_in_small_units():
    X, y = signal()
    result = m11.cross_validate_path(X[:, 1:3] * [1e-4, 1e3], y, standardize=False)
    assert "x0" in result.selected()


def test_a_loss_that_falls_for_ever_ends_the_grid_and_is_never_shown_as_zero():
    X, _ = noise()
    result = m11.cross_validate_path(X + np.sign(X), X[:, 0] > 0)
    assert result.mean_losses.min() < 1e-4
    assert len(result.Cs) < 80
    assert "grille" not in result.note
    assert "0,0000" not in repr(result)


@pytest.mark.parametrize("l1_ratio", [1, 0])
@pytest.mark.parametrize("table", [noise(1), noise(2), (np.ones((100, 2)), noise()[1])])
def test_useless_features_are_called_so(table, l1_ratio):
    shown = repr(m11.cross_validate_path(*table, l1_ratio=l1_ratio))
    assert "Aucune feature n’aide" in shown
    assert "élargis" not in shown
    assert "0,0000" not in shown


@pytest.mark.parametrize(
    ("table", "Cs", "advice"),
    [(signal(), [0.05, 0.1], "grands"), (signal(), [1e-5, 1e-4], "grands"), (noise(), [10, 100], "petits")],
)
def test_a_short_grid_of_ones_own_is_kept_and_flagged(table, Cs, advice):
    result = m11.cross_validate_path(*table, Cs)
    assert result.Cs.tolist() == Cs
    assert f"vers de plus {advice} C" in repr(result)
