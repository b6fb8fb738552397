"""Le problème posé au solveur : des colonnes toujours centrées et réduites.

Sans standardisation, c’est la pénalité qui porte les unités : le minimum est le même, et le calcul
reste bien conditionné.
"""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Loss, transposed
from m11.core.logistic.penalty import Penalty, largest
from m11.core.logistic.twins import merge_twins

_ROUNDING = 16 * np.finfo(float).eps  # L’erreur relative d’une valeur, après quelques opérations.
_SMALLEST_SCALE = 1e-100  # En dessous, le carré d’une unité finirait par déborder.
_AWAKE = 0.01  # Une pénalité qui ne compense que cette part d’une pente ne retient plus guère.
_FLAT = 1e-14  # Une pente plus faible n’est qu’un arrondi.


class Problem:
    """Perte moyenne + λ·pénalité, sur une copie privée des données.

    Attributes:
        loss: La perte, sur les colonnes centrées et réduites.
        penalty: La pénalité pour λ = 1.
        means: La moyenne de chaque colonne.
        scales: Son écart-type de population, ou 1 si elle est constante.
        magnification: Ce qui multiplie, au pire, un résidu KKT mesuré sur les colonnes rendues.
        leaders: Pour chaque coordonnée de θ, celle qui la représente : elle-même, ou une jumelle.
        shares: Sa part du poids de cette dernière.
        null: Le meilleur modèle sans aucun poids.
        steepest: Sa plus forte pente. Le premier poids entre quand λρ passe dessous.
    """

    def __init__(
        self, X: Array, positive: np.ndarray, l1_ratio: float = 1.0, standardize: bool = True
    ) -> None:
        design = transposed(X)
        self.means, self.scales = _standardize(design[1:])
        self.l1_ratio, self.standardize = l1_ratio, standardize
        units = np.zeros(len(design))
        units[1:] = 1 if standardize else 1 / self.scales
        self.magnification = 1.0 if standardize else max(1.0, largest(np.abs(self.means) + self.scales))
        # Centrer une colonne loin de zéro, comme des dates en secondes, grossit ses arrondis.
        roundings = np.concatenate([[0], _ROUNDING * np.abs(self.means) / self.scales])
        self.leaders, self.shares = merge_twins(design, units, roundings)
        l1, l2 = Penalty.elastic_net(l1_ratio, units)
        self.loss, self.penalty = Loss.logistic(design, positive), Penalty(l1, l2 * np.abs(self.shares))

        theta, count = np.zeros(len(design)), np.count_nonzero(positive)
        theta[0] = np.log(count / (len(X) - count))
        self.null = self.loss.at(theta)
        slopes = self.null.gradient[1:]
        self.steepest = largest(slopes / units[1:]) if largest(slopes) > _FLAT else 0.0

    def convert(self, value: float) -> float:
        """Passe de C à λ = 1 / (nC), ou de λ à C : la formule est la même."""
        return 1 / (self.loss.rows * value)

    def last_waking(self) -> float:
        """Renvoie le C où même la colonne la plus pénalisée n’est plus guère retenue.

        Sans standardisation, c’est celle de plus petite unité, et ce C peut être très loin du premier.
        """
        if not self.steepest:
            return 0.0
        slope = largest(self.null.gradient[1:])
        return self.convert(_AWAKE * slope / largest(self.penalty.l1 + self.penalty.l2))

    def examples(self) -> tuple[Array, np.ndarray]:
        """Retrouve X aux arrondis près, et le masque des positifs. Une jumelle annulée y est constante."""
        signs = self.loss.design[0]
        X = (self.loss.design[1:] * signs).T
        X *= self.scales
        X += self.means
        noise = _ROUNDING * np.abs(self.means)
        X[(-noise < X) & (noise > X)] = 0  # Un zéro ne doit pas revenir en 10⁻¹³.
        return X, signs < 0

    def share_out(self, theta: Array) -> Array:
        """Partage le poids de chaque meneuse entre ses jumelles."""
        return theta[self.leaders] * self.shares + 0.0  # Ajouter 0 change −0 en 0.

    def original_units(self, thetas: Array) -> Array:
        """Convertit chaque θ (en lignes) pour qu’il s’applique aux colonnes brutes."""
        coefs = thetas[:, 1:] / self.scales
        return np.column_stack([thetas[:, 0] - coefs @ self.means, coefs])

    def scores(self, thetas: Array, X: Array) -> Array:
        """Renvoie le logit de chaque ligne brute de X (en colonnes) pour chaque θ (en lignes)."""
        used = np.flatnonzero(thetas[:, 1:].any(axis=0))
        return (thetas[:, 1 + used] / self.scales[used]) @ (X[:, used] - self.means[used]).T + thetas[:, :1]


def _standardize(features: Array) -> tuple[Array, Array]:
    """Centre et réduit chaque ligne sur place ; une ligne constante, aux arrondis près, devient nulle."""
    means = features.mean(axis=1)
    features -= means[:, None]
    scales = np.sqrt(np.vecdot(features, features) / features.shape[1])
    constant = scales <= _ROUNDING * np.abs(means) + _SMALLEST_SCALE
    scales[constant] = 1
    features *= np.where(constant, 0, 1 / scales)[:, None]
    return means, scales
