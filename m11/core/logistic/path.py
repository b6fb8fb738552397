"""Le chemin de régularisation sur une grille de C, chaque point étant prédit par les précédents."""

from collections.abc import Callable, Iterator

import numpy as np

from m11.arrays import Array
from m11.core.logistic.certificate import TOLERANCE, certify
from m11.core.logistic.loss import Point
from m11.core.logistic.model import Model
from m11.core.logistic.penalty import Penalty
from m11.core.logistic.problem import Problem
from m11.core.logistic.solver import Solver

_MEMORY = 4


def default_grid(problem: Problem) -> Array:
    """Renvoie 41 valeurs de C sur quatre décades, à partir de l’entrée du premier poids.

    Moins il y a de L₁, plus cette entrée est précoce : la grille s’allonge d’autant, jusqu’à six décades.
    Tout près de L₂, elle part d’un C où les poids sont encore petits ; si aucun n’entre jamais, de λ = 1.
    """
    l1_ratio = max(problem.l1_ratio, 0.01)
    strength, decades = problem.steepest / l1_ratio or 1.0, 4 - np.log10(l1_ratio)
    return problem.convert(strength) * np.logspace(0, decades, 41)


def trace(problem: Problem, Cs: Array, tick: Callable[[], object] = lambda: None) -> tuple[Array, Array]:
    """Renvoie θ et son résidu KKT pour chaque C, dans l’ordre donné ; appelle `tick` à chaque point."""
    grid, order = np.unique(Cs, return_inverse=True)
    thetas, residuals = np.empty((len(grid), len(problem.shares))), np.empty(len(grid))
    for k, (point, residual) in enumerate(follow(problem, grid)):
        thetas[k], residuals[k] = point.theta, residual
        tick()
    return thetas[order][:, problem.leaders] * problem.shares + 0.0, residuals[order]  # Jamais de −0.


def follow(problem: Problem, grid: Array) -> Iterator[tuple[Point, float]]:
    """Énumère les solutions certifiées le long d’une grille strictement croissante."""
    weights = _extrapolation_weights(grid)
    point, solver = problem.null, Solver(problem.loss, problem.null)
    tolerance = 0.99 * TOLERANCE  # De quoi résister aux arrondis de qui recalcule le résidu.
    if not problem.standardize:
        tolerance /= max(1, (np.abs(problem.means) + problem.scales).max())

    thetas, gradients = np.zeros((2, _MEMORY + len(grid), len(point.theta)))
    for k, C in enumerate(grid.tolist()):
        penalty = problem.penalty.times(problem.convert(C))
        if solver.model.features.size:
            recent = slice(k, k + _MEMORY)
            theta, gradient = weights[k].dot(thetas[recent]), weights[k].dot(gradients[recent])
            point = problem.loss.at(_predict(solver.model, penalty, point.theta, theta, gradient))
        point, residual = solver.solve(penalty, point, tolerance)
        thetas[k + _MEMORY], gradients[k + _MEMORY] = point.theta, point.gradient
        yield point, certify(C, residual)


def _predict(model: Model, penalty: Penalty, last: Array, theta: Array, gradient: Array) -> Array:
    """Corrige un θ extrapolé par un pas de Newton gratuit, sur son gradient extrapolé lui aussi.

    Ce pas fait entrer et sortir les poids, ce qu’aucune extrapolation ne sait prévoir.
    """
    if np.sign(theta).tobytes() != np.sign(last).tobytes():
        strayed = theta * (theta * last <= 0)
        theta, gradient = theta - strayed, gradient - model.times(strayed)
    slope = penalty.slope(theta, gradient)
    if len(model.features) < len(theta):
        theta, slope = theta * model.covered, slope * model.covered
    return model.step(penalty, theta, slope)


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
