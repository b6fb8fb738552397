"""La figure de la leçon sur AdamW."""

import numpy as np
from matplotlib.figure import Figure

from m11.arrays import Array
from m11.figures.style import BLUE, FAINT, INK, ORANGE, canvas, curve, write


def decay(histories: dict[str, Array]) -> Figure:
    """Suit deux poids sous chaque optimiseur ; un historique a une ligne par pas."""
    figure, axes = canvas("pas d’entraînement", "poids", height=250)
    steps = len(next(iter(histories.values()))) - 1
    ticks = []
    # Les optimiseurs se suivent sur un même repère : ils partagent ainsi l’échelle des poids.
    for rank, (name, history) in enumerate(histories.items()):
        start = 1.36 * steps * rank
        x = start + np.arange(0, steps + 1, 10)
        curve(axes, [(start, 0), (start + steps, 0)], FAINT, lw=1)
        curve(axes, np.c_[x, history[::10, 0]], BLUE, f"{name}, calme", lw=1.8)
        curve(axes, np.c_[x, history[::10, 1]], ORANGE, f"{name}, agité", lw=3, ls=(0, (1.6, 2)))
        write(axes, (start + steps / 2, 1.14), name, INK, "center", weight="bold")
        ticks += [start, start + steps]
    write(axes, (1.75 * steps, 0.94), "agité", ORANGE)
    write(axes, (1.65 * steps, 0.12), "calme", BLUE)
    axes.set_xticks(ticks, ["0", str(steps)] * len(histories))
    axes.set(ylim=(-0.06, 1.22), yticks=[0, 0.5, 1])
    return figure
