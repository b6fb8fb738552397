"""La log-loss moyenne et ses dérivées."""

from typing import NamedTuple

import numpy as np

from m11.arrays import Array

_BLOCK = 4096
_LARGEST_EXPONENT = 700.0  # exp(710) déborde.


class Point(NamedTuple):
    """Ce que l’on sait de la perte en θ. `errors` est la probabilité donnée à la mauvaise classe."""

    theta: Array
    gradient: Array
    errors: Array

    @property
    def variances(self) -> Array:
        """Le p(1 − p) de chaque exemple : son poids dans la hessienne."""
        return self.errors * (1 - self.errors)


def sigmoid(scores: Array) -> Array:
    """Renvoie 1 / (1 + exp(−score)), sans débordement."""
    odds = np.exp(np.minimum(scores, _LARGEST_EXPONENT))
    odds /= 1 + odds
    return odds


def log_loss(margins: Array) -> Array:
    """Renvoie la moyenne de log(1 + exp(−marge)) le long du dernier axe, sans débordement."""
    return (np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)).mean(axis=-1)


def blocks(rows: int) -> list[slice]:
    """Découpe des exemples en blocs, assez petits pour tenir dans le cache du processeur."""
    return [slice(start, start + _BLOCK) for start in range(0, rows, _BLOCK)]


def transposed(X: Array) -> Array:
    """Renvoie une copie de X avec un exemple (1, xᵢ) par colonne : chaque feature est d’un seul tenant."""
    design = np.empty((X.shape[1] + 1, len(X)))
    design[0] = 1
    for block in blocks(len(X)):
        design[1:, block] = X[block].T
    return design


class Loss:
    """La moyenne de log(1 + exp(θ·aᵢ)), où aᵢ est la colonne i de `design`."""

    def __init__(self, design: Array) -> None:
        self.design = design
        self.rows = design.shape[1]

    @classmethod
    def logistic(cls, design: Array, positive: np.ndarray) -> "Loss":
        """S’approprie `design`, sorti de `transposed`, et y change le signe des exemples positifs."""
        design *= np.where(positive, -1.0, 1.0)
        return cls(design)

    def value(self, theta: Array) -> float:
        return float(log_loss(-theta @ self.design))

    def at(self, theta: Array) -> Point:
        """Évalue le gradient en θ."""
        errors = sigmoid(theta.dot(self.design))
        return Point(theta, self.design.dot(errors) / self.rows, errors)

    def hessian_times(self, point: Point, direction: Array) -> Array:
        """Renvoie H·direction, sans former la hessienne."""
        return self.design @ (point.variances * (direction @ self.design)) / self.rows

    def hessian(self, point: Point, features: np.ndarray, dtype: type = np.float64) -> Array:
        """Renvoie la hessienne restreinte à `features`, calculée dans la précision demandée."""
        # Un exemple très bien classé garde un poids infime, dont le carré tient encore en simple précision.
        roots: np.ndarray = np.sqrt(np.maximum(point.variances, 1e-24), dtype=dtype)
        total = np.zeros((len(features), len(features)))
        for block in blocks(self.rows):
            weighted: np.ndarray = self.design[features, block].astype(dtype, copy=False)
            weighted *= roots[block]
            total += weighted @ weighted.T
        return total / self.rows
