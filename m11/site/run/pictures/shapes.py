"""Ce qui est dessiné, dans les mêmes termes pour une figure matplotlib et pour une scène."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
Limits = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Shape:
    """Un élément du dessin.

    Attributes:
        kind: line, area, mark, arrow, text ou handle.
        points: Ses points, dans les unités des axes.
        strokes: Les mêmes, tracé par tracé, en pixels depuis le coin inférieur gauche du repère.
        width: L’épaisseur de son trait.
        of: Pour un texte, le nom de l’élément qu’il désigne.
        box: Pour un texte dont la place est contrôlée, ses deux coins, en pixels.
        details: Ce qu’il a d’inhabituel, par nom.
    """

    kind: str
    name: str
    points: Points
    color: str
    style: str = ""
    strokes: tuple[Points, ...] = ()
    width: float = 0
    text: str = ""
    of: str = ""
    box: Points | None = None
    details: dict[str, object] = field(default_factory=dict)

    def distance(self, points: ArrayLike, path: Points) -> float:
        """Le plus court écart entre des points et un de ses tracés : un bord, une ligne, ou des sommets."""
        if self.kind == "area":
            path = np.vstack([path, path[:1]])
        joined = self.kind != "mark" and len(path) > 1
        starts, steps = (path[:-1], np.diff(path, axis=0)) if joined else (path, np.zeros_like(path))
        offsets = np.reshape(points, (-1, 1, 2)) - starts
        lengths = (steps**2).sum(axis=1)
        shares = ((offsets * steps).sum(axis=2) / np.where(lengths, lengths, 1)).clip(0, 1)
        return float(np.linalg.norm(offsets - shares[..., None] * steps, axis=2).min(initial=np.inf))


@dataclass(frozen=True, eq=False)
class Axis:
    """Un axe : `ticks` associe à chaque graduation son texte."""

    label: str
    limits: Limits
    log: bool
    ticks: list[tuple[float, str]]


@dataclass(frozen=True, eq=False)
class Chart:
    """Un repère de `size` pixels ; `layout` dit sa place dans la figure, `notes` ses titres et sa légende."""

    x: Axis
    y: Axis
    size: tuple[float, float]
    layout: tuple[float, ...]
    notes: list[str]
    shapes: list[Shape]
    details: dict[str, object] = field(default_factory=dict)
