"""Le chemin de régularisation sur une grille de C, chaque point étant prédit par les précédents."""

from collections.abc import Callable

import numpy as np

from m11.arrays import Array
from m11.core.logistic.certificate import TOLERANCE, certify
from m11.core.logistic.model import Model
from m11.core.logistic.penalty import Penalty
from m11.core.logistic.problem import Problem
from m11.core.logistic.solver import Solver

_MEMORY = 4


def default_grid(problem: Problem) -> Array:
    """Renvoie 41 valeurs de C sur quatre décades, à partir de l’entrée du premier poids.

    Sous L2, tous les poids sont là d’emblée : la grille part d’un C où ils sont encore petits, et
    couvre six décades. Si aucun poids n’entre jamais, elle part de λ = 1.
    """
    strength = problem.steepest / (problem.l1_ratio or 0.02) or 1.0
    decades = 4 - np.log10(problem.l1_ratio or 0.01)
    return problem.convert(strength) * np.logspace(0, decades, 41)


def trace(problem: Problem, Cs: Array, tick: Callable[[], object] = lambda: None) -> tuple[Array, Array]:
    """Renvoie θ et son résidu KKT pour chaque C, dans l’ordre donné ; appelle `tick` à chaque point."""
    grid, order = np.unique(Cs, return_inverse=True)
    weights = _extrapolation_weights(grid)
    point, solver = problem.null, Solver(problem.loss, problem.null)
    tolerance = 0.99 * TOLERANCE  # De quoi résister aux arrondis de qui recalcule le résidu.
    if not problem.standardize:
        tolerance /= max(1, (np.abs(problem.means) + problem.scales).max())

    states = np.zeros((2, _MEMORY + len(grid), len(point.theta)))  # Les θ, puis leurs gradients.
    residuals = np.empty(len(grid))
    for k, C in enumerate(grid.tolist()):
        penalty = problem.penalty.times(problem.convert(C))
        if solver.model.features.size:
            theta, gradient = weights[k] @ states[:, k : k + _MEMORY]
            point = problem.loss.at(_predict(solver.model, penalty, point.theta, theta, gradient))
        point, residual = solver.solve(penalty, point, tolerance)
        residuals[k] = certify(C, residual)
        states[0, k + _MEMORY], states[1, k + _MEMORY] = point.theta, point.gradient
        tick()
    thetas = states[0, _MEMORY + order][:, problem.leaders] * problem.shares + 0.0  # Jamais de −0.
    return thetas, residuals[order]


def _predict(model: Model, penalty: Penalty, last: Array, theta: Array, gradient: Array) -> Array:
    """Corrige un θ extrapolé par un pas de Newton gratuit, sur son gradient extrapolé lui aussi.

    Ce pas fait entrer et sortir les poids, ce qu’aucune extrapolation ne sait prévoir.
    """
    strayed = theta * (theta * last <= 0.0)
    if np.count_nonzero(strayed):
        theta, gradient = theta - strayed, gradient - model.times(strayed)
    return model.step(penalty, theta * model.covered, penalty.slope(theta, gradient) * model.covered)


def _extrapolation_weights(grid: Array) -> Array:
    """Renvoie, pour chaque C, les poids de Lagrange qui prolongent en λ les points précédents.

    Au début de la grille, et là où elle est trop irrégulière, le dernier point sert tel quel.
    """
    strengths = np.concatenate([np.full(_MEMORY, np.nan), 1 / grid])
    nodes = strengths[np.arange(len(grid))[:, None] + np.arange(_MEMORY)]
    with np.errstate(all="ignore"):
        ratios = (strengths[_MEMORY:, None] - nodes)[:, None, :] / (nodes[:, :, None] - nodes[:, None, :])
        weights = ratios.prod(axis=2, where=~np.eye(_MEMORY, dtype=bool))
    return np.where(np.abs(weights).sum(axis=1, keepdims=True) < 50, weights, np.eye(_MEMORY)[-1])
