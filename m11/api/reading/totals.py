"""Une ligne qui résume les autres, en haut ou en bas du tableau, n’est pas un exemple."""

from collections.abc import Sequence
from math import prod

import numpy as np

from m11.api.reading.column import FEW_ROWS
from m11.api.reading.doubts import Doubt, skipping
from m11.arrays import Array

_PLACES = {0: slice(1, None), 1: slice(2, None), -1: slice(-1), -2: slice(-2), -3: slice(-3)}
_MOST_COLUMNS = 50
_UNLIKELY = 1e-3


def summary_rows(columns: Sequence[Array], rows: np.ndarray, in_file: int) -> list[Doubt]:
    """Cherche une ligne qui soit le total ou la moyenne des autres, dans une colonne de nombres sur deux."""
    columns, doubts = columns[:_MOST_COLUMNS], []
    slack = 0.01 + 2 * (in_file / len(rows) - 1)  # Le total compte aussi les lignes écartées.
    for k, others in _PLACES.items():
        if len(rows[others]) >= FEW_ROWS:
            chances = [_chance(values[k], values[others], slack) for values in columns]
            if 2 * sum(chance < 1 for chance in chances) >= len(columns) and prod(chances) < _UNLIKELY:
                text = f"La ligne {rows[k]} est le total ou la moyenne des autres. Retire-la."
                doubts.append(Doubt(text, None, [int(rows[k])], skipping([rows[k]])))
    return doubts


def _chance(value: float, others: Array, slack: float) -> float:
    """Estime la chance qu’une valeur ordinaire ressemble autant au total des autres, ou à leur moyenne."""
    total = others.sum()
    if total and 0.99 <= value / total <= 1 + slack and np.count_nonzero(others) >= FEW_ROWS:
        return 0 if abs(value) > 3 * others.std() else 1
    for decimals in range(10):
        unit = 10.0**-decimals
        if abs(value - total / len(others)) <= unit / 2 and abs(value - round(value, decimals)) < 1e-12:
            common = np.mean(others == value) > 0.1
            return 1 if common else unit / max(others.std(), unit)
    return 0 if np.isclose(value, total / len(others), rtol=1e-8, atol=0) and others.std() else 1
