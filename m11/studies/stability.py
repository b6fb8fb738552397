"""Ce que devient la sélection L1 quand deux features se ressemblent."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LinearRegression, lars_path
from sklearn.preprocessing import scale

from m11 import datasets
from m11.arrays import Array
from m11.core.logistic.path import trace
from m11.core.logistic.problem import Problem


class LateFeature(NamedTuple):
    """Le nombre de bruits, ceux qui entrent avant X₂, et le R² sans elle puis avec elle."""

    noises: int
    noises_before: int
    without: float
    with_it: float


def copy_weights(seeds: Iterable[int], C: float) -> Array:
    """Renvoie les poids L1 de (log_acces, copie) sur `datasets.with_noisy_copy(seed)`, par graine."""
    weights = []
    for regions in datasets.noisy_copies(seeds):
        thetas, _ = trace(Problem(regions.X_train, regions.y_train == 1), np.array([C]))
        weights.append([thetas[0, 1 + regions.names.index(name)] for name in ("log_acces", "copie")])
    return np.array(weights)


def late_feature(gap: float, effect: float, seed: int = 0) -> LateFeature:
    """Suit le Lasso de y = X₁ − `effect`·u + ε/10 sur X₁, X₂ = X₁ + `gap`·u et six bruits."""
    first, hidden, error, *noises = np.random.default_rng(seed).normal(size=(9, 200))
    X = scale(np.column_stack([first + gap * hidden, first, *noises]))
    y = first - effect * hidden + error / 10
    entries = (lars_path(X, y - y.mean(), method="lasso")[2] != 0).argmax(axis=1)
    without, with_it = (LinearRegression().fit(columns, y).score(columns, y) for columns in (X[:, 1:], X))
    return LateFeature(len(noises), int(np.sum(entries[2:] < entries[0])), without, with_it)
