"""Les valeurs exactes de C où un poids entre dans le modèle ou en sort.

Entre deux événements, le chemin est lisse. Sa tangente annonce le prochain, et l’on va voir juste
derrière : c’est la méthode de Newton, appliquée à λ. Un poids qui plonge vers zéro attire ainsi les
pas sur lui, même s’il revient aussitôt. Aucune grille n’intervient.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from m11.arrays import Array
from m11.core.logistic.loss import Point
from m11.core.logistic.path import TOLERANCE, ConvergenceError
from m11.core.logistic.problem import Problem
from m11.core.logistic.solver import Solver
from m11.french import number

_GAP = 1e-6  # Deux points plus proches que cela, en valeur relative, encadrent un événement.
_LONGEST_STEP = 1.25


class Event(NamedTuple):
    """La colonne `column` entre dans le modèle, ou en sort, en C."""

    column: int
    C: float
    enters: bool


class _Knot(NamedTuple):
    """Une solution, sa tangente dθ/dλ, et les λ où cette tangente place les événements voisins."""

    strength: float
    point: Point
    signs: Array
    tangent: Array
    below: float
    above: float


def find_events(problem: Problem, last_C: float) -> Iterator[Event]:
    """Énumère les événements par C croissant, jusqu’à `last_C`. Sous L2 pure, il n’y en a pas."""
    if problem.l1_ratio == 0 or problem.steepest() == 0:
        return
    solver, end = Solver(problem.loss), problem.dual(last_C)
    here = _knot(problem, solver, problem.steepest() / problem.l1_ratio * (1 + _GAP), problem.null)
    beyond = None
    while here.strength > end:
        strength = max(here.below * (1 - _GAP), here.strength / _LONGEST_STEP, end)
        if beyond and strength <= beyond.strength < here.strength:
            strength = beyond.above * (1 + _GAP)
            if not beyond.strength < strength < here.strength * (1 - _GAP):
                strength = (beyond.strength + here.strength) / 2
        start = here.point.theta + (strength - here.strength) * here.tangent
        start[1:] *= start[1:] * here.signs > 0
        probe = _knot(problem, solver, strength, problem.loss.at(start))
        changed = np.flatnonzero(probe.signs != here.signs)
        if changed.size and probe.strength < here.strength * (1 - 4 * _GAP):
            beyond = probe
            continue
        C = problem.dual(max(here.below, probe.strength))
        for column in changed.tolist():
            if here.signs[column]:
                yield Event(column, C, enters=False)
            if probe.signs[column]:
                yield Event(column, C, enters=True)
        here, beyond = probe, None if changed.size else beyond


def _knot(problem: Problem, solver: Solver, strength: float, start: Point) -> _Knot:
    unit, penalty = problem.penalty, problem.penalty.times(strength)
    point, residual = solver.solve(penalty, start, min(TOLERANCE, 1e-3 * _GAP * penalty.l1[1:].min()))
    if not residual <= TOLERANCE:
        raise ConvergenceError(
            f"À C = {number(problem.dual(strength))}, le résidu KKT reste à {residual:.1e}."
        )
    solver.refresh(point, penalty)
    model, kept = solver.model, solver.model.features
    theta, gradient, l1 = point.theta[kept], point.gradient[kept], unit.l1[kept]
    active = theta != 0
    velocity = model.solve(active, penalty.l2[kept], -l1 * np.sign(theta) - unit.l2[kept] * theta)

    # Ce qui sépare chaque poids de son événement : |θ| s’il est actif, λ·l1 − |gradient| sinon.
    slack = np.where(active, np.abs(theta), strength * l1 - np.abs(gradient))[1:]
    rate = np.where(active, np.sign(theta) * velocity, l1 - np.sign(gradient) * (model.hessian @ velocity))[
        1:
    ]
    moving = np.abs(rate) > 1e-7 * l1[1:]  # La copie d’une colonne active longe son seuil sans le franchir.
    roots = strength - slack[moving].clip(0) / rate[moving]
    falling = rate[moving] > 0
    tangent = np.zeros_like(point.theta)
    tangent[kept] = velocity
    below, above = roots[falling].max(initial=0), roots[~falling].min(initial=np.inf)
    return _Knot(strength, point, np.sign(point.theta[1:]), tangent, float(below), float(above))
