"""La figure de la leçon sur les SVM."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.core.svm import INSIDE, ON_MARGIN, Margin
from m11.figures.style import BLUE, GREY, INK, ORANGE, curve, plane

XLIM, YLIM = (-3.6, 3.6), (-2.8, 2.8)


def margin(X: Array, y: Any, fitted: Margin) -> Figure:
    """Montre la frontière et sa marge ; un cercle marque 0 < α < C, un carré α = C."""
    figure, axes = plane("x₁", "x₂", XLIM, YLIM)
    x = np.array(XLIM)
    low, middle, high = ((level - fitted.b - fitted.w[0] * x) / fitted.w[1] for level in (-1, 0, 1))
    axes.fill_between(x, low, high, color=GREY, alpha=0.13, lw=0)
    curve(axes, np.c_[x, middle], INK, "frontière")
    for edge in (low, high):
        curve(axes, np.c_[x, edge], GREY, lw=1, ls="--")
    for label, color, marker in ((-1, BLUE, "o"), (1, ORANGE, "^")):
        curve(axes, X[y == label], color, ls="", marker=marker, ms=5.5)
    for kind, name, marker in ((ON_MARGIN, "cercles", "o"), (INSIDE, "carrés", "s")):
        curve(axes, X[fitted.kinds == kind], INK, name, ls="", marker=marker, ms=13, mfc="none", mew=1.3)
    return figure
