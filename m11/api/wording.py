"""Ce que citent les messages d’erreur."""

from collections.abc import Callable, Sequence

import numpy as np


def quote(value: object) -> str:
    return f"« {value} »"


def some(values: Sequence[object] | np.ndarray, most: int = 5, write: Callable[[object], str] = quote) -> str:
    """Cite les premières valeurs d’une liste."""
    return ", ".join(map(write, values[:most])) + ("…" if len(values) > most else "")


def line(row: int | np.integer) -> str:
    return f"la ligne {row} (comptée depuis 0)"
