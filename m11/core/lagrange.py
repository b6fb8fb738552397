"""Le point d’une droite le plus proche d’un centre : le plus simple des problèmes de Lagrange."""

from dataclasses import dataclass

import numpy as np

from m11.arrays import Array


@dataclass(frozen=True, eq=False)
class Optimum:
    """Un optimum sous contrainte, avec le multiplicateur qui vérifie ∇f + λ∇g = 0."""

    point: Array
    value: float
    multiplier: float


def squared_distance(point: Array, center: Array) -> Array:
    """Renvoie f(θ) = ‖θ − centre‖², pour un point ou pour une ligne par point."""
    return np.sum((point - center) ** 2, axis=-1)


def distance_gradient(point: Array, center: Array) -> Array:
    return 2 * (point - center)


def closest_on_line(center: Array, normal: Array, level: float) -> Optimum:
    """Minimise ‖θ − centre‖² sous normale·θ = niveau."""
    multiplier = float(2 * (normal @ center - level) / (normal @ normal))
    point = center - multiplier / 2 * normal
    return Optimum(point, float(squared_distance(point, center)), multiplier)
