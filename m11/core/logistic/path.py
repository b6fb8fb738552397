"""Le chemin de régularisation sur une grille de C, chaque point partant des précédents."""

from collections.abc import Callable, Iterator
from math import log, prod

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Point
from m11.core.logistic.problem import Problem
from m11.core.logistic.solver import Solver
from m11.french import number

TOLERANCE = 1e-8
_MEMORY = 4


class ConvergenceError(RuntimeError):
    """Un point du chemin n’a pas pu être certifié ; le message dit lequel, pourquoi, et que faire."""


def default_grid(problem: Problem) -> Array:
    """Renvoie 41 valeurs de C sur quatre décades, à partir de l’entrée du premier poids.

    Sous L2, tous les poids sont là d’emblée : la grille part d’un C où ils sont encore petits.
    """
    return problem.dual(problem.steepest() / max(problem.l1_ratio, 0.01)) * np.logspace(0, 4, 41)


def trace(problem: Problem, Cs: Array, tick: Callable[[], object] = lambda: None) -> tuple[Array, Array]:
    """Renvoie θ et son résidu KKT pour chaque C, dans l’ordre donné ; appelle `tick` à chaque point."""
    grid, order = np.unique(Cs, return_inverse=True)
    thetas, residuals = np.empty((len(grid), len(problem.null.theta))), np.empty(len(grid))
    for k, (point, residual) in enumerate(_follow(problem, grid)):
        if not residual <= TOLERANCE:
            raise ConvergenceError(f"À C = {number(grid[k])}, le résidu KKT reste à {residual:.1e}.")
        thetas[k], residuals[k] = point.theta, residual
        tick()
    return thetas[order], residuals[order]


def _follow(problem: Problem, grid: Array) -> Iterator[tuple[Point, float]]:
    solver, point = Solver(problem.loss), problem.null
    past: list[tuple[float, Array]] = []
    tolerance = 0.9 * TOLERANCE
    if not problem.standardize:
        tolerance /= max(1, (np.abs(problem.means) + problem.scales).max())
    for C in grid.tolist():
        penalty = problem.penalty.times(problem.dual(C))
        if len(past) > 1:
            theta, gradient = _extrapolate(past[-_MEMORY:], log(C))
            point = problem.loss.at(solver.model.minimize(penalty, theta, gradient, point.theta))
        point, residual = solver.solve(penalty, point, tolerance)
        if point.theta[1:].any():
            past.append((log(C), np.array([point.theta, point.gradient])))
        yield point, residual


def _extrapolate(past: list[tuple[float, Array]], x: float) -> Array:
    weights = [prod((x - b) / (a - b) for b, _ in past if b != a) for a, _ in past]
    return np.einsum("k,kij->ij", weights, [state for _, state in past])
