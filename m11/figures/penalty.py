"""Les figures de la leçon sur l’équivalence entre pénalité et contrainte."""

import numpy as np
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.figures.style import INK, L1, L2, canvas, curve, dot, write
from m11.french import number


def radius_curve(penalties: Array, radii: Array, example: tuple[float, float]) -> Figure:
    """Trace le rayon t qui correspond à chaque pénalité λ."""
    figure, axes = canvas("pénalité λ", "rayon t", height=250)
    curve(axes, np.c_[penalties, radii], L1, "t")
    curve(axes, [(0, radii[0]), (0, radii[0] + 1.5)], L1, ls=":")
    dot(axes, example, INK, "exemple")
    write(axes, np.add(example, (0.12, 0.3)), f"λ = {number(example[0])} et t = {number(example[1], '.3f')}")
    write(axes, (0.1, radii[0] + 0.9), "boule trop grande : λ = 0", L1)
    write(axes, (penalties[-1], 1.4), "amende trop\nforte : t = 0", L1, "right")
    return figure


def priors(w: Array, gaussian: Array, laplace: Array) -> Figure:
    """Superpose les densités de Gauss et de Laplace."""
    figure, axes = canvas("valeur d’un poids", "densité a priori", height=230)
    curve(axes, np.c_[w, gaussian], L2, "Gauss", ls="--")
    curve(axes, np.c_[w, laplace], L1, "Laplace")
    write(axes, (0.35, 0.9 * laplace.max()), "Laplace : L₁", L1)
    write(axes, (1.15, 0.66 * gaussian.max()), "Gauss : L₂", L2)
    return figure
