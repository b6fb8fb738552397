"""Les figures de la leçon de géométrie."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.core.geometry import Contact, circle, corner_cone, ends_on_corner, level_set
from m11.figures.style import FAINT, GREY, INK, L1, L2, curve, dot, plane, write


def touching(A: Array, center: Array, radius: float, contact: Contact, norm: int) -> Figure:
    """Montre l’ellipse qui touche la boule L₁ (`norm` = 1) ou L₂ (`norm` = 2)."""
    title, color = ("L₁ : le losange", L1) if norm == 1 else ("L₂ : le disque", L2)
    figure, axes = plane("w₁", "w₂", (-1.3, 4.3), (-1.6, 1.9), title)
    _ball(axes, radius * circle(4 if norm == 1 else 72), color)
    for share in (0.1, 0.45):
        curve(axes, level_set(A, center, share * contact.loss), FAINT, lw=1)
    curve(axes, level_set(A, center, contact.loss), INK, "ellipse", lw=1.4)
    dot(axes, center, GREY, "centre", "+")
    dot(axes, contact.point, color, "contact")
    write(axes, center + (0, 0.3), "minimum libre", GREY, "center")
    write(axes, contact.point + (0.17, 0.08), "w*", color, weight="bold")
    return figure


def corner_map(A: Array, center: Array, radius: float, distances: Array) -> Figure:
    """Colore les minima libres qui finissent sur une pointe, et suit deux cercles à travers ces zones."""
    figure, axes = plane("w₁ du minimum libre", "w₂ du minimum libre", (-3.6, 3.6), (-3.1, 3.1))
    corners = (radius * circle(4)).round(12)
    for corner in corners[:-1]:
        axes.fill(*corner_cone(A, corner, 20).T, color=L1, alpha=0.2, lw=0)
    curve(axes, corners, L1)
    for rank, distance in enumerate(distances):
        ring = distance * circle(7200)
        curve(axes, ring[::100], GREY, lw=1, ls=":")
        hits = np.flatnonzero(ends_on_corner(A, ring[:-1], radius))
        for k, arc in enumerate(np.split(hits, np.flatnonzero(np.diff(hits) > 1) + 1)):
            curve(axes, ring[arc], INK, f"cercle {rank + 1}, arc {k + 1}", lw=1.8)
    dot(axes, center, INK, "centre")
    write(axes, (0, 2.8), "pointe", L1, "center", weight="bold")
    write(axes, (2.9, 1.75), "arête", GREY, "center")
    return figure


def _ball(axes: Axes, outline: Array, color: str) -> None:
    axes.axhline(0, color=FAINT, lw=1)
    axes.axvline(0, color=FAINT, lw=1)
    axes.fill(*outline.T, color=color, alpha=0.15, lw=0)
    curve(axes, outline, color)
