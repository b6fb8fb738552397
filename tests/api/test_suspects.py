"""One absurd cell and a column that gives the answer away are named; honest data are left alone."""

import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

import m11

NAMES = ["âge", "b", "c", "d"]
REPORTS = {
    "path": lambda X, y: m11.logistic_path(X, y, feature_names=NAMES),
    "validation": lambda X, y: m11.cross_validate_path(X, y, feature_names=NAMES),
    "estimator": lambda X, y: m11.LogisticPathCV().fit(X, y, feature_names=NAMES).result_,
}


def patients(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(240, 4))
    y = X.sum(axis=1) + rng.logistic(size=240) > 0
    X[:, 0] = (45 + 12 * X[:, 0]).round()
    return X, y


@pytest.mark.parametrize("seed", range(6))
def test_one_absurd_age_is_named_and_nothing_is_concluded(seed):
    X, y = patients(seed)
    row = np.flatnonzero(~y)[seed]
    X[row, 0] = 999
    shown = " ".join(repr(REPORTS["validation"](X, y)).split())
    assert f"Valeur aberrante : « âge » vaut 999 à la ligne {row} " in shown
    assert "240 lignes" in shown
    assert "Aucune feature" not in shown
    assert "C_min" not in shown


@pytest.mark.parametrize("ages", [(998, 999), (-998, -999), (-500, 999)])
def test_one_absurd_age_does_not_hide_another(ages):
    X, y = patients(0)
    X[np.flatnonzero(y == (ages[1] < 0))[:2], 0] = ages
    shown = repr(REPORTS["validation"](X, y))
    assert "999 à la ligne" in shown
    assert "C_min" not in shown


def test_the_path_quotes_the_cell_as_typed_among_twins_and_constants():
    X, y = patients(0)
    X[:, 0] += 1000.1
    X[7, 0] = 0
    X[:, 1], X[:, 2] = 0.1, -2 * X[:, 3]
    assert "« âge » vaut 0 à la ligne 7 " in " ".join(repr(REPORTS["path"](X, y)).split())


def test_showing_a_path_makes_one_copy_of_the_data():
    X, y = (np.concatenate([values] * 100) for values in patients(0))
    path = m11.logistic_path(np.tile(X, 5), y, [0.001])
    tracemalloc.start()
    repr(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * 5 * X.nbytes


def test_the_path_names_it_too_and_the_estimator_warns():
    X, y = patients(0)
    X[y.argmin(), 0] = 999
    assert "vaut 999 à" in repr(REPORTS["path"](X, y))
    with pytest.warns(UserWarning, match="vaut 999"):
        REPORTS["estimator"](X, y)


def test_an_absurd_value_is_found_among_zeros_and_ones():
    X, y = patients(0)
    X[:, 1] = X[:, 1] > 0
    X[y.argmax(), 1] = -99
    assert "vaut −99" in REPORTS["validation"](X, y).note


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_feature_that_separates_the_classes_alone_is_named(report, sign):
    X, y = patients(0)
    X[:, 2] = np.where(y, sign * (1 + abs(X[:, 2])), 0)
    assert "Fuite possible : « c »" in " ".join(repr(report(X, y)).split())


def honest():
    regions = m11.datasets.memory_regions()
    yield regions.X_train, regions.y_train
    yield load_breast_cancer(return_X_y=True)
    for seed in range(5):
        X, y = patients(seed)
        yield np.c_[X[:, 0], np.exp(X[:, 1:]), np.eye(240, 3)], y  # Skewed features and rare categories.
    yield np.random.default_rng(0).normal(size=(10, 1000)), np.arange(10) < 5  # Some separate by chance.


def test_four_rows_are_too_few_to_call_one_absurd():
    assert "aberrante" not in repr(m11.logistic_path([[0], [5], [5.1], [9]], [0, 1, 0, 1], [1]))


def test_honest_data_raise_no_alarm():
    for X, y in honest():
        result = m11.cross_validate_path(X, y, np.geomspace(0.01, 1, 5))
        shown = repr(result) + repr(result.path)
        assert "aberrante" not in shown
        assert "Fuite" not in shown
