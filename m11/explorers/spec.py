"""La description d’un explorateur : ses commandes, ce qu’il affiche, ses états."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from m11.arrays import Array


@dataclass(frozen=True, eq=False)
class Slider:
    """Un curseur qui parcourt `values` ; il s’ouvre sur `start`, l’exemple de la leçon."""

    key: str
    label: str
    values: Array
    start: float

    @property
    def position(self) -> int:
        """Le rang de `start` parmi les valeurs."""
        matches = np.flatnonzero(np.isclose(self.values, self.start))
        if not matches.size:
            raise ValueError(f"le curseur « {self.label} » ne passe pas par {self.start}")
        return int(matches[0])


@dataclass(frozen=True, eq=False)
class Explorer:
    """`name` désigne le script qui dessine `data`, dans un cadre de 360 × `height`."""

    name: str
    height: int
    sliders: tuple[Slider, ...]
    readouts: dict[str, str]
    data: dict[str, Any]
    choice: tuple[str, tuple[str, ...]] | None = None


def steps(first: float, last: float, step: float) -> Array:
    """Renvoie des valeurs régulières et rondes, bornes comprises."""
    return np.arange(first, last + step / 2, step).round(6) + 0.0
