"""La méthode de Newton à signes fixés.

Tant qu’aucun poids ne change de signe, ‖w‖₁ est linéaire et l’objectif est lisse : un pas de Newton
résout un système linéaire. C’est une méthode d’ensemble actif, comme celle de M. R. Osborne, B. Presnell
et B. A. Turlach pour le Lasso (« A new approach to variable selection in least squares problems », 2000).
"""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.curvature import Curvature, measure
from m11.core.logistic.loss import Loss, Point
from m11.core.logistic.penalty import Penalty, largest

# Quand s’arrêter.
MAX_STEPS = 300
_IDLE_STEPS = 6  # Après tant de pas sans baisse de l’objectif, il ne reste que des arrondis.
_WEIGHT_TOLERANCE = 1e-6  # Le chemin qu’il peut rester à faire à un poids.
_ROUNDING = 1e-14  # L’erreur relative sur la valeur de l’objectif.
_MAX_HALVINGS = 100

# Quand refaire la courbure, et sur quels poids. Ces réglages ne changent que la durée du calcul.
_ROUGH_STEPS = 10  # Un point qui résiste plus longtemps passe en double précision.
_SLOWEST_CONTRACTION = 0.3  # Chaque pas doit multiplier le résidu par moins que cela.
_WORTH = 0.5  # Refaire la courbure de k poids coûte à peu près autant que _WORTH·∛k pas.
_NEAR_ENTRY = 0.5  # Un poids nul est couvert si son gradient atteint cette part de son seuil,
_NEWCOMERS = 10  # dans la limite de ce nombre, plus une part des poids non nuls.
_NEWCOMERS_SHARE = 0.3


class Solver:
    """Minimise perte + pénalité, pour une suite de pénalités voisines.

    La courbure ne fait que guider les pas : elle peut être approchée, et sert tant qu’elle fait converger
    vite. Le gradient, qui décide de l’arrêt, est toujours exact.
    """

    def __init__(self, loss: Loss, precise: bool = False) -> None:
        self.loss, self._precise = loss, precise
        self.curvature: Curvature | None = None
        self._uncovered = np.ones(len(loss.design), bool)
        self._contraction = 0.0  # Le dernier pas a multiplié le résidu par ce facteur,
        self._gain = 0.0  # et déplacé θ de tant par unité de résidu.

    def solve(self, penalty: Penalty, point: Point, tolerance: float) -> tuple[Point, float]:
        """Descend depuis `point` ; renvoie le point atteint et son résidu KKT, à juger par l’appelant."""
        slope = penalty.slope(point.theta, point.gradient)
        residual = record = largest(slope)
        best, idle = point, 0
        for count in range(MAX_STEPS):
            # Un petit résidu ne suffit pas là où la perte est presque plate : les poids doivent se poser.
            if residual <= tolerance and residual * self._gain <= _WEIGHT_TOLERANCE:
                return point, residual
            if idle == _IDLE_STEPS:
                break
            if count == _ROUGH_STEPS or idle == _IDLE_STEPS // 2:
                self._precise = True
            curvature, excess = self.curvature, residual / tolerance
            if not (curvature and self._is_fast(curvature, excess) and self.covers(point.theta, slope)):
                curvature = self.refresh(point, penalty)
            trial = self.loss.at(newton_step(curvature, penalty, point.theta, slope))
            self._gain = largest(trial.theta - point.theta) / residual
            slope = penalty.slope(trial.theta, trial.gradient)
            reached = largest(slope)
            if reached > record / 2:  # Le résidu ne s’effondre pas : c’est à l’objectif de juger le pas.
                trial, lowered = self._backtrack(penalty, point, trial)
                slope = penalty.slope(trial.theta, trial.gradient)
                reached = largest(slope)
                idle = 0 if lowered else idle + 1
            point, residual, self._contraction = trial, reached, reached / residual
            if residual < record:
                best, record = point, residual
        return best, record

    def refresh(self, point: Point, penalty: Penalty) -> Curvature:
        """Recalcule la courbure, sur les poids non nuls et ceux qui sont près d’entrer."""
        newcomers = _NEWCOMERS + int(_NEWCOMERS_SHARE * np.count_nonzero(point.theta))
        covered = penalty.candidates(point, newcomers, _NEAR_ENTRY)
        self._uncovered = ~covered
        self.curvature = measure(self.loss, point, penalty.l2, covered.nonzero()[0], self._precise)
        return self.curvature

    def covers(self, theta: Array, slope: Array) -> bool:
        """Dit si la courbure connaît tous les poids non nuls, et tous ceux qui doivent bouger."""
        return not np.count_nonzero(np.logical_or(theta, slope) & self._uncovered)

    def _is_fast(self, curvature: Curvature, excess: float) -> bool:
        """Dit si, au rythme du dernier pas, le résidu sera divisé par `excess` à moindres frais."""
        worth = max(1, len(curvature.features) ** (1 / 3) * _WORTH)
        return self._contraction <= min(_SLOWEST_CONTRACTION, excess ** (-1 / worth))

    def _backtrack(self, penalty: Penalty, point: Point, trial: Point) -> tuple[Point, bool]:
        """Raccourcit un pas qui fait monter l’objectif ; dit aussi si celui-ci a nettement baissé."""
        before = self.loss.value(point.theta) + penalty.value(point.theta)
        theta = trial.theta
        for _ in range(_MAX_HALVINGS):
            after = self.loss.value(theta) + penalty.value(theta)
            if after <= before * (1 + _ROUNDING):
                accepted = trial if theta is trial.theta else self.loss.at(theta)
                return accepted, after < before * (1 - _ROUNDING)
            theta = (point.theta + theta) / 2
        return point, False


def newton_step(curvature: Curvature, penalty: Penalty, theta: Array, slope: Array) -> Array:
    """Renvoie θ après un pas de Newton où aucun poids soumis à L₁ ne traverse zéro.

    Le premier poids à atteindre zéro y reste, exactement, et les autres repartent de là.
    """
    features = curvature.features
    weights, slope, l1 = theta[features], slope[features], penalty.l1[features]
    # Le côté de zéro où chaque poids est, ou va. Sans L₁, il n’en a pas : il peut traverser.
    sides = np.sign(np.where(weights == 0, -slope, weights)) * l1
    free = np.logical_or(sides, l1 == 0)
    while True:
        move = curvature.solve(free, slope)
        crossing = ((weights + move) * sides < 0).nonzero()[0]
        if not crossing.size:
            theta = np.zeros(len(theta))
            theta[features] = weights + move
            return theta
        fractions = -weights[crossing] / move[crossing]
        fraction = fractions.min()
        weights, slope = weights + fraction * move, (1 - fraction) * slope
        stopped = crossing[fractions == fraction]
        weights[stopped], free[stopped] = 0, False
