"""Une SVM linéaire, lue à travers ses conditions KKT."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from sklearn.svm import SVC

from m11.arrays import Array

OUTSIDE, ON_MARGIN, INSIDE = range(3)


@dataclass(frozen=True, eq=False)
class Margin:
    """La frontière wᵀx + b = 0, et la sorte de chaque exemple : α = 0, 0 < α < C ou α = C."""

    w: Array
    b: float
    kinds: NDArray[np.int64]

    @property
    def width(self) -> float:
        """La largeur de la marge, d’un bord à l’autre."""
        return float(2 / np.linalg.norm(self.w))


def read_margin(model: Any) -> Margin:
    """Lit un `SVC(kernel="linear")` entraîné."""
    kinds = np.full(model.shape_fit_[0], OUTSIDE)
    kinds[model.support_] = np.where(np.abs(model.dual_coef_[0]) < model.C, ON_MARGIN, INSIDE)
    return Margin(model.coef_[0], float(model.intercept_[0]), kinds)


def fit_margin(X: Array, y: Any, C: float, tol: float = 1e-8) -> Margin:
    """Minimise ½‖w‖² + C·Σ max(0, 1 − yᵢ(wᵀxᵢ + b))."""
    return read_margin(SVC(kernel="linear", C=C, tol=tol).fit(X, y))


def is_separable(X: Array, y: Any) -> bool:
    """Dit si les contraintes de la marge dure, yᵢ(wᵀxᵢ + b) ≥ 1, peuvent toutes tenir."""
    rows = -y[:, None] * np.c_[X, np.ones(len(X))]
    return bool(linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(X)), bounds=(None, None)).success)
