"""La pénalité elastic net et les conditions KKT qu’elle impose."""

from typing import NamedTuple

import numpy as np

from m11.arrays import Array

# Multiplié par ce facteur, un poids non nul l’emporte sur n’importe quelle pente, et un poids nul s’efface.
_OVERWHELMING = np.array(1e200)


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
        """Renvoie la pénalité de θ."""
        return float(self.l1 @ np.abs(theta) + (self.l2 * theta) @ theta / 2)

    def slope(self, theta: Array, gradient: Array) -> Array:
        """Renvoie le plus petit sous-gradient de perte + pénalité : les conditions KKT le veulent nul.

        L₁ tire de toute sa force sur un poids non nul ; sur un poids nul, elle compense ce qu’elle peut.
        """
        l1, l2 = self
        pull = np.minimum(np.maximum(_OVERWHELMING * theta - gradient, -l1), l1)
        return gradient + pull + l2 * theta


def heading(theta: Array, slope: Array) -> Array:
    """Renvoie le signe de chaque poids ou, s’il est nul, celui que la descente va lui donner."""
    return np.sign(_OVERWHELMING * theta - slope)


def largest(values: Array) -> float:
    """Renvoie la norme infinie. Celle de `Penalty.slope` est le résidu KKT."""
    sizes = np.abs(values)
    return sizes.item(sizes.argmax())
