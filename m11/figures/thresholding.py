"""Les figures de la leçon sur le seuillage doux."""

import numpy as np
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.core.thresholding import shrink, soft_threshold
from m11.figures.style import FAINT, GREY, L1, L2, canvas, curve, grouped_bars, write

WEIGHT_NAMES = ("w₁", "w₂", "w₃", "w₄", "w₅")


def operators(penalty: float) -> Figure:
    """Trace le poids obtenu selon z, sous L₁ et sous L₂."""
    figure, axes = canvas("moindres carrés z", "poids obtenu", height=270)
    z = np.array([-3, -penalty, penalty, 3])
    axes.axvspan(-penalty, penalty, color=L1, alpha=0.1, lw=0)
    axes.axhline(0, color=FAINT, lw=1)
    curve(axes, np.c_[z, z], GREY, lw=1, ls=":")
    curve(axes, np.c_[z, shrink(z, penalty)], L2, "L2", ls="--")
    curve(axes, np.c_[z, soft_threshold(z, penalty)], L1, "L1")
    write(axes, (2.5, 2.95), "sans pénalité", GREY, "right")
    write(axes, (1.15, -0.4), "L₁ : seuillage", L1)
    write(axes, (-3.2, -0.35), "L₂ : division", L2)
    write(axes, (0, -2.6), "|z| ≤ λ", L1, "center")
    return figure


def five_weights(z: Array, lasso: Array, ridge: Array) -> Figure:
    """Compare, poids par poids, les moindres carrés, L₁ et L₂."""
    figure, axes = canvas("", "poids", height=250)
    grouped_bars(axes, WEIGHT_NAMES, {"sans pénalité": (z, GREY), "L₁": (lasso, L1), "L₂": (ridge, L2)})
    return figure
