"""Ce qui, dans les données, rend un résultat trompeur : une valeur aberrante, ou une fuite."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from m11.api.wording import line, quote
from m11.arrays import Array
from m11.french import number

FAR, GLARING = 2, 10  # À la première distance, une valeur est suspecte ; à la seconde, toujours signalée.
_RARE = 0.02  # La part des lignes au-delà de laquelle une valeur n’est plus une exception.
_MOST_COLUMNS, _UNLIKELY = 10, 1e-3


class Outlier(NamedTuple):
    """Une valeur et ses lignes. `distance` est le vide qui l’isole, divisé par l’étendue des autres."""

    distance: float
    feature: str
    value: float
    rows: list[int]

    def __str__(self) -> str:
        return (
            f"Valeur aberrante : {quote(self.feature)} vaut {number(self.value, '.10g')} à "
            f"{line(self.rows[0])}, très loin des autres. Corrige-la ou retire la ligne ; si elle "
            "est exacte, prends le logarithme de la colonne."
        )


def far_values(X: Array, names: Sequence[str]) -> list[Outlier]:
    """Liste les valeurs suspectes, en commençant par la pire."""
    low, high = ends = np.array([X.min(axis=0), X.max(axis=0)])
    inside = (low < X) & (high > X)
    varied = inside.any(axis=0)
    floor = np.where(varied, X.min(axis=0, where=inside, initial=np.inf), low)
    ceiling = np.where(varied, X.max(axis=0, where=inside, initial=-np.inf), high)
    gaps = np.array([floor - low, high - ceiling])
    span = np.where(ceiling > floor, ceiling - floor, gaps.min(axis=0))  # Comme dans 0, 1 et 999.
    distances, found = gaps / np.where(varied, span, 1), []
    for k in np.argsort(-distances, axis=None)[:_MOST_COLUMNS]:
        side, j = divmod(k, len(names))
        rows = np.flatnonzero(X[:, j] == ends[side, j]).tolist() if distances[side, j] > FAR else []
        if 0 < len(rows) <= max(1, _RARE * len(X)):
            found.append(Outlier(distances[side, j], names[j], ends[side, j], rows))
    return found


def separating(X: Array, positive: np.ndarray, names: Sequence[str]) -> str | None:
    """Nomme une feature qui sépare les classes à elle seule, si le hasard ne suffit pas à l’expliquer."""
    smaller = int(min(positive.sum(), (~positive).sum(), 30))
    if 2 * len(names) / comb(len(X), smaller) > _UNLIKELY:
        return None
    ones, zeros = X[positive], X[~positive]
    apart = (ones.max(axis=0) < zeros.min(axis=0)) | (zeros.max(axis=0) < ones.min(axis=0))
    return names[apart.argmax()] if apart.any() else None


def leak(X: Array, positive: np.ndarray, names: Sequence[str]) -> str:
    """Met en garde contre une feature qui donne la réponse, s’il y en a une."""
    if (feature := separating(X, positive, names)) is None:
        return ""
    return (
        f"Fuite possible : {quote(feature)} sépare les deux classes à elle seule. Si cette colonne "
        "n’est connue qu’après la réponse, écarte-la."
    )


def glaring(far: list[Outlier]) -> str:
    """Met en garde contre la pire des valeurs suspectes, si elle saute aux yeux."""
    return str(far[0]) if far and far[0].distance > GLARING else ""
