"""Le certificat d’un point du chemin : son résidu KKT, et l’erreur levée s’il est trop grand."""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Loss, transposed
from m11.core.logistic.penalty import Penalty
from m11.french import number

TOLERANCE = 1e-8

_TOO_FLAT = (
    "Si peu pénalisé, le problème est trop plat : des colonnes sont presque identiques, ou les classes "
    "sont séparables. Réduis C, retire les colonnes redondantes, ou prends l1_ratio < 1."
)
_TOO_LARGE = (
    "Dans les unités de X, les arrondis de la machine dépassent cette précision. "
    "Garde standardize=True, ou centre et réduis les colonnes aux grandes valeurs."
)


class ConvergenceError(RuntimeError):
    """Un point du chemin n’a pas pu être certifié ; le message dit lequel, pourquoi, et que faire."""


def certify(C: float, residual: float, cause: str = _TOO_FLAT) -> float:
    """Renvoie le résidu s’il est assez petit, et lève `ConvergenceError` sinon (NaN compris)."""
    if not residual <= TOLERANCE:
        raise ConvergenceError(
            f"Le point C = {number(C)} n’est pas certifié : son résidu KKT reste à "
            f"{number(residual, '.1e')}, au-dessus de 10⁻⁸. {cause}"
        )
    return residual


def certify_raw(X: Array, positive: np.ndarray, l1_ratio: float, Cs: Array, thetas: Array) -> Array:
    """Certifie, sur les colonnes brutes elles-mêmes, des solutions exprimées dans leurs unités."""
    loss = Loss.logistic(transposed(X), positive)
    unit = Penalty.elastic_net(l1_ratio, np.r_[0, np.ones(X.shape[1])])
    residuals = []
    for C, theta in zip(Cs.tolist(), thetas, strict=True):
        residual = unit.times(1 / (loss.rows * C)).residual(loss.at(theta))
        residuals.append(certify(C, residual, _TOO_LARGE))
    return np.array(residuals)
