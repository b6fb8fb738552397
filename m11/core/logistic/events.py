"""Les valeurs exactes de C où un poids entre dans le modèle ou en sort.

Entre deux événements, le chemin est lisse. Sa tangente annonce le prochain, et l’on va voir juste
derrière : c’est la méthode de Newton, appliquée à λ. Un poids qui plonge vers zéro attire ainsi les
pas sur lui, même s’il revient aussitôt. Aucune grille n’intervient.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from m11.arrays import Array
from m11.core.logistic.certificate import TOLERANCE, ConvergenceError, certify
from m11.core.logistic.curvature import Curvature
from m11.core.logistic.loss import Point
from m11.core.logistic.penalty import Penalty
from m11.core.logistic.problem import Problem
from m11.core.logistic.solver import Solver
from m11.french import number

_GAP = 1e-6  # En valeur relative, la distance à laquelle on se place d’un événement annoncé.
_LONGEST_STEP = 1.25  # Un pas ne divise jamais λ par davantage.
_VISITS_PER_COLUMN = 500  # Au-delà, la marche tourne en rond.
_PRECISION = 1e-10  # Le résidu visé, en part du plus petit seuil : bien moins que `_GAP`,
_FINEST = 1e-16  # mais pas moins que les arrondis d’un gradient.
_NOISE = 30  # Un gradient ne dépasse vraiment son seuil qu’au-delà de tant de résidus.
_GRAZING = 1e-5  # Un gradient qui s’approche de son seuil moins vite que cela ne fait que le longer.
_FRESH = 0.003  # La tangente garde sa courbure tant que λ n’a pas bougé de cette part.
_PROHIBITIVE = 10  # Un seuil infranchissable : sur des colonnes réduites, aucun gradient ne dépasse 1.


@dataclass(frozen=True)
class PathEvent:
    """L’entrée d’une feature dans le modèle, ou sa sortie, quand C augmente.

    Attributes:
        feature: Le nom de la colonne.
        C: La valeur exacte de C où son poids quitte zéro, ou y revient.
        enters: Vrai pour une entrée, faux pour une sortie.
        column: Le rang de la colonne, à partir de 0.
    """

    feature: str
    C: float
    enters: bool
    column: int


class _Knot(NamedTuple):
    """Une solution, sa tangente dθ/dλ, et les λ où cette tangente place les événements voisins.

    `waiting` marque les poids tenus à zéro dont la pente dépasse pourtant le seuil.
    """

    strength: float
    theta: Array
    signs: Array
    waiting: np.ndarray
    tangent: Array
    below: float
    above: float


def find_events(problem: Problem, last_C: float, names: Sequence[str]) -> Iterator[PathEvent]:
    """Énumère les événements par C croissant, jusqu’à `last_C`. Sous L₂ pure, il n’y en a pas."""
    if problem.l1_ratio == 0 or problem.steepest == 0:
        return
    walker, end = _Walker(problem), problem.convert(last_C)
    null = problem.null.theta
    here = walker.visit(problem.steepest / problem.l1_ratio * (1 + _GAP), null, np.zeros(len(null), bool))
    beyond = None  # Un point déjà visité, trop loin derrière l’événement cherché.
    while here.strength > end:
        strength = _next_strength(here, beyond, end)
        guess = here.theta + (strength - here.strength) * here.tangent
        probe = walker.visit(strength, guess, here.signs != 0)
        if not probe.waiting.any() and np.array_equal(probe.signs, here.signs):
            here = probe
        elif strength < here.strength * (1 - 4 * _GAP):
            beyond = probe
        else:
            while probe.waiting.any():
                probe = walker.visit(strength, probe.theta, probe.waiting | (probe.signs != 0))
            C = problem.convert(max(here.below, strength))
            before, after = here.signs[problem.leaders[1:]], probe.signs[problem.leaders[1:]]
            for column in np.flatnonzero(before != after).tolist():
                if before[column]:
                    yield PathEvent(names[column], C, enters=False, column=column)
                if after[column]:
                    yield PathEvent(names[column], C, enters=True, column=column)
            here, beyond = probe, None


def _next_strength(here: _Knot, beyond: _Knot | None, end: float) -> float:
    """Vise juste derrière l’événement annoncé ; si on l’a déjà dépassé, juste devant, ou à mi-chemin."""
    strength = max(here.below * (1 - _GAP), here.strength / _LONGEST_STEP, end)
    if not (beyond and strength <= beyond.strength < here.strength):
        return strength
    before = beyond.above * (1 + _GAP)
    if beyond.strength < before < here.strength * (1 - _GAP):
        return before
    if beyond.strength > here.strength * (1 - 2 * _GAP):
        return beyond.strength
    return (beyond.strength + here.strength) / 2


class _Walker:
    """Résout le problème en un λ quelconque, bien plus finement que sur une grille."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.solver = Solver(problem.loss, precise=True)
        self._refreshed_at = np.inf
        self._visits = count()

    def visit(self, strength: float, start: Array, allowed: np.ndarray) -> _Knot:
        """Résout en tenant à zéro les poids hors de `allowed` : un arrondi ne peut en faire entrer aucun."""
        problem, solver, C = self.problem, self.solver, self.problem.convert(strength)
        if next(self._visits) > _VISITS_PER_COLUMN * len(start):
            raise ConvergenceError(
                f"Vers C = {number(C)}, les entrées et les sorties se perdent dans les arrondis. "
                "Retire les colonnes redondantes, ou arrête la grille avant ce C."
            )
        l1, l2 = problem.penalty.times(strength)
        tolerance = np.clip(_PRECISION * l1[1:].min(), _FINEST, TOLERANCE)
        penalty = Penalty(np.where(~allowed & (l1 > 0), l1 + _PROHIBITIVE, l1), l2)
        point, residual = solver.solve(penalty, problem.loss.at(start), tolerance)
        certify(C, residual)
        curvature, moved = solver.curvature, abs(self._refreshed_at / strength - 1) > _FRESH
        if moved or not (curvature and solver.covers(point.theta, np.zeros_like(start))):
            curvature, self._refreshed_at = solver.refresh(point, penalty), strength
        return self._knot(strength, point, curvature, noise=_NOISE * max(tolerance, residual))

    def _knot(self, strength: float, point: Point, curvature: Curvature, noise: float) -> _Knot:
        (l1, l2), (theta, gradient, _) = self.problem.penalty, point
        signs, tangent = np.where(l1 > 0, np.sign(theta), 0), np.zeros_like(theta)
        # Dérivées par rapport à λ, les conditions KKT sont un système de Newton.
        free, pull, covered = (signs != 0) | (l1 == 0), l1 * signs + l2 * theta, curvature.features
        tangent[covered] = curvature.solve(free[covered], pull[covered])
        drift = self.problem.loss.hessian_times(point, tangent)

        # Ce qui sépare chaque poids de son événement : |θ| s’il est actif, λ·l1 − |gradient| sinon.
        slack = np.where(signs, np.abs(theta), strength * l1 - np.abs(gradient) + noise)
        rate = np.where(signs, signs * tangent, l1 - np.sign(gradient) * drift)
        # Une combinaison de colonnes actives peut longer son seuil sans jamais le franchir.
        moving = (l1 > 0) & (np.abs(rate) > np.where(signs, 0, _GRAZING * l1))
        roots, falling = strength - slack[moving] / rate[moving], rate[moving] > 0
        below = min(roots[falling].max(initial=0), strength)
        above = roots[roots > strength].min(initial=np.inf)
        return _Knot(strength, theta, signs, (l1 > 0) & (slack < 0), tangent, float(below), float(above))
