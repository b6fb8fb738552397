"""La pénalité elastic net et les conditions KKT qu’elle impose."""

from typing import NamedTuple

import numpy as np

from m11.arrays import Array


class Penalty(NamedTuple):
    """Σ l1ⱼ·|θⱼ| + l2ⱼ·θⱼ² / 2. Les deux coefficients de l’ordonnée à l’origine sont nuls."""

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
        """Renvoie la pénalité de θ."""
        return float(self.l1 @ np.abs(theta) + (self.l2 * theta) @ theta / 2)

    def slope(self, theta: Array, gradient: Array) -> Array:
        """Renvoie le plus petit sous-gradient de perte + pénalité : les conditions KKT le veulent nul.

        L1 tire de toute sa force sur un poids non nul ; sur un poids nul, elle compense ce qu’elle peut.
        """
        pull = np.copysign(self.l1, theta)
        np.putmask(pull, np.logical_not(theta), np.copysign(np.minimum(np.abs(gradient), self.l1), -gradient))
        return gradient + pull + self.l2 * theta


def largest(values: Array) -> float:
    """Renvoie la norme infinie. Celle de `Penalty.slope` est le résidu KKT."""
    sizes = np.abs(values)
    return sizes.item(sizes.argmax())
