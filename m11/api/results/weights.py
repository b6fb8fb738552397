"""Les poids d’un chemin, classés et mis en mots."""

from collections.abc import Sequence

import numpy as np

from m11.api.display import Rows
from m11.arrays import Array
from m11.french import number

_MOST_UNSELECTED = 30  # L₂ ne trie rien : toute la liste ne dirait rien de plus.


def ranked(*models: Array) -> list[int]:
    """Range les colonnes qu’un modèle au moins garde : par poids décroissant du premier, puis du suivant."""
    sizes = np.abs(models)
    order = np.lexsort(-sizes[::-1])
    return order[sizes[:, order].any(axis=0)].tolist()


def listing(models: dict[str, Array], names: Sequence[str], complete: bool) -> Rows:
    """Dresse le tableau des features gardées, avec une colonne de poids par modèle ; vide, sans feature."""
    kept = ranked(*models.values())
    shown = kept if complete else kept[:_MOST_UNSELECTED]
    rows = [[*(_signed(w[j]) for w in models.values()), names[j]] for j in shown]
    if len(shown) < len(kept):
        rows.append([""] * len(models) + [f"et {number(len(kept) - len(shown))} autre(s) : selected()"])
    return [[*models, "Feature"], *rows] if rows else []


def _signed(weight: float) -> str:
    """Écrit un poids sans jamais l’arrondir à zéro."""
    if not weight:
        return "0"
    digits = number(weight, ".3f" if 0.001 <= abs(weight) < 1000 else ".1e")
    return f"+{digits}" if weight > 0 else digits
