"""Le problème de `m11.core.lagrange`, quand la contrainte devient une inégalité."""

from m11.arrays import Array
from m11.core.lagrange import Optimum, closest_on_line


def closest_in_half_plane(center: Array, normal: Array, bound: float) -> Optimum:
    """Minimise ‖θ − centre‖² sous normale·θ ≤ borne ; μ vaut 0 si le centre est déjà permis."""
    if normal @ center <= bound:
        return Optimum(center, 0.0, 0.0)
    return closest_on_line(center, normal, bound)
