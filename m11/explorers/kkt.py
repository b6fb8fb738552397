"""Les figures de la leçon sur les conditions KKT."""

import numpy as np

from m11.arrays import Array
from m11.core.kkt import closest_in_half_plane
from m11.core.lagrange import distance_gradient
from m11.explorers.spec import Explorer, Slider, steps


def two_cases(center: Array, normal: Array, tight: float, loose: float) -> Explorer:
    """Montre côte à côte une borne qui gêne et une borne qui ne gêne pas."""
    return Explorer("two-cases", data=_equilibria(center, normal, np.array([tight, loose])))


def moving_bound(center: Array, normal: Array, bound: float) -> Explorer:
    """La borne recule jusqu’à ce que la contrainte cesse de gêner."""
    bounds = steps(1.5, 8, 0.1)
    slider = Slider("t", "Borne t", bounds, start=bound)
    return Explorer("kkt", controls=(slider,), data=_equilibria(center, normal, bounds))


def _equilibria(center: Array, normal: Array, bounds: Array) -> dict[str, object]:
    optima = [closest_in_half_plane(center, normal, t) for t in bounds]
    points = np.array([best.point for best in optima])
    return {
        "bowl": {"center": center, "normal": normal},
        "bounds": bounds,
        "points": points,
        "gradients": distance_gradient(points, center),
        "prices": np.array([best.multiplier for best in optima]),
        "slacks": (bounds - points @ normal).round(12),
    }
