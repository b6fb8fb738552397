"""La pénalité elastic net et les conditions KKT qu’elle impose.

H. Zou et T. Hastie, « Regularization and variable selection via the elastic net », 2005.
"""

from typing import NamedTuple

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Point


class Penalty(NamedTuple):
    """Σ l1ⱼ·|θⱼ| + l2ⱼ·θⱼ² / 2. Les deux coefficients du biais sont nuls."""

    l1: Array
    l2: Array

    @classmethod
    def elastic_net(cls, l1_ratio: float, units: Array) -> "Penalty":
        """Renvoie ρ‖w‖₁ + (1 − ρ)/2·‖w‖², où chaque poids wⱼ vaut unitsⱼ·θⱼ."""
        return cls(l1_ratio * units, (1 - l1_ratio) * units**2)

    def times(self, strength: float) -> "Penalty":
        """Renvoie la pénalité multipliée par λ."""
        return Penalty(strength * self.l1, strength * self.l2)

    def value(self, theta: Array) -> float:
        return float(self.l1 @ np.abs(theta) + (self.l2 * theta) @ theta / 2)

    def slope(self, theta: Array, gradient: Array) -> Array:
        """Renvoie le plus petit sous-gradient de perte + pénalité : les conditions KKT le veulent nul.

        L₁ tire de toute sa force sur un poids non nul ; sur un poids nul, elle compense ce qu’elle peut.
        """
        l1, l2 = self
        pull = np.copysign(l1, theta)
        np.maximum(np.minimum(-gradient, l1), -l1, out=pull, where=theta == 0)
        return gradient + pull + l2 * theta

    def residual(self, point: Point) -> float:
        """Renvoie le résidu KKT : le plus grand écart à ces conditions."""
        return largest(self.slope(point.theta, point.gradient))

    def candidates(self, point: Point, extra: int, closeness: float = 0.0) -> np.ndarray:
        """Marque les poids libres de bouger, et les `extra` poids nuls les plus près d’entrer.

        Un poids nul ne compte que si son gradient atteint la fraction `closeness` de son seuil.
        """
        chosen = (point.theta != 0) | (self.l1 == 0)
        waiting = (~chosen & (np.abs(point.gradient) >= closeness * self.l1)).nonzero()[0]
        if len(waiting) > extra:
            ratios = np.abs(point.gradient[waiting]) / self.l1[waiting]
            waiting = waiting[np.argpartition(ratios, -extra)[-extra:]]
        chosen[waiting] = True
        return chosen


def largest(values: Array) -> float:
    """Renvoie la norme infinie."""
    sizes = np.abs(values)
    return sizes.item(sizes.argmax())
