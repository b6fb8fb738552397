"""Les colonnes jumelles : identiques au signe et aux arrondis près, une fois centrées et réduites.

Sous L₁, tout partage du poids entre elles est optimal. On n’en résout qu’une, puis on partage à parts
égales : c’est ce que fait l’elastic net, et le résultat ne dépend plus des arrondis.
"""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.penalty import largest

# L’écart toléré entre deux jumelles suit leurs arrondis, sans sortir de ces bornes.
_TIGHTEST, _LOOSEST = 1e-9, 1e-6


def merge_twins(design: Array, units: Array, roundings: Array) -> tuple[np.ndarray, Array]:
    """Annule sur place chaque jumelle sauf une, la meneuse, si la pénalité leur donne la même unité.

    Args:
        design: Une ligne par coordonnée de θ.
        units: L’unité de chaque ligne dans la pénalité.
        roundings: L’erreur que ses valeurs peuvent porter.

    Returns:
        Pour chaque ligne de `design`, l’indice de sa meneuse et sa part signée du poids de celle-ci.
    """
    leaders, signs = np.arange(len(design)), np.ones(len(design))
    # Des jumelles ont la même moyenne, quels qu’en soient les poids : ce tri les rend voisines. Avec π,
    # deux colonnes d’entiers différentes ne tombent pas sur la même.
    probe = np.sqrt(np.pi + np.arange(design.shape[1]))
    averages = np.abs(design @ probe) / probe.sum()
    order = np.argsort(averages)
    tolerances = np.clip(roundings[order[:-1]] + roundings[order[1:]], _TIGHTEST, _LOOSEST)
    for k in np.flatnonzero(np.diff(averages[order]) <= tolerances):
        leader, twin = leaders[order[k]], order[k + 1]
        sign = np.sign(design[leader] @ design[twin])
        alike = sign != 0 and largest(design[twin] - sign * design[leader]) <= tolerances[k]
        if alike and abs(units[twin] - units[leader]) <= tolerances[k] * units[leader]:
            leaders[twin], signs[twin], design[twin] = leader, sign, 0
    return leaders, signs / np.bincount(leaders)[leaders]
