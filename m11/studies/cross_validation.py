"""Le choix de C par validation croisée : le minimum, et la règle de l’erreur type."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from m11.arrays import Array
from m11.core.logistic.certificate import ConvergenceError
from m11.core.logistic.loss import blocks, log_loss
from m11.core.logistic.path import trace
from m11.core.logistic.problem import Problem

Split = tuple[np.ndarray, np.ndarray]  # Les lignes d’entraînement, puis celles de validation.

NEGLIGIBLE = 1e-4  # Une log-loss qui baisse moins que cela par décade de C ne baisse plus.
_NOTICEABLE = 0.02  # Un écart de log-loss plus petit ne change aucune conclusion.
_EXTRA_POINTS, _MOST_POINTS = 10, 200


class Curve(NamedTuple):
    """La courbe de validation, et la place des deux choix dans la grille."""

    mean_losses: Array
    standard_errors: Array
    index_min: int
    index_1se: int


def held_out_losses(
    X: Array,
    positive: np.ndarray,
    whole: Problem,
    tick: Callable[[], object],
    splits: Sequence[Split],
    Cs: Array,
) -> Array:
    """Renvoie la log-loss de chaque pli (en lignes) pour chaque C, apprise sans ce pli, comme `whole`."""
    losses = np.zeros((len(splits), len(Cs)))
    for fold, (train, test) in enumerate(splits):
        problem = Problem(X.take(train, axis=0), positive[train], whole.l1_ratio, whole.standardize)
        thetas, _ = trace(problem, Cs, tick)
        for rows in (test[block] for block in blocks(len(test))):
            margins = np.where(positive[rows], 1.0, -1.0) * problem.scores(thetas, X[rows])
            losses[fold] += len(rows) / len(test) * log_loss(margins)
        del problem  # Sa copie de X laisse la place à celle du pli suivant.
    return losses


def extend(Cs: Array, evaluate: Callable[[Array], Array], reach: float) -> tuple[Array, Array]:
    """Renvoie la grille prolongée (jusqu’à `reach`, puis tant que la perte baisse), et ses pertes."""
    losses, ratio, longest = evaluate(Cs), Cs[1] / Cs[0], len(Cs) + _MOST_POINTS
    # Chaque rallonge refait le chemin depuis zéro : la première va donc d’un trait jusqu’à `reach`.
    missing = np.log(max(reach / Cs[-1], 1)) / np.log(ratio)
    count = int(np.clip(_EXTRA_POINTS * np.ceil(missing / _EXTRA_POINTS), _EXTRA_POINTS, _MOST_POINTS))
    while len(Cs) < longest and (Cs[-1] < reach or still_falling(Cs, losses.mean(axis=0))):
        further = Cs[-1] * ratio ** np.arange(1, count + 1)
        try:
            losses = np.hstack([losses, evaluate(further)])
            Cs = np.concatenate([Cs, further])
        except ConvergenceError:
            if count == _EXTRA_POINTS:  # Les points déjà certifiés restent bons, et leur bord sera signalé.
                break
        count = _EXTRA_POINTS
    return Cs, losses


def still_falling(Cs: Array, means: Array) -> bool:
    """Dit si la perte est la plus basse au plus grand C, et y baisse encore."""
    grid, places = np.unique(Cs, return_index=True)
    if len(grid) < 2 or means[places[-1]] > means.min():
        return False
    return bool(means[places[-2]] - means[places[-1]] > NEGLIGIBLE * np.log10(grid[-1] / grid[-2]))


def stratified_folds(positive: np.ndarray, folds: int, seed: int) -> list[Split]:
    """Tire les plis (entraînement, validation) de `StratifiedKFold(folds, shuffle=True, random_state=seed)`.

    Les lignes de chaque classe sont distribuées comme des cartes, en commençant par la classe de la
    première ligne, puis les mains sont mélangées.
    """
    rng, fold_of = np.random.RandomState(seed), np.empty(len(positive), int)
    dealt = 0
    for members in (positive == positive[0], positive != positive[0]):
        count = int(members.sum())
        fold_of[members] = rng.permutation(np.sort(np.arange(dealt, dealt + count) % folds))
        dealt += count
    return [(np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(folds)]


def choose(Cs: Array, losses: Array) -> Curve:
    """Trouve le meilleur C, puis le plus petit C dont la perte le suit à moins d’une erreur type."""
    means = losses.mean(axis=0)
    errors = losses.std(axis=0, ddof=1) / np.sqrt(len(losses))
    best = int(np.lexsort((Cs, means))[0])
    close = means <= means[best] + errors[best]
    return Curve(means, errors, best, int(np.where(close, Cs, np.inf).argmin()))


def without(splits: Sequence[Split], rows: Sequence[int], positive: np.ndarray) -> list[Split]:
    """Retire des lignes de chaque pli. Ne rend rien si un pli y perd une classe, ou sa dernière ligne."""
    left = [(train[~np.isin(train, rows)], test[~np.isin(test, rows)]) for train, test in splits]
    usable = all(len(test) and 0 < positive[train].sum() < len(train) for train, test in left)
    return left if usable else []


def differ(curve: Curve, other: Curve) -> bool:
    """Dit si deux courbes s’écartent nettement, là où la seconde fait ses choix."""
    chosen = [other.index_1se, other.index_min]
    gap = abs(curve.mean_losses[chosen] - other.mean_losses[chosen]).max()
    return bool(gap > max(other.standard_errors[other.index_min], _NOTICEABLE))
