"""Les colonnes jumelles : identiques au signe près, une fois centrées et réduites.

Sous L₁, tout partage du poids entre elles est optimal. On n’en résout qu’une, puis on partage à parts
égales : c’est ce que fait l’elastic net, et le résultat ne dépend plus des arrondis.
"""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.penalty import largest

_ROUNDING = 1e-12


def merge_twins(design: Array, units: Array) -> tuple[np.ndarray, Array]:
    """Annule sur place chaque jumelle sauf une, la meneuse, si la pénalité leur donne la même unité.

    Returns:
        Pour chaque ligne de `design`, l’indice de sa meneuse et sa part signée du poids de celle-ci.
    """
    leaders, signs = np.arange(len(design)), np.ones(len(design))
    # Des jumelles ont la même projection sur n’importe quel vecteur : ce tri les rend voisines.
    probe = np.sqrt(np.arange(1.0, design.shape[1] + 1))
    projections = design @ probe / probe.sum()
    order = np.argsort(np.abs(projections))
    for k in np.flatnonzero(np.diff(np.abs(projections[order])) <= _ROUNDING):
        leader, twin = leaders[order[k]], order[k + 1]
        sign = np.sign(design[leader] @ design[twin])
        alike = sign and largest(design[twin] - sign * design[leader]) <= _ROUNDING
        if alike and abs(units[twin] - units[leader]) <= _ROUNDING * units[leader]:
            leaders[twin], signs[twin], design[twin] = leader, sign, 0
    return leaders, signs / np.bincount(leaders)[leaders]
