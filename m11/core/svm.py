"""Une SVM linéaire, lue à travers ses conditions KKT."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linprog, minimize
from sklearn.svm import SVC, SVR

from m11.arrays import Array

OUTSIDE, ON_MARGIN, INSIDE = range(3)


@dataclass(frozen=True, eq=False)
class Margin:
    """La frontière wᵀx + b = 0, et le prix α de chaque exemple, plafonné à C."""

    w: Array
    b: float
    prices: Array
    C: float

    @property
    def width(self) -> float:
        """La largeur de la marge, d’un bord à l’autre."""
        return float(2 / np.linalg.norm(self.w))

    @property
    def kinds(self) -> NDArray[np.int64]:
        """La sorte de chaque exemple : α = 0, 0 < α < C ou α = C."""
        return np.select([self.prices == 0, self.prices < self.C], [OUTSIDE, ON_MARGIN], INSIDE)

    def scores(self, X: Array, y: ArrayLike) -> Array:
        """Renvoie les yᵢ(wᵀxᵢ + b), pour des classes notées ±1."""
        return np.asarray(y) * (X @ self.w + self.b)


def fit_margin(X: Array, y: ArrayLike, C: float) -> Margin:
    """Minimise ½‖w‖² + C·Σ max(0, 1 − yᵢ(wᵀxᵢ + b))."""
    model, prices = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y), np.zeros(len(X))
    prices[model.support_] = np.abs(model.dual_coef_[0])
    return Margin(model.coef_[0], float(model.intercept_[0]), prices, C)


def margins_by_loss(X: Array, y: Array, C: float) -> dict[str, Margin]:
    """Minimise ½‖w‖² + C·Σ perte(γᵢ) pour deux autres pertes ; les prix vérifient encore w = Σ αᵢyᵢxᵢ."""
    rows = y[:, None] * np.c_[X, np.ones(len(X))]

    def squared_hinge(theta: Array) -> tuple[float, Array]:
        w, missing = np.append(theta[:-1], 0), np.maximum(0, 1 - rows @ theta)
        return w @ w / 2 + C * missing @ missing, w - 2 * C * missing @ rows

    smooth = minimize(squared_hinge, np.zeros(rows.shape[1]), jac=True, tol=1e-9).x
    slopes = 2 * C * np.maximum(0, 1 - rows @ smooth)
    # Pour y = ±1, |1 − γ| = |y − wᵀx − b| : c’est la perte d’une régression SVR sans tolérance.
    regression, absolute = SVR(kernel="linear", C=C, epsilon=0, tol=1e-8).fit(X, y), np.zeros(len(X))
    absolute[regression.support_] = regression.dual_coef_[0]
    return {
        "Charnière au carré": Margin(smooth[:-1], smooth[-1], slopes, np.inf),
        "Valeur absolue": Margin(regression.coef_[0], regression.intercept_[0], absolute * y, C),
    }


def is_separable(X: Array, y: Array) -> bool:
    """Dit si les contraintes de la marge dure, yᵢ(wᵀxᵢ + b) ≥ 1, peuvent toutes tenir."""
    rows = -y[:, None] * np.c_[X, np.ones(len(X))]
    return bool(linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(X)), bounds=(None, None)).success)
