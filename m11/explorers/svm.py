"""Les dessins de la leçon sur les SVM : la marge, les prix, et le plat de la perte."""

import numpy as np

from m11.arrays import Array
from m11.core.svm import fit_margin, margins_by_loss
from m11.explorers.spec import Explorer, Slider


def widest_road(X: Array, y: Array, C: float) -> Explorer:
    """Montre, sans curseur, la marge dure que donne un très grand C."""
    return Explorer("svm", data={"X": X, "y": y, "states": [_state(X, y, C)]})


def rising_ceiling(X: Array, y: Array, C: float) -> Explorer:
    """Entraîne une SVM pour chaque plafond C."""
    Cs = np.array([0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5])
    data = {"X": X, "y": y, "states": [_state(X, y, value) for value in Cs]}
    return Explorer("svm", controls=(Slider("C", "Plafond C", Cs, start=C),), data=data)


def kink_or_flat(X: Array, y: Array, C: float) -> Explorer:
    """Pose les exemples sur la courbe de chaque perte."""
    fits = margins_by_loss(X, y, C)
    examples = {loss: {"scores": fit.scores(X, y), "prices": fit.prices} for loss, fit in fits.items()}
    return Explorer("hinges", data={"fits": examples})


def _state(X: Array, y: Array, C: float) -> dict[str, object]:
    fit = fit_margin(X, y, C)
    examples = {"scores": fit.scores(X, y), "prices": fit.prices, "kinds": fit.kinds}
    return {"w": fit.w, "b": fit.b, "width": fit.width, **examples}
