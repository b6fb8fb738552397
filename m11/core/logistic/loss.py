"""La log-loss moyenne et ses dérivées."""

from typing import NamedTuple

import numpy as np

from m11.arrays import Array

_BLOCK = 2048


class Point(NamedTuple):
    """Ce que l’on sait de la perte en θ. `errors` est la probabilité donnée à la mauvaise classe."""

    theta: Array
    margins: Array
    errors: Array
    gradient: Array


def log_loss(margins: Array) -> float:
    """Renvoie la moyenne de log(1 + exp(−marge)), sans débordement."""
    return float(np.mean(np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)))


class Loss:
    """La moyenne de log(1 + exp(−θ·aᵢ)), où aᵢ = ±(1, xᵢ) porte le signe de sa classe.

    `design` a une colonne par exemple : les valeurs d’une feature se suivent ainsi en mémoire.
    """

    def __init__(self, design: Array) -> None:
        self.design = design
        self.rows = design.shape[1]

    def at(self, theta: Array) -> Point:
        """Évalue le gradient en θ."""
        margins = theta @ self.design
        errors = 1 / (1 + np.exp(np.minimum(margins, 700)))
        return Point(theta, margins, errors, self.design @ errors / -self.rows)

    def hessian(self, point: Point, features: np.ndarray) -> Array:
        """Renvoie la hessienne restreinte à `features`, sommée par blocs qui tiennent dans le cache."""
        roots = np.sqrt(point.errors * (1 - point.errors) / self.rows)
        total = np.zeros((len(features), len(features)))
        for start in range(0, self.rows, _BLOCK):
            block = self.design[features, start : start + _BLOCK]
            block *= roots[start : start + _BLOCK]
            total += block @ block.T
        return total
