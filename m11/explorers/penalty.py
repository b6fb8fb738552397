"""Les figures de la leçon sur la pénalité et la contrainte."""

import numpy as np

from m11.arrays import Array
from m11.core.thresholding import soft_threshold
from m11.datasets import Regions
from m11.explorers.spec import Explorer, Slider, steps
from m11.studies.overfitting import learn_from


def overfitting(regions: Regions, rows: int, C: float) -> Explorer:
    """Les pertes d’entraînement et de test selon C, pour de plus en plus d’exemples."""
    counts = np.union1d([100, 200, 500, 1000, len(regions.y_train)], [rows])
    Cs = np.append(np.outer([0.01, 0.1, 1, 10], [1, 1.5, 2, 3, 5, 7]), 100).round(6)
    runs = [learn_from(regions, np.arange(count), Cs) for count in counts]
    return Explorer(
        "overfitting",
        controls=(Slider("C", "Réglage C", Cs, start=C), Slider("rows", "Exemples", counts, start=rows)),
        data={
            "Cs": Cs,
            "isNoise": [name.startswith("bruit") for name in regions.names],
            "train": np.array([run.train_losses for run in runs]),
            "test": np.array([run.test_losses for run in runs]),
            "sizes": np.abs([run.weights for run in runs]),
        },
    )


def penalty_and_ball(A: Array, free: Array, penalty: float) -> Explorer:
    """Pour chaque λ, le minimum pénalisé, et le contact avec la boule qui a sa norme pour rayon."""
    slider = Slider("lam", "Pénalité λ", steps(0, 4.2, 0.1), start=penalty)
    return Explorer("equivalence", controls=(slider,), data={"A": A, "free": free})


def price_and_radius(X: Array, y: Array, penalty: float) -> Explorer:
    """Le rayon et la perte du Lasso pour chaque λ, quand XᵀX/n = I ; `penalty` est celui que l’on marque."""
    penalties = np.union1d(steps(0, 3.5, 0.05), [penalty])
    weights = soft_threshold(X.T @ y / len(y), penalties[:, None])
    return Explorer(
        "radius",
        data={
            "penalties": penalties,
            "marked": int(np.searchsorted(penalties, penalty)),
            "radii": np.abs(weights).sum(axis=1),
            "losses": np.mean((y - weights @ X.T) ** 2, axis=1) / 2,
        },
    )


def priors() -> Explorer:
    """Les lois de Gauss et de Laplace de variance 1, et leurs pénalités."""
    return Explorer("priors", data={"sigma": 1, "beta": np.sqrt(0.5)})
