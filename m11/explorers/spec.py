"""La description d’un explorateur : son script, ses commandes, ses données."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from m11.arrays import Array


@dataclass(frozen=True, eq=False)
class Slider:
    """Un curseur qui parcourt `values` ; il s’ouvre sur `start`, l’exemple de la leçon."""

    key: str
    label: str
    values: ArrayLike
    start: float


@dataclass(frozen=True)
class Choice:
    """Un choix entre quelques textes ; il s’ouvre sur le premier."""

    key: str
    label: str
    values: tuple[str, ...]

    @property
    def start(self) -> str:
        return self.values[0]


@dataclass(frozen=True, eq=False)
class Explorer:
    """`name` désigne le script qui dessine `data`. Sans commande, la figure est fixe."""

    name: str
    controls: tuple[Slider | Choice, ...] = ()
    data: dict[str, object] = field(default_factory=dict)


def steps(first: float, last: float, step: float) -> Array:
    """Renvoie des valeurs régulières et rondes, bornes comprises."""
    return np.arange(first, last + step / 2, step).round(6) + 0.0
