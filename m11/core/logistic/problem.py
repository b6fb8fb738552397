"""Le problème posé au solveur : des colonnes toujours centrées et réduites.

Sans standardisation, c’est la pénalité qui porte les unités : le minimum est le même, et le calcul
reste bien conditionné.
"""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Loss, Point
from m11.core.logistic.penalty import Penalty


class Problem:
    """Perte moyenne + λ·pénalité, sur une copie privée des données.

    Attributes:
        loss: La perte, sur les colonnes centrées et réduites.
        penalty: La pénalité pour λ = 1.
        means: La moyenne de chaque colonne.
        scales: Son écart-type de population, ou 1 si elle est constante.
        null: Le meilleur modèle sans aucun poids.
    """

    def __init__(
        self, X: Array, positive: np.ndarray, l1_ratio: float = 1.0, standardize: bool = True
    ) -> None:
        design = np.empty((X.shape[1] + 1, len(X)))
        design[0] = np.where(positive, 1.0, -1.0)
        for start in range(0, len(X), 1024):  # Transposer par blocs ménage le cache.
            design[1:, start : start + 1024] = X[start : start + 1024].T
        self.means, self.scales = _standardize(design[1:])
        design[1:] *= design[0]
        self.loss = Loss(design)
        self.l1_ratio, self.standardize = l1_ratio, standardize

        units = np.zeros(len(design))
        units[1:] = 1 if standardize else 1 / self.scales
        self.penalty = Penalty(l1_ratio * units, (1 - l1_ratio) * units**2)
        self._units = units

        theta, count = np.zeros(len(design)), np.count_nonzero(positive)
        theta[0] = np.log(count / (len(X) - count))
        self.null: Point = self.loss.at(theta)

    def dual(self, value: float) -> float:
        """Passe de C à λ = 1 / (nC), ou de λ à C : la formule est la même."""
        return 1 / (self.loss.rows * value)

    def steepest(self) -> float:
        """Renvoie la plus forte pente du modèle nul : le premier poids entre quand λρ passe dessous."""
        return float(np.max(np.abs(self.null.gradient[1:]) / self._units[1:]))

    def original_units(self, thetas: Array) -> tuple[Array, Array]:
        """Renvoie les poids et les ordonnées à l’origine qui s’appliquent aux colonnes brutes."""
        coefs = thetas[:, 1:] / self.scales
        return coefs, thetas[:, 0] - coefs @ self.means

    def scores(self, thetas: Array, X: Array) -> Array:
        """Renvoie le logit de chaque ligne brute de X (en colonnes) pour chaque θ (en lignes)."""
        return (thetas[:, 1:] / self.scales) @ (X - self.means).T + thetas[:, :1]


def _standardize(features: Array) -> tuple[Array, Array]:
    """Centre et réduit chaque ligne sur place ; une ligne constante, aux arrondis près, devient nulle."""
    means = features.mean(axis=1)
    features -= means[:, None]
    drift = features.mean(axis=1)  # L’arrondi de la moyenne, visible quand elle écrase l’écart-type.
    features -= drift[:, None]
    scales = np.sqrt(np.vecdot(features, features) / features.shape[1])
    constant = scales <= 4 * np.finfo(float).eps * np.abs(means)
    scales[constant] = 1
    features *= (~constant / scales)[:, None]
    return means + drift, scales
