"""Un point glisse le long de la contrainte, que l’on peut aussi déplacer."""

import numpy as np

from m11.arrays import Array
from m11.core.lagrange import closest_on_line, distance_gradient, squared_distance
from m11.explorers.spec import Explorer, Slider, steps
from m11.figures.lagrange import ARROW_SCALE, XLIM, YLIM


def scenery(center: Array, normal: Array) -> dict[str, object]:
    """Le décor, commun avec l’explorateur des conditions KKT."""
    return {"center": center, "normal": normal, "xlim": XLIM, "ylim": YLIM, "arrowScale": ARROW_SCALE}


def along_the_path(center: Array, normal: Array, level: float) -> Explorer:
    """Calcule f, son gradient et l’angle des deux gradients, pour chaque point de chaque droite."""
    shifts, levels = steps(-1, 1, 0.1), np.union1d(steps(2, 5.5, 0.25), [level, level + 0.1])
    tangent = np.array([1, -normal[0] / normal[1]])
    reference = closest_on_line(center, normal, level)
    states = []
    for c in levels:
        best = closest_on_line(center, normal, c)
        points = best.point + np.outer(shifts, tangent)
        gradients = distance_gradient(points, center)
        across = gradients @ np.array([normal[1], -normal[0]])
        states.append(
            {
                "points": points,
                "values": squared_distance(points, center),
                "gradients": gradients,
                "angles": np.degrees(np.arctan2(np.abs(across), gradients @ normal)),
                "multiplier": best.multiplier,
                "change": best.value - reference.value,
                "predicted": -reference.multiplier * (c - level),
            }
        )
    return Explorer(
        "lagrange",
        327,
        (Slider("shift", "Décalage du point", shifts, 0), Slider("level", "Contrainte c", levels, level)),
        {
            "point": "Point",
            "value": "Valeur de f",
            "angle": "Angle des gradients",
            "multiplier": "λ à l’optimum",
            "change": "Variation de f*",
            "predicted": "Prévision −λΔc",
        },
        {**scenery(center, normal), "states": states},
    )
