"""Les figures de la leçon sur les conditions KKT."""

import numpy as np
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.figures import lagrange
from m11.figures.style import BLUE, GREEN, GREY, INK, canvas, curve, dot, write
from m11.french import number


def case(center: Array, normal: Array, bound: float, point: Array, state: str) -> Figure:
    """Montre la zone permise et l’optimum, que la contrainte soit « active » ou « inactive »."""
    figure, axes = lagrange.landscape(center, normal, bound, f"t = {number(bound)} : contrainte {state}")
    x = np.array(lagrange.XLIM)
    axes.fill_between(x, (bound - normal[0] * x) / normal[1], -9, color=GREEN, alpha=0.12, lw=0)
    if not np.allclose(point, center):
        lagrange.gradients(axes, center, normal, point)
        write(axes, center + (0, 0.3), "minimum libre", GREY, "center")
    dot(axes, point, INK, "optimum")
    write(axes, point + (-0.2, -0.15), "optimum", ha="right")
    write(axes, (1.4, -1.3), "zone permise", GREEN)
    return figure


def price(bounds: Array, multipliers: Array, cases: Array) -> Figure:
    """Trace μ selon la borne ; `cases` donne les couples (t, μ) à marquer."""
    figure, axes = canvas("borne t", "multiplicateur μ", height=220)
    curve(axes, np.c_[bounds, multipliers], BLUE, "μ")
    dot(axes, cases, INK, "cas")
    write(axes, cases[0] + (0.2, 0.15), "active : μ > 0")
    write(axes, cases[1] + (0, 0.4), "inactive :\nμ = 0", ha="center")
    axes.set_xlim(bounds[0], bounds[-1] + 0.5)
    return figure
