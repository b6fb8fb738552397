"""The benchmark's inputs: standardised columns, 0/1 labels and a 41-point grid of C."""

from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_breast_cancer

from m11 import datasets

COURSE_GRID = np.logspace(-3, 1, 41)


class Case(NamedTuple):
    name: str
    X: np.ndarray
    y: np.ndarray
    Cs: np.ndarray
    l1_ratio: float = 1.0

    @property
    def title(self):
        return f"{self.name} ({self.X.shape[0]:,} × {self.X.shape[1]:,})"


def standardized(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def synthetic(
    name, rows, columns, *, correlation=0.0, l1_ratio=1.0, offset=0.0, seed=0, useful=None, decades=3
):
    """Equicorrelated columns, by default a fifth of them useful, with C running from the first entry."""
    rng = np.random.default_rng(seed)
    shared = np.sqrt(correlation) * rng.standard_normal((rows, 1))
    X = standardized(shared + np.sqrt(1 - correlation) * rng.standard_normal((rows, columns)))
    useful = useful or max(2, columns // 5)
    signal = X[:, :useful] @ rng.standard_normal(useful)
    y = (2 * signal / signal.std() + offset + rng.logistic(size=rows) > 0).astype(int)
    first_entry = max(l1_ratio, 0.01) / np.abs(X.T @ (y - y.mean())).max()
    return Case(name, X, y, first_entry * np.logspace(0, decades, 41), l1_ratio)


def tuned():
    """The inputs that the solver was tuned on."""
    regions, cancer = datasets.memory_regions(), load_breast_cancer()
    yield Case("course data", regions.Z_train, regions.y_train, COURSE_GRID)
    yield Case("breast cancer", standardized(cancer.data), cancer.target, COURSE_GRID)
    yield synthetic("tall", 100_000, 50)
    yield synthetic("correlated 0.95", 2_000, 40, correlation=0.95)
    yield synthetic("many columns", 1_000, 200)
    yield Case("course data, elastic net", regions.Z_train, regions.y_train, COURSE_GRID, 0.5)
    yield synthetic("many columns, elastic net", 1_000, 200, l1_ratio=0.5)


def unseen(seed):
    """Shapes drawn at random, which no tuning looked at."""
    rng = np.random.default_rng(seed)
    for _ in range(5):
        rows, columns = (int(np.exp(rng.uniform(*np.log(span)))) for span in ((200, 20_000), (5, 300)))
        correlation, l1_ratio = rng.choice([0, 0.3, 0.7]), rng.choice([1, 1, 0.7])
        name = f"correlation {correlation:g}, l1_ratio {l1_ratio:g}"
        options = {"correlation": correlation, "l1_ratio": l1_ratio, "offset": rng.uniform(-2, 0)}
        yield synthetic(name, rows, columns, **options, seed=rng.integers(2**32))


def two_decades(seed):
    """The course data and wide tables, where C is usually chosen. No tuning looked at the last five."""
    regions, rng = datasets.memory_regions(), np.random.default_rng(seed)
    yield Case("course data", regions.Z_train, regions.y_train, 0.001298 * np.logspace(0, 2, 41))
    for shape in ((72, 7_129), (200, 20_000), (100, 2_000)):
        yield synthetic("wide", *shape, useful=10, decades=2)
    yield synthetic("wide, elastic net", 150, 8_000, l1_ratio=0.5, useful=10, decades=2)
    for _ in range(5):
        shape = (int(np.exp(rng.uniform(*np.log(span)))) for span in ((40, 300), (2_000, 60_000)))
        options = {"correlation": rng.choice([0, 0.3]), "useful": rng.integers(5, 30), "decades": 2}
        yield synthetic(
            f"unseen, correlation {options['correlation']:g}", *shape, **options, seed=rng.integers(2**32)
        )


def common_factor(seed):
    """Wide tables whose columns share 0.3 to 0.5 times one draw per row, as genes do. Shapes are drawn.

    In every other table the useful weights are all positive, so that the factor itself predicts the class.
    """
    rng = np.random.default_rng(seed)
    for signs in ("mixed", "positive") * 3:
        rows, columns = (int(np.exp(rng.uniform(*np.log(span)))) for span in ((50, 300), (2_000, 30_000)))
        factor, weights = rng.uniform(0.3, 0.5), rng.standard_normal(rng.integers(5, 30))
        X = standardized(rng.standard_normal((rows, columns)) + factor * rng.standard_normal((rows, 1)))
        signal = X[:, : len(weights)] @ (weights if signs == "mixed" else abs(weights))
        y = (2 * signal / signal.std() + rng.logistic(size=rows) > 0).astype(int)
        first_entry = 1 / np.abs(X.T @ (y - y.mean())).max()
        yield Case(f"factor {factor:.2f}, {signs} weights", X, y, first_entry * np.logspace(0, 2, 41))


def mixed_units(seed):
    """800 × 1,200, in units from 0.001 to 1,000."""
    case = synthetic("mixed units", 800, 1_200, useful=10, seed=seed)
    return case.X * 10 ** np.random.default_rng(seed).uniform(-3, 3, 1_200), case.y


def wide_ridge():
    return synthetic("L2", 100, 2_000, l1_ratio=0, useful=10, decades=6)
