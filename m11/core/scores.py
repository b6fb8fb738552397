"""Les scores d’un chemin entier, une ligne de probabilités par modèle."""

from typing import Any

import numpy as np

from m11.arrays import Array


def log_losses(y: Any, probabilities: Array) -> Array:
    """Renvoie la log-loss moyenne de chaque ligne."""
    return -np.log(np.where(y == 1, probabilities, 1 - probabilities)).mean(axis=-1)


def f1_scores(y: Any, probabilities: Array) -> Array:
    """Renvoie le F1 de chaque ligne, au seuil ½."""
    predicted = probabilities > 0.5
    return 2 * (predicted & (y == 1)).sum(axis=-1) / (predicted.sum(axis=-1) + np.sum(y == 1))
