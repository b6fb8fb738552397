"""Lesson 8's values, pinned apart from its page, and its conclusions on a hundred seeds."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss

import m11

GRID = np.geomspace(0.001, 10, 41)
DATA = m11.datasets.memory_regions()
USEFUL = np.isin(DATA.names, ["log_acces", "depuis_dernier", "pic_imminent"])
UNPENALIZED = 1e12


def scores(data, C, l1_ratio=1, columns=slice(None)):
    path = m11.logistic_path(data.X_train[:, columns], data.y_train, [C], l1_ratio=l1_ratio)
    hot, w = path.predict_proba(data.X_test[:, columns])[0], path.coefs[0]
    return np.count_nonzero(w), abs(w).sum(), log_loss(data.y_test, hot), f1_score(data.y_test, hot > 0.5)


@pytest.mark.parametrize(
    ("l1_ratio", "C", "expected"),
    [
        (1, GRID[0], "0 0.000 0.5278 0.000"),
        (1, GRID[8], "2 1.816 0.3309 0.575"),
        (1, GRID[16], "3 4.058 0.2921 0.681"),
        (1, GRID[24], "9 5.522 0.2884 0.680"),
        (1, GRID[40], "10 5.967 0.2884 0.685"),
        (0, GRID[0], "10 1.110 0.3921 0.289"),
        (0, GRID[16], "10 4.070 0.2933 0.679"),
        (0, GRID[40], "10 5.957 0.2884 0.685"),
        (0, UNPENALIZED, "10 5.980 0.2884 0.685"),
    ],
)
def test_the_table_of_the_path(l1_ratio, C, expected):
    assert "{} {:.3f} {:.4f} {:.3f}".format(*scores(DATA, C, l1_ratio)) == expected


def test_the_refit():
    assert "{2:.5f} {3:.4f}".format(*scores(DATA, UNPENALIZED, 0, USEFUL)) == "0.28785 0.6835"


def test_the_order_of_entry_on_the_grid_and_exactly():
    path = m11.logistic_path(DATA.X_train, DATA.y_train, GRID)
    on_grid = GRID[(path.coefs != 0).argmax(axis=0)]
    assert [f"{DATA.names[e.column]} {on_grid[e.column]:.3g} {e.C:.6f}" for e in path.events()] == [
        "log_acces 0.00158 0.001298",
        "pic_imminent 0.002 0.001812",
        "depuis_dernier 0.00794 0.006674",
        "bruit_5 0.0501 0.042783",
        "bruit_2 0.0794 0.065145",
        "bruit_4 0.0794 0.065480",
        "periodique 0.1 0.080847",
        "bruit_1 0.126 0.111344",
        "bruit_3 0.126 0.122351",
        "bruit_6 0.794 0.684470",
    ]


def test_the_smallest_l2_weight_on_the_grid():
    path = m11.logistic_path(DATA.X_train, DATA.y_train, GRID, l1_ratio=0)
    assert f"{abs(path.coefs).min():.1e}" == "1.6e-05"


@pytest.fixture(scope="module")
def draws():
    return [m11.datasets.memory_regions(seed) for seed in range(100)]


def test_the_first_entries_are_stable_and_the_list_at_a_given_c_is_not(draws):
    paths = [m11.logistic_path(data.X_train, data.y_train, [0.02, 0.04]) for data in draws]
    assert all(USEFUL[[event.column for event in path.events()[:3]]].sum() == 3 for path in paths)
    assert sum(((path.coefs != 0) == USEFUL).all(axis=1) for path in paths).tolist() == [96, 25]


def test_the_one_standard_error_rule_narrows_the_list_and_the_minimum_predicts_better(draws):
    kept, excess = [], []
    for data in draws:
        cv = m11.cross_validate_path(data.X_train, data.y_train, GRID)
        hot = cv.path.predict_proba(data.X_test)
        kept.append(cv.path.coefs[cv.index_1se] != 0)
        excess.append(log_loss(data.y_test, hot[cv.index_1se]) / log_loss(data.y_test, hot[cv.index_min]) - 1)
    kept = np.array(kept)
    assert kept[:, USEFUL].all()
    assert ((kept == USEFUL).all(axis=1).sum(), kept.sum()) == (24, 455)
    assert np.sum(np.array(excess) > 0) == 96
    assert np.mean(excess) < 0.02


def test_refitting_helps_with_many_rows_and_can_hurt_with_few(draws):
    def gain(data, rows, C):
        X, y = data.X_train[:rows], data.y_train[:rows]
        path = m11.logistic_path(X, y, [C])
        kept = path.coefs[0] != 0
        refit = m11.logistic_path(X[:, kept], y, [1e4], l1_ratio=0)
        before, after = path.predict_proba(data.X_test), refit.predict_proba(data.X_test[:, kept])
        return log_loss(data.y_test, before[0]) - log_loss(data.y_test, after[0])

    assert sum(gain(data, 3500, 0.04) > 0 for data in draws[:20]) >= 15
    assert sum(gain(data, 60, 1) < 0 for data in draws[:20]) >= 15


@pytest.mark.parametrize(("first", "positive"), [("malade", "sain"), ("Oui", "non"), ("faible", "élevé")])
def test_the_positive_class_is_the_last_in_unicode_order_as_in_scikit_learn(first, positive):
    X, y = [[0], [1]], [positive, first]
    assert m11.logistic_path(X, y, 1).classes[1] == LogisticRegression().fit(X, y).classes_[1] == positive
