"""Le prix d’une infraction monte, et la marge se resserre."""

from typing import Any

import numpy as np

from m11.arrays import Array
from m11.core.svm import fit_margin
from m11.explorers.spec import Explorer, Slider
from m11.figures.svm import XLIM, YLIM


def rising_price(X: Array, y: Any, C: float) -> Explorer:
    """Entraîne une SVM pour chaque C."""
    Cs = np.array([0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100])
    fits = [fit_margin(X, y, value) for value in Cs]
    states = [{"w": fit.w, "b": fit.b, "kinds": fit.kinds, "width": fit.width} for fit in fits]
    return Explorer(
        "svm",
        292,
        (Slider("C", "Prix d’une infraction C", Cs, C),),
        {"width": "Largeur de la marge", "kind0": "α = 0", "kind1": "○ 0 < α < C", "kind2": "□ α = C"},
        {"X": X, "y": y, "xlim": XLIM, "ylim": YLIM, "states": states},
    )
