"""`drawn` : ce que les marques d’une page lisent d’un dessin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike

from m11.site.run.pictures.shapes import Limits, Points, Shape

if TYPE_CHECKING:
    from m11.site.run.pictures.scenes import States

_NUMBER = re.compile(r"−?\d[\d\u202f]*(?:,\d+)?(?: × 10[⁻⁰¹²³⁴-⁹]+)?")
_PYTHON = str.maketrans("−,⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-.-0123456789", "\u202f")


@dataclass(frozen=True, eq=False, repr=False)
class Drawn:
    """`drawn["nom"]` donne les points d’un élément, `drawn[0]` le premier panneau."""

    shapes: list[Shape]
    xlim: Limits
    ylim: Limits
    panels: "tuple[Drawn, ...]" = ()  # si le dessin est une liste de panneaux
    explorer: "States | None" = None
    message: str = ""
    readout: dict[str, str] = field(default_factory=dict)
    value: dict[str, float | str] = field(default_factory=dict)

    @staticmethod
    def of(panels: "list[Drawn]") -> "Drawn":
        """Réunit des panneaux ; les bornes sont celles du premier."""
        shapes = [shape for panel in panels for shape in panel.shapes]
        return Drawn(shapes, panels[0].xlim, panels[0].ylim, tuple(panels))

    def __getitem__(self, key: int | str) -> "Drawn | Points":
        if isinstance(key, str):
            return np.vstack([shape.points for shape in self._named(key)]).squeeze()
        return self.panels[key] if self.panels else [self][key]

    def __iter__(self) -> Iterator[object]:
        return iter(self.panels if self.panels else self._names())

    def __len__(self) -> int:
        return len(list(iter(self)))

    @property
    def texts(self) -> dict[str, Points]:
        """La position de chaque texte."""
        return {shape.text: shape.points[0] for shape in self.shapes if shape.text}

    def color(self, name: str) -> str:
        """La couleur d’un élément : son nom dans une scène, son code dans une figure matplotlib."""
        return self._named(name)[0].color

    def covers(self, name: str, point: ArrayLike) -> bool:
        """Dit si un point est dans une zone, ou dans une ligne fermée."""
        x, y = np.asarray(point, float)
        return any(Path(shape.points).contains_point((x, y)) for shape in self._named(name))

    def distance(self, name: str, points: ArrayLike) -> float:
        """Le plus court écart entre un ou plusieurs points et un trait, le bord d’une zone ou des points."""
        return min(shape.distance(points, shape.points) for shape in self._named(name))

    def number(self, label: str) -> float | Points:
        """Le nombre, ou les nombres, que le lecteur lit sur une ligne du relevé."""
        written = _NUMBER.findall(self.readout[label])
        found = [float(text.translate(_PYTHON).replace(" × 10", "e")) for text in written]
        if not found:
            raise ValueError(f"le relevé « {label} » ne contient aucun nombre")
        return found[0] if len(found) == 1 else np.array(found)

    def at(self, **values: float | str) -> "Drawn":
        """L’état de l’explorateur quand ces commandes, et elles seules, ont bougé."""
        return self._states().at({**self.value, **values})

    @property
    def states(self) -> list["Drawn"]:
        """Tous les états que la construction contrôle."""
        return [self._states().drawn(ranks) for ranks in self._states().surveyed]

    def _states(self) -> "States":
        if self.explorer is None:
            raise ValueError("seul un explorateur entier a des états : écris drawn.at(…)[0]")
        return self.explorer

    def _names(self) -> list[str]:
        return list(dict.fromkeys(shape.name for shape in self.shapes if shape.name))

    def _named(self, name: str) -> list[Shape]:
        found = [shape for shape in self.shapes if shape.name == name]
        if not found:
            raise ValueError(f"rien ne s’appelle « {name} » ici ; il y a : {', '.join(self._names())}")
        if len([panel for panel in self.panels if name in panel._names()]) > 1:
            raise ValueError(f"« {name} » est dans plusieurs panneaux : choisis-en un, par drawn[0]")
        return found
