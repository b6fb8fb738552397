"""Ce qui reste vrai du fil rouge quand on tire d’autres données."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from m11 import datasets
from m11.arrays import Array
from m11.core.logistic.events import find_events
from m11.core.logistic.loss import Point
from m11.core.logistic.path import follow, trace
from m11.core.logistic.problem import Problem

USEFUL = ("log_acces", "depuis_dernier", "pic_imminent")

# Les étapes de la preuve, en multiples du C de la première entrée. Mal choisies, elles la rendraient
# seulement muette, et le calcul exact des événements prendrait le relais.
_STAGES = np.array([1, 1.9, 3, 4.2, 5.5, 7])
_SAFETY = 1e-5


@dataclass(frozen=True, eq=False)
class Stability:
    """Ce que le chemin L1 retrouve, graine par graine.

    Attributes:
        useful_first: Vrai si les trois features utiles sont exactement les trois premières à entrer.
        only_useful: Pour chaque graine et chaque C, vrai si elles sont gardées, et elles seules.
    """

    useful_first: NDArray[np.bool_]
    only_useful: NDArray[np.bool_]

    def __post_init__(self) -> None:
        for array in (self.useful_first, self.only_useful):
            array.setflags(write=False)


def across_seeds(seeds: Iterable[int], Cs: ArrayLike) -> Stability:
    """Refait la sélection L1 sur `datasets.memory_regions(seed)`, pour chaque graine.

    Examples:
        >>> across_seeds([0], [0.04, 1]).only_useful.tolist()
        [[True, False]]
    """
    Cs, first, only = np.array(Cs, float, ndmin=1), [], []
    for seed in seeds:
        regions = datasets.memory_regions(seed)
        useful = np.array([name in USEFUL for name in regions.names])
        problem = Problem(regions.X_train, regions.y_train == 1)
        grid = np.union1d(problem.convert(problem.steepest) * _STAGES, Cs)
        points = [point for point, _ in follow(problem, grid)]
        only.append([np.array_equal(points[k].theta[1:] != 0, useful) for k in grid.searchsorted(Cs)])
        strengths = [problem.convert(C) for C in grid]
        first.append(proves_first(strengths, points, useful) or enter_first(problem, useful))
    return Stability(np.array(first, bool), np.array(only, bool))


def copy_weights(seeds: Iterable[int], C: float) -> Array:
    """Renvoie les poids L1 de (log_acces, copie) sur `datasets.with_noisy_copy(seed)`, par graine.

    Examples:
        >>> copy_weights([1, 2], 0.04).sum(axis=1).round(1).tolist()
        [1.5, 1.5]
    """
    weights = []
    for regions in datasets.noisy_copies(seeds):
        thetas, _ = trace(Problem(regions.X_train, regions.y_train == 1), np.array([C]))
        weights.append([thetas[0, 1 + regions.names.index(name)] for name in ("log_acces", "copie")])
    return np.array(weights)


def proves_first(strengths: Sequence[float], points: Sequence[Point], wanted: np.ndarray) -> bool:
    """Cherche à prouver, par quelques solutions L1, que les colonnes `wanted` entrent avant les autres.

    Soit m la marge λ − max |gradient| des autres colonnes. La courbure de la log-loss ne dépasse pas
    1/4 : entre deux solutions, à la fraction t du trajet en λ, le gradient d’une colonne réduite
    s’écarte donc de sa corde d’au plus ½·√(t(1 − t)·Δλ·Δ‖w‖₁). Si 16·m·m′ > Δλ·Δ‖w‖₁, la marge reste
    positive sur tout l’intervalle, et aucune autre colonne n’y entre. Faux signifie « sans conclusion ».
    """
    previous = None
    for strength, point in zip(strengths, points, strict=True):
        weights = point.theta[1:]
        margin, norm = strength - np.abs(point.gradient[1:][~wanted]).max() - _SAFETY, np.abs(weights).sum()
        bound = (previous[0] - strength) * (norm - previous[2] + _SAFETY) if previous else 0
        if margin <= 0 or (16 * margin * previous[1] <= bound if previous else norm > 0):
            return False
        if weights[wanted].all():
            return True
        previous = strength, margin, norm
    return False


def enter_first(problem: Problem, wanted: np.ndarray) -> bool:
    """Dit, en suivant les événements exacts, si les colonnes `wanted` entrent avant toutes les autres."""
    waiting = set(np.flatnonzero(wanted).tolist())
    for event in find_events(problem, 1e6):
        waiting.discard(event.column)
        if not (wanted[event.column] and waiting):
            return bool(wanted[event.column])
    return False
