"""Les figures de la leçon sur les multiplicateurs de Lagrange."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.core.geometry import circle
from m11.core.lagrange import distance_gradient
from m11.figures.style import BLUE, FAINT, GREEN, GREY, INK, ORANGE, arrow, curve, dot, plane, write

XLIM, YLIM = (-1.0, 4.6), (-1.6, 3.4)
ARROW_SCALE = 0.3


def landscape(center: Array, normal: Array, level: float, title: str = "") -> tuple[Figure, Axes]:
    """Trace les lignes de niveau de f, son minimum libre et la droite g = niveau."""
    figure, axes = plane("x", "y", XLIM, YLIM, title)
    for radius in (0.6, 1.2, 2.4, 3.0):
        curve(axes, center + radius * circle(60), FAINT, lw=1)
    x = np.array(XLIM)
    curve(axes, np.c_[x, (level - normal[0] * x) / normal[1]], GREEN, "droite", lw=2.5)
    dot(axes, center, GREY, "centre", "+")
    return figure, axes


def gradients(axes: Axes, center: Array, normal: Array, point: Array) -> None:
    """Trace la ligne de niveau qui passe par `point`, et les deux gradients en ce point."""
    curve(axes, center + np.linalg.norm(point - center) * circle(60), BLUE, "niveau", lw=1.5)
    for vector, color, name in ((distance_gradient(point, center), BLUE, "∇f"), (normal, ORANGE, "∇g")):
        arrow(axes, point, ARROW_SCALE * vector, color, name)
        write(axes, point + ARROW_SCALE * vector + (0.18, -0.1), name, color, weight="bold")


def tangency(center: Array, normal: Array, level: float, point: Array) -> Figure:
    """Montre la ligne de niveau tangente à la contrainte, et les deux gradients alignés."""
    figure, axes = landscape(center, normal, level)
    gradients(axes, center, normal, point)
    dot(axes, point, INK, "optimum")
    write(axes, point + (-0.2, -0.15), "optimum", ha="right")
    write(axes, center + (0, 0.3), "minimum libre", GREY, "center")
    write(axes, (3.3, -1.1), "contrainte", GREEN, "right")
    return figure


def principal_axis(cloud: Array, direction: Array, variance: float) -> Figure:
    """Montre le nuage et sa direction de plus grande variance, longue de deux écarts-types."""
    figure, axes = plane("première feature", "seconde feature", (-5.5, 15.5), (-5.5, 9.5))
    curve(axes, cloud, BLUE, "nuage", ls="", marker="o", ms=3, mew=0, alpha=0.45)
    mean, vector = cloud.mean(axis=0), 2 * np.sqrt(variance) * direction
    arrow(axes, mean, vector, ORANGE, "axe")
    dot(axes, mean, ORANGE)
    write(axes, mean + vector + (-1.2, -3.2), "direction w*", ORANGE, weight="bold")
    return figure
