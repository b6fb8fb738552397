"""La pénalité elastic net et les conditions KKT qu’elle impose."""

from typing import NamedTuple

import numpy as np

from m11.arrays import Array


class Penalty(NamedTuple):
    """Σ l1ⱼ·|θⱼ| + l2ⱼ·θⱼ² / 2. Les deux coefficients de l’ordonnée à l’origine sont nuls."""

    l1: Array
    l2: Array

    def times(self, strength: float) -> "Penalty":
        """Renvoie la pénalité multipliée par λ."""
        return Penalty(strength * self.l1, strength * self.l2)

    def value(self, theta: Array) -> float:
        """Renvoie la pénalité de θ."""
        return float(self.l1 @ np.abs(theta) + (self.l2 * theta) @ theta / 2)

    def residual(self, theta: Array, gradient: Array) -> float:
        """Renvoie le résidu KKT : la distance, en norme infinie, de 0 au sous-différentiel."""
        slope = gradient + self.l2 * theta + self.l1 * np.sign(theta)
        return float((np.abs(slope) - self.l1 * (theta == 0)).max(initial=0))
