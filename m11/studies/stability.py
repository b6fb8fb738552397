"""Ce qui reste vrai du fil rouge quand on tire d’autres données."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from m11 import datasets
from m11.arrays import Array
from m11.core.logistic.events import find_events
from m11.core.logistic.path import trace
from m11.core.logistic.problem import Problem

USEFUL = ("log_acces", "depuis_dernier", "pic_imminent")


@dataclass(frozen=True, eq=False)
class Stability:
    useful_first: NDArray[np.bool_]
    only_useful: NDArray[np.bool_]


def across_seeds(seeds: Iterable[int], Cs: ArrayLike) -> Stability:
    first, only = [], []
    for seed in seeds:
        regions = datasets.memory_regions(seed)
        useful = np.isin(regions.names, USEFUL)
        problem = Problem(regions.X_train, regions.y_train == 1)
        only.append(((trace(problem, np.asarray(Cs))[0][:, 1:] != 0) == useful).all(axis=1))
        first.append(all(e.enters and useful[e.column] for e in islice(find_events(problem, 10), 3)))
    return Stability(np.array(first), np.array(only))


def copy_weights(seeds: Iterable[int], C: float) -> Array:
    weights = []
    for seed in seeds:
        regions = datasets.with_noisy_copy(seed)
        weights.append(trace(Problem(regions.X_train, regions.y_train == 1), np.array([C]))[0][0, [1, -1]])
    return np.array(weights)
