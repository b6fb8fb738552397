"""La borne recule jusqu’à ce que la contrainte cesse de gêner."""

from dataclasses import asdict

from m11.arrays import Array
from m11.core.kkt import closest_in_half_plane
from m11.core.lagrange import distance_gradient
from m11.explorers.lagrange import scenery
from m11.explorers.spec import Explorer, Slider, steps


def moving_bound(center: Array, normal: Array, bound: float) -> Explorer:
    """Calcule l’optimum, son multiplicateur et le jeu de la contrainte pour chaque borne."""
    bounds = steps(1.5, 8, 0.1)
    states = []
    for t in bounds:
        best = closest_in_half_plane(center, normal, t)
        slack = round(t - normal @ best.point, 12)
        states.append({**asdict(best), "gradient": distance_gradient(best.point, center), "slack": slack})
    return Explorer(
        "kkt",
        327,
        (Slider("bound", "Borne t", bounds, bound),),
        {"point": "Optimum", "value": "Valeur de f", "multiplier": "Prix μ", "slack": "Jeu t − g"},
        {**scenery(center, normal), "states": states},
    )
