"""Le minimum libre se déplace, la boule change de taille et de forme."""

import numpy as np

from m11.arrays import Array
from m11.explorers.spec import Explorer, Slider, steps

BALLS = {"L₁": 1.0, "L₂": 0.0, "Elastic net": 0.5}


def moving_minimum(A: Array, center: Array, radius: float) -> Explorer:
    """Décrit le problème ; les états sont trop nombreux pour être calculés d’avance."""
    return Explorer(
        "geometry",
        292,
        (
            Slider("x", "Minimum libre, w₁", steps(-2, 4, 0.05), center[0]),
            Slider("y", "Minimum libre, w₂", steps(-2.3, 2.3, 0.05), center[1]),
            Slider("radius", "Rayon t", steps(0.3, 2.3, 0.05), radius),
        ),
        {"w1": "Solution w₁", "w2": "Solution w₂", "loss": "Perte"},
        {"A": A, "unitEllipse": np.linalg.inv(np.linalg.cholesky(A)), "ratios": list(BALLS.values())},
        ("Boule", tuple(BALLS)),
    )
