"""Un petit entraîneur de régression logistique, où l’on choisit la mise à jour."""

from collections.abc import Callable
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from m11.api.checking.examples import read_examples
from m11.api.wording import quote
from m11.arrays import Array
from m11.core.logistic.loss import sigmoid

_BATCH = 64
_LARGEST_LOGIT = 1e6  # Une probabilité s’arrondit à 1 dès 37 : seule une divergence mène si loin.


def train_logistic(
    X: ArrayLike, y: ArrayLike, update: Callable[[Array, Array], Array], *, epochs: int = 200, seed: int = 0
) -> Array:
    """Descend la log-loss moyenne par mini-lots de 64, depuis zéro, avec ta règle de mise à jour.

    Args:
        X: Une ligne pour chaque exemple.
        y: Deux étiquettes distinctes, comme pour `logistic_path`.
        update: Reçoit les poids et le gradient du mini-lot (le biais vient en dernier), et renvoie
            les nouveaux poids. Si elle en renvoie plusieurs lignes, chacune est un entraînement.
        epochs: Le nombre de passages sur les données.
        seed: La graine du mélange des exemples.

    Returns:
        Les poids moyens du dernier quart de l’entraînement, biais en dernier.

    Raises:
        ValueError: Si une entrée est inutilisable, ou si les poids divergent.

    Examples:
        >>> import m11
        >>> weights = m11.train_logistic([[-1.0], [1.0]], [0, 1], lambda w, g: w - 0.1 * (g + w))
        >>> float(weights[0].round(2))
        0.4
    """
    matrix, positive, _ = read_examples(X, y)
    if not (isinstance(epochs, Integral) and epochs >= 1):
        raise ValueError(f"epochs doit être un entier au moins égal à 1, pas {quote(epochs)}.")
    rows, labels = np.column_stack([matrix.values, np.ones(len(positive))]), positive.astype(float)
    rng, w, visited = np.random.default_rng(seed), np.zeros(rows.shape[1]), []
    with np.errstate(over="ignore", invalid="ignore"):  # Une divergence est signalée plus bas, en clair.
        for epoch in range(epochs):
            order = rng.permutation(len(rows))
            shuffled, targets = rows.take(order, axis=0), labels[order]
            for start in range(0, len(rows), _BATCH):
                batch = shuffled[start : start + _BATCH]
                errors = sigmoid(np.dot(w, batch.T)) - targets[start : start + _BATCH]
                w = update(w, np.dot(errors, batch) / len(batch))
                if epoch >= 3 * epochs // 4:
                    visited.append(np.array(w))
        diverged = not np.abs(np.dot(w, rows.T)).max() <= _LARGEST_LOGIT
    if diverged:
        raise ValueError("Les poids divergent : réduis le pas ou la pénalité, ou standardise les colonnes.")
    return np.mean(visited, axis=0)
