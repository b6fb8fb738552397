"""Le chemin de régularisation sur une grille de C.

Chaque point est prédit par les précédents, puis corrigé par `Solver` : M. Y. Park et T. Hastie,
« L1-regularization path algorithm for generalized linear models », 2007. Quand les colonnes sont
nombreuses, on écarte d’abord celles qui sont loin d’entrer, puis on vérifie qu’on a eu raison :
R. Tibshirani et al., « Strong rules for discarding predictors in lasso-type problems », 2012.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from m11.arrays import Array
from m11.core.logistic.certificate import TOLERANCE, certify
from m11.core.logistic.curvature import Curvature
from m11.core.logistic.loss import Loss, Point
from m11.core.logistic.penalty import Penalty
from m11.core.logistic.problem import Problem
from m11.core.logistic.solver import Solver, newton_step

POINTS, DECADES = 41, 4  # La grille par défaut.
_SMALLEST_L1_RATIO = 0.01
_MARGIN = 0.99  # Viser un peu sous la tolérance résiste aux arrondis de qui recalcule le résidu.

# Ces réglages ne changent que la durée du calcul.
_MEMORY = 4  # Le nombre de points par où passe le polynôme qui prédit le suivant.
_LARGEST_AMPLIFICATION = 50  # Ce polynôme ne doit pas grossir davantage les erreurs de ses points.
_WIDE = 400  # Au-delà de ce nombre de colonnes, on les trie.
_APPROACH = 4  # Le nombre d’étapes par décade, pour rejoindre une grille qui commence loin.
_MANY_ROWS = 150  # Avec moins de lignes, ou moins de colonnes que de lignes, elles ne gagnent rien.
_BATCH = 9  # Le nombre de points calculés sur une même liste de colonnes.
_RESERVES = 300  # Cette liste compte les poids non nuls, et tant de colonnes en plus,
_RESERVES_PER_WEIGHT = 3  # et encore tant par poids non nul.


class _Stage(NamedTuple):
    """Un λ, et les coefficients qui combinent les derniers points pour prédire sa solution."""

    strength: float
    extrapolation: Array


def default_grid(problem: Problem) -> Array:
    """Renvoie 41 valeurs de C sur quatre décades, à partir de l’entrée du premier poids.

    Moins il y a de L₁, plus cette entrée est précoce : la grille s’allonge d’autant, jusqu’à six décades.
    Tout près de L₂, elle part d’un C où les poids sont encore petits ; si aucun n’entre jamais, de λ = 1.
    """
    l1_ratio = max(problem.l1_ratio, _SMALLEST_L1_RATIO)
    strength = problem.steepest / l1_ratio if problem.steepest else 1.0
    return problem.convert(strength) * np.logspace(0, DECADES - np.log10(l1_ratio), POINTS)


def trace(problem: Problem, Cs: Array, tick: Callable[[], object] = lambda: None) -> tuple[Array, Array]:
    """Renvoie θ et son résidu KKT pour chaque C, dans l’ordre donné ; appelle `tick` à chaque point."""
    grid, order = np.unique(Cs, return_inverse=True)
    approach = _approach(problem, grid[0])
    route = np.concatenate([approach, grid])
    stages = list(map(_Stage, map(problem.convert, route.tolist()), _lagrange_coefficients(1 / route)))
    tolerance = _MARGIN * TOLERANCE / problem.magnification
    follow = _follow_screened if problem.l1_ratio > 0 and len(problem.shares) > _WIDE else _follow
    solutions = follow(problem.loss, problem.penalty, [problem.null] * _MEMORY, stages, tolerance)
    thetas, residuals = np.empty((len(grid), len(problem.shares))), np.empty(len(grid))
    for k, (point, residual) in enumerate(islice(solutions, len(approach), None)):
        thetas[k], residuals[k] = problem.share_out(point.theta), certify(grid[k], residual)
        tick()
    return thetas[order], residuals[order]


def _approach(problem: Problem, C: float) -> Array:
    """Renvoie des étapes vers C. D’un seul bond, L₁ ferait entrer trop de poids, qui sortiraient un à un."""
    if problem.l1_ratio < 1 or not _MANY_ROWS < problem.loss.rows < len(problem.shares):
        return np.empty(0)
    entry = default_grid(problem)[0]
    count = int(_APPROACH * np.clip(np.log10(C / entry), 0, DECADES))
    return entry * 10 ** (np.arange(1, count) / _APPROACH)


def _follow(
    loss: Loss, unit: Penalty, recent: list[Point], stages: Sequence[_Stage], tolerance: float
) -> Iterator[tuple[Point, float]]:
    """Énumère les solutions et leurs résidus, à la suite des points `recent`."""
    point, solver = recent[-1], Solver(loss)
    history = np.empty((2, _MEMORY + len(stages), len(point.theta)))
    for k, known in enumerate(recent):
        history[0, k], history[1, k] = known.theta, known.gradient
    for k, (strength, extrapolation) in enumerate(stages):
        penalty = unit.times(strength)
        if np.count_nonzero(point.theta[1:]):
            theta, gradient = extrapolation @ history[:, k : k + _MEMORY]
            curvature = solver.curvature or solver.refresh(point, penalty)
            guess = loss.at(_predict(curvature, penalty, point.theta, theta, gradient))
            # Sur des colonnes presque liées, la prédiction peut s’égarer.
            point = min(guess, point, key=penalty.residual)
        point, residual = solver.solve(penalty, point, tolerance)
        history[0, k + _MEMORY], history[1, k + _MEMORY] = point.theta, point.gradient
        yield point, residual


def _follow_screened(
    loss: Loss, unit: Penalty, recent: list[Point], stages: Sequence[_Stage], tolerance: float
) -> Iterator[tuple[Point, float]]:
    """Comme `_follow`, mais sur peu de colonnes à la fois ; chaque point est ensuite jugé sur toutes."""
    kept = _shortlist(unit, recent[-1])
    while stages:
        narrow = Loss(loss.design[kept]), Penalty(unit.l1[kept], unit.l2[kept])
        seen = [Point(theta[kept], gradient[kept], errors) for theta, gradient, errors in recent]
        drafts = list(_follow(*narrow, seen, stages[:_BATCH], tolerance))
        gradients = np.array([draft.errors / loss.rows for draft, _ in drafts]) @ loss.design.T
        for (draft, residual), gradient in zip(drafts, gradients, strict=True):
            point = Point(np.zeros(len(gradient)), gradient, draft.errors)
            point.theta[kept] = draft.theta
            # Le résidu d’une colonne écartée : ce dont sa pente dépasse son seuil.
            excesses = np.abs(gradient) - stages[0].strength * unit.l1
            excesses[kept] = 0
            excess = float(excesses.max())
            if excess > tolerance:  # Certaines réclament d’entrer : on reprend ici, avec elles.
                kept = np.unique(np.r_[kept, np.flatnonzero(excesses > 0), _shortlist(unit, point)])
                break
            recent, stages = [*recent[1:], point], stages[1:]
            yield point, max(residual, excess)
        else:
            kept = _shortlist(unit, recent[-1])


def _shortlist(unit: Penalty, point: Point) -> np.ndarray:
    """Renvoie les colonnes des poids non nuls, et celles qui sont le plus près d’entrer."""
    reserves = _RESERVES + _RESERVES_PER_WEIGHT * int(np.count_nonzero(point.theta))
    return unit.candidates(point, reserves).nonzero()[0]


def _predict(curvature: Curvature, penalty: Penalty, last: Array, theta: Array, gradient: Array) -> Array:
    """Corrige un θ extrapolé par un pas de Newton gratuit, sur son gradient extrapolé lui aussi.

    Ce pas fait entrer et sortir les poids, ce qu’aucune extrapolation ne sait prévoir. Un poids qu’elle
    a fait changer de signe repart de zéro.
    """
    strayed = (np.sign(theta) != np.sign(last)).nonzero()[0]
    if strayed.size:
        excess = np.zeros(len(theta))
        excess[strayed], theta[strayed] = theta[strayed], 0
        gradient[curvature.features] -= curvature.times(excess[curvature.features])
    return newton_step(curvature, penalty, theta, penalty.slope(theta, gradient))


def _lagrange_coefficients(abscissas: Array) -> Array:
    """Renvoie, pour chaque abscisse, ce qui prolonge jusqu’à elle le polynôme des points précédents.

    Au début de la grille, et là où elle est trop irrégulière, le dernier point sert tel quel.
    """
    padded = np.concatenate([np.full(_MEMORY, np.nan), abscissas])
    nodes = padded[np.arange(len(abscissas))[:, None] + np.arange(_MEMORY)]
    with np.errstate(all="ignore"):
        ratios = (abscissas[:, None] - nodes)[:, None, :] / (nodes[:, :, None] - nodes[:, None, :])
        coefficients = ratios.prod(axis=2, where=~np.eye(_MEMORY, dtype=bool))
    stable = np.abs(coefficients).sum(axis=1, keepdims=True) < _LARGEST_AMPLIFICATION
    return np.where(stable, coefficients, np.eye(_MEMORY)[-1])
