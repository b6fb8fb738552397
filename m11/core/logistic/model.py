"""L’approximation quadratique de la perte, minimisée avec la pénalité par ensemble actif."""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from m11.arrays import Array
from m11.core.logistic.penalty import Penalty

# Des colonnes identiques rendent la hessienne singulière : sa diagonale est un peu gonflée.
_DAMPING = 1e-10


class Model:
    """Une hessienne sur quelques features, et sa dernière factorisation de Cholesky."""

    def __init__(self, features: np.ndarray, hessian: Array) -> None:
        self.features = features
        self.hessian = hessian
        self._key = b""
        self._factor = hessian

    def minimize(self, penalty: Penalty, center: Array, gradient: Array, start: Array) -> Array:
        """Minimise g·d + dᵀHd / 2 + pénalité(θ), où d = θ − center, en partant de `start`.

        À signes fixés, c’est un système linéaire. Un poids qui changerait de signe s’arrête à zéro,
        exactement ; un poids nul dont la pente dépasse son seuil est libéré.
        """
        kept = self.features
        l1, l2, theta, center, gradient = (
            penalty.l1[kept],
            penalty.l2[kept],
            start[kept],
            center[kept],
            gradient[kept],
        )
        signs, settled = np.sign(theta), False
        for turn in range(10 * len(kept)):
            slope = gradient + self.hessian @ (theta - center) + l2 * theta
            if settled or turn == 0:
                entering = (signs == 0) & (np.abs(slope) > l1 * (1 + 1e-10))
                if entering.any():
                    signs[entering] = -np.sign(slope[entering])
                elif settled:
                    break
            step = self.solve(signs != 0, l2, -slope - l1 * signs)
            crossing = np.flatnonzero((theta + step) * signs * l1 < 0)
            settled = not crossing.size
            if settled:
                theta += step
            else:
                fractions = -theta[crossing] / step[crossing]
                theta += fractions.min() * step
                first = crossing[fractions == fractions.min()]
                theta[first] = signs[first] = 0
        result = np.zeros_like(start)
        result[kept] = theta
        return result

    def solve(self, free: np.ndarray, l2: Array, target: Array) -> Array:
        """Résout (H + diag(l2))·d = target sur les coordonnées libres ; les autres restent nulles."""
        free[0] = True
        key = free.tobytes() + l2.tobytes()
        if key != self._key:
            block = self.hessian[free][:, free]
            block.flat[:: len(block) + 1] += l2[free] + _DAMPING * block.diagonal() + 1e-300
            self._key, self._factor = key, dpotrf(block.T, lower=True, overwrite_a=True, clean=False)[0]
        step = np.zeros(len(free))
        step[free] = dpotrs(self._factor, target[free], lower=True)[0]
        return step
