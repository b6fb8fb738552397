"""La méthode de Newton proximale, qui garde sa hessienne tant que celle-ci fait converger vite."""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Loss, Point, log_loss
from m11.core.logistic.model import Model
from m11.core.logistic.penalty import Penalty

_MAX_STEPS = 200
_CONTRACTION = 0.03
_WEIGHT_TOLERANCE = 1e-6


class Solver:
    """Minimise perte + pénalité, pour une suite de pénalités voisines."""

    def __init__(self, loss: Loss) -> None:
        self.loss = loss
        self.model = Model(np.arange(0), np.empty((0, 0)))
        self._outside = np.arange(len(loss.design))

    def refresh(self, point: Point, penalty: Penalty) -> None:
        """Recalcule la hessienne, sur les poids non nuls et ceux qui sont près d’entrer."""
        near = (point.theta != 0) | (np.abs(point.gradient) >= 0.7 * penalty.l1)
        features, self._outside = np.flatnonzero(near), np.flatnonzero(~near)
        self.model = Model(features, self.loss.hessian(point, features))

    def solve(self, penalty: Penalty, point: Point, tolerance: float) -> tuple[Point, float]:
        """Descend depuis `point` ; renvoie le point atteint et son résidu KKT, à juger par l’appelant."""
        residual = best = penalty.residual(point.theta, point.gradient)
        slow = not self.model.features.size
        for _ in range(_MAX_STEPS):
            outside = self._outside
            fresh = slow or (np.abs(point.gradient[outside]) > penalty.l1[outside]).any()
            if fresh:
                self.refresh(point, penalty)
            target = self.model.minimize(penalty, point.theta, point.gradient, point.theta)
            move = np.abs(target - point.theta).max()
            if residual <= tolerance and move <= _WEIGHT_TOLERANCE:
                break
            trial = self.loss.at(target)
            reached = penalty.residual(trial.theta, trial.gradient)
            if reached > best / 2:
                trial = self._backtrack(penalty, point, trial)
                if trial is point and fresh:
                    break
                reached = penalty.residual(trial.theta, trial.gradient)
            if reached <= tolerance and move * reached <= _WEIGHT_TOLERANCE * residual:
                return trial, reached
            slow = reached > _CONTRACTION * residual
            point, residual, best = trial, reached, min(best, reached)
        return point, residual

    def _backtrack(self, penalty: Penalty, point: Point, trial: Point) -> Point:
        """Raccourcit le pas jusqu’à faire baisser l’objectif ; à défaut, reste sur place."""
        step, shift = trial.theta - point.theta, trial.margins - point.margins
        before = log_loss(point.margins) + penalty.value(point.theta)
        for fraction in 0.5 ** np.arange(40):
            theta: Array = point.theta + fraction * step
            if log_loss(point.margins + fraction * shift) + penalty.value(theta) < before:
                return trial if fraction == 1 else self.loss.at(theta)
        return point
