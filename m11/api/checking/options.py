"""Les réglages d’un chemin et d’une validation croisée."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from m11.api.checking.examples import Examples
from m11.api.checking.matrix import HUGE, check_result_size
from m11.api.wording import quote
from m11.arrays import Array
from m11.french import number


def read_grid(Cs: Any, columns: int) -> Array:
    """Lit une ou plusieurs valeurs de C, pour un X de `columns` colonnes."""
    try:
        grid = np.array(Cs, dtype=np.float64, ndmin=1)
    except (TypeError, ValueError):
        raise ValueError(f"Cs doit être une liste de nombres, pas {quote(Cs)}.") from None
    if grid.ndim != 1 or not grid.size:
        raise ValueError("Cs doit être une liste simple et non vide de nombres.")
    valid = (grid > 0) & (grid < np.inf)
    if not valid.all():
        raise ValueError(
            f"Chaque C doit être fini et strictement positif ; Cs contient {number(grid[~valid][0])}."
        )
    if not 1 / HUGE <= grid.min() <= grid.max() <= HUGE:
        raise ValueError("Chaque C doit rester entre 10⁻¹⁰⁰ et 10¹⁰⁰.")
    check_result_size(len(grid), columns, "colonnes", "Essaie moins de valeurs de C.")
    return grid


def read_l1_ratio(l1_ratio: Any) -> float:
    if not (isinstance(l1_ratio, Real) and 0 <= float(l1_ratio) <= 1):
        raise ValueError(f"l1_ratio doit être un nombre entre 0 (L₂) et 1 (L₁), pas {quote(l1_ratio)}.")
    return float(l1_ratio)


def check_folds(folds: Any, seed: Any, examples: Examples) -> None:
    """Vérifie que chaque pli recevra les deux classes."""
    if not (isinstance(folds, Integral) and int(folds) >= 2):
        raise ValueError(f"folds doit être un entier au moins égal à 2, pas {quote(folds)}.")
    if not (isinstance(seed, Integral) and 0 <= int(seed) < 2**32):
        raise ValueError(f"seed doit être un entier entre 0 et 2³² − 1, pas {quote(seed)}.")
    counts = np.bincount(examples.positive)
    if counts.min() < int(folds):
        raise ValueError(
            f"La classe {quote(examples.classes[counts.argmin()])} n’a que {counts.min()} ligne(s) "
            f"pour {folds} plis : il en faut une par pli. Réduis folds, ou ajoute des données."
        )
