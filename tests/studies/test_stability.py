import numpy as np
import pytest

import m11
from m11.core.logistic.path import follow
from m11.core.logistic.problem import Problem
from m11.studies import stability


def test_the_selection_over_a_hundred_seeds():
    result = stability.across_seeds(range(100), [0.04, 0.02])
    assert result.useful_first.sum() == 100
    assert result.only_useful.sum(axis=0).tolist() == [25, 96]
    assert not result.only_useful.flags.writeable


def test_the_split_between_a_column_and_its_noisy_copy():
    weights = stability.copy_weights(range(1, 101), 0.04)
    kept = (weights != 0).tolist()
    assert [kept.count(case) for case in ([True, True], [True, False], [False, True])] == [53, 45, 2]
    assert weights.sum(axis=1) == pytest.approx(1.542, abs=0.0045)


def test_a_wrong_trio_is_not_reported_first(monkeypatch):
    monkeypatch.setattr(stability, "USEFUL", ("log_acces", "pic_imminent", "periodique"))
    assert stability.across_seeds(range(3), [0.02]).useful_first.tolist() == [False] * 3


def test_the_proof_is_never_wrong_and_often_concludes():
    verdicts = []
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X = rng.standard_normal((150, 5)) + 0.7 * rng.standard_normal((150, 1))
        problem = Problem(X, 2 * X[:, 0] + X[:, 1] + rng.logistic(size=150) > 0)
        grid = problem.convert(problem.steepest) * np.geomspace(1, 30, (3, 40)[seed % 2])
        points, wanted = [point for point, _ in follow(problem, grid)], np.arange(5) < 2
        proved = stability.proves_first(1 / (150 * grid), points, wanted)
        verdicts.append((proved, stability.enter_first(problem, wanted)))
    assert (True, False) not in verdicts
    assert verdicts.count((True, True)) >= 15
    assert (False, False) in verdicts


def test_the_proof_is_not_fooled_by_a_column_that_enters_and_leaves_between_two_points():
    regions = m11.datasets.nine_features()
    problem = Problem(regions.X_train, regions.y_train == 1)
    grid = np.array([0.001, 0.06])
    points = [point for point, _ in follow(problem, grid)]
    wanted = points[-1].theta[1:] != 0
    assert not wanted[regions.names.index("acces")]
    assert not stability.proves_first(1 / (3500 * grid), points, wanted)
    assert not stability.enter_first(problem, wanted)
