"""La clé d’un exercice : sa réponse, ses erreurs classiques, et ce qu’il faut dire d’une valeur fausse."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from m11.arrays import Array
from m11.exercises.reading import WORDING


@dataclass
class Key:
    """Une table `[exercises.N]` d’un fichier de clés ; une erreur a `values`, `hint` et `tolerance`."""

    fields: list[str]
    answer: list[float]
    tolerance: float
    hint: str
    mistakes: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.mistakes = {name: {"tolerance": self.tolerance, **one} for name, one in self.mistakes.items()}

    def diagnose(self, values: Array) -> str | None:
        """Renvoie un indice, ou `None` si ces valeurs sont justes."""
        off, replies = _off(values, self.answer, self.tolerance), WORDING["replies"]
        if not off.any():
            return None
        names = ", ".join(f"« {name} »" for name, wrong in zip(self.fields, off, strict=True) if wrong)
        where = replies["fields"].format(names) + " " if len(self.fields) > 1 else ""
        for mistake in self.mistakes.values():
            if not _off(values, mistake["values"], mistake["tolerance"]).any():
                return where + mistake["hint"]
        if all(map(_is_rounding, values[off], np.array(self.answer)[off])):
            return where + replies["few_digits"]
        return where + self.hint


def _off(values: Array, reference: list[float], tolerance: float) -> np.ndarray:
    return abs(values - reference) > tolerance * (1 + 1e-9)


def _is_rounding(value: float, exact: float) -> bool:
    """Dit si `value` est `exact` arrondi à une décimale au moins."""
    scales = 10.0 ** np.arange(1, 8)
    ends_there = abs(value * scales - np.round(value * scales)) < 1e-6
    return value != round(value) and bool((ends_there & (abs(value - exact) * scales < 0.501)).any())
