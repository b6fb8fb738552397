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
_FEW_ROWS = 10  # En dessous, une valeur isolée est un hasard courant.
_MOST_OUTLIERS, _UNLIKELY = 10, 1e-3


class Outlier(NamedTuple):
    """Des lignes, et la valeur de la pire. `distance` est le vide qui les isole, en étendues des autres."""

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
    if len(X) < _FEW_ROWS:
        return []
    rare = max(1, int(_RARE * len(X)))
    places = np.r_[: rare + 1, -rare - 1 : 0]
    ends = np.array([np.sort(column)[places] for column in X.T])  # Une à une, pour ne pas copier X.
    lowest, highest = np.hsplit(ends, 2)
    found = []
    for sign, distances in ((1, _distances(lowest, highest)), (-1, _distances(-highest, -lowest))):
        for j in np.flatnonzero(distances.max(axis=1) > FAR).tolist():
            count = distances[j].argmax() + 1
            rows = np.argsort(-sign * X[:, j], kind="stable")[:count].tolist()
            found.append(Outlier(distances[j].max(), names[j], X[rows[0], j], rows))
    return sorted(found, reverse=True)[:_MOST_OUTLIERS]


def _distances(lowest: Array, highest: Array) -> Array:
    """Pour chaque feature, mesure ce qui isole sa plus haute valeur, puis ses deux plus hautes, etc."""
    falling = np.sort(highest)[:, ::-1]
    gaps, below = -np.diff(falling), falling[:, 1:]
    # Les plus basses valeurs peuvent être aberrantes aussi : elles ne comptent que faute d’autre étendue.
    spans = below - lowest.max(axis=1, keepdims=True)
    spans = np.where(spans > 0, spans, below - lowest.min(axis=1, keepdims=True))
    return gaps / np.where(spans > 0, spans, np.inf)


def separating(X: Array, positive: np.ndarray, names: Sequence[str]) -> str | None:
    """Nomme une feature qui sépare les classes à elle seule, si le hasard ne suffit pas à l’expliquer."""
    smaller = int(min(positive.sum(), (~positive).sum(), 30))
    if 2 * len(names) / comb(len(X), smaller) > _UNLIKELY:
        return None
    for upper in (positive[:, None], ~positive[:, None]):
        apart = X.min(axis=0, where=upper, initial=np.inf) > X.max(axis=0, where=~upper, initial=-np.inf)
        if apart.any():
            return names[apart.argmax()]
    return None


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
