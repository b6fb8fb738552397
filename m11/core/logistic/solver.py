"""La méthode de Newton, qui garde sa hessienne tant que celle-ci fait converger assez vite."""

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Loss, Point
from m11.core.logistic.model import Model
from m11.core.logistic.penalty import Penalty, largest

MAX_STEPS = 300
_ROUGH_STEPS = 10
_IDLE_STEPS = 6
_WEIGHT_TOLERANCE = 1e-6
_ROUNDING = 1e-14


class Solver:
    """Minimise perte + pénalité, pour une suite de pénalités voisines.

    La hessienne ne fait que guider les pas : elle est calculée en simple précision, sauf si `precise`
    est vrai ou si un point résiste. Le gradient, qui décide de l’arrêt, est toujours en double précision.
    """

    def __init__(self, loss: Loss, start: Point, precise: bool = False) -> None:
        self.loss = loss
        self._design: np.ndarray = loss.design if precise else loss.design.astype(np.float32)
        self.model = Model(self._design, start.errors, np.zeros(len(start.theta), bool))
        self._contraction = 1.0  # Le dernier pas a multiplié le résidu par ce facteur,
        self._gain = 0.0  # et déplacé θ de tant par unité de résidu.

    def refresh(self, point: Point, penalty: Penalty) -> None:
        """Recalcule la hessienne, sur les poids non nuls et ceux qui sont près d’entrer."""
        near = np.logical_or(point.theta, np.abs(point.gradient) >= 0.7 * penalty.l1)
        self.model = Model(self._design, point.errors, near)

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
            if count == _ROUGH_STEPS:
                self._design = self.loss.design
            if self._is_stale(point.theta, slope, residual / tolerance):
                self.refresh(point, penalty)
            trial = self.loss.at(self.model.step(penalty, point.theta, slope))
            self._gain = largest(trial.theta - point.theta) / residual
            slope = penalty.slope(trial.theta, trial.gradient)
            reached = largest(slope)
            if reached > record / 2:
                trial, lowered = self._backtrack(penalty, point, trial)
                slope = penalty.slope(trial.theta, trial.gradient)
                reached, idle = largest(slope), 0 if lowered else idle + 1
            point, residual, self._contraction = trial, reached, reached / residual
            if residual < record:
                best, record = point, residual
        return best, record

    def _is_stale(self, theta: Array, slope: Array, excess: float) -> bool:
        """Dit si la hessienne ignore un poids qui doit bouger, ou ne conclurait pas en quelques pas."""
        size = len(self.model.features)
        patience = max(1, size ** (1 / 3) / 2)  # Plus elle est grande, plus elle coûte à refaire.
        if self._contraction > min(0.3, excess ** (-1 / patience)):
            return True
        return size < len(theta) and bool(np.count_nonzero(np.logical_or(theta, slope) > self.model.covered))

    def _backtrack(self, penalty: Penalty, point: Point, trial: Point) -> tuple[Point, bool]:
        """Raccourcit un pas qui fait monter l’objectif ; dit aussi si celui-ci a nettement baissé."""
        before = self.loss.value(point.theta) + penalty.value(point.theta)
        theta = trial.theta
        for _ in range(100):
            after = self.loss.value(theta) + penalty.value(theta)
            if after <= before * (1 + _ROUNDING):
                lowered = after < before * (1 - _ROUNDING)
                return trial if theta is trial.theta else self.loss.at(theta), lowered
            theta = (point.theta + theta) / 2
        return point, False
