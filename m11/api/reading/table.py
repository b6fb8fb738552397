"""Un fichier une fois lu : ses tableaux, et le compte rendu de sa lecture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from m11.api.display import Rows, Summarised
from m11.api.reading.numbers import Roles
from m11.api.reading.values import Coding
from m11.api.wording import quote, some
from m11.arrays import Array
from m11.french import count, number


@dataclass(frozen=True, eq=False, repr=False)
class Table(Summarised):
    """Un fichier lu par `read_table`. Tu peux aussi écrire `X, y, names = m11.read_table(…)`.

    `print(table)` dit comment chaque colonne a été lue, et ce qui a été écarté.

    Attributes:
        X: Une ligne pour chaque exemple, une colonne par feature.
        y: La cible : des nombres, ou des étiquettes en minuscules. Avec `like`, `None` si elle manque.
        names: Le nom de chaque colonne de `X`.
        rows: Le numéro, dans le tableur, de chaque ligne de `X`.
        target: Le nom de la cible.
    """

    X: Array
    y: Any
    names: tuple[str, ...]
    rows: np.ndarray
    target: str
    _codings: dict[str, Coding]
    _roles: Roles
    _readings: dict[str, str]
    _skipped: dict[str, np.ndarray]

    def __getitem__(self, index: int | slice) -> Any:
        return (self.X, self.y, self.names)[index]

    def _summary(self) -> Sequence[str | Rows]:
        skipped = (
            f"{count(len(rows), 'ligne', 'écartée')} ({reason}) : {some(rows, 10, str)}"
            for reason, rows in self._skipped.items()
            if len(rows)
        )
        return (
            f"{count(len(self.X), 'ligne')}, {count(len(self.names), 'feature')}",
            [("Colonne", "Lecture"), *self._readings.items()],
            "\n".join(skipped),
        )


def described(coding: Coding, values: np.ndarray, is_target: bool) -> str:
    """Dit en quelques mots comment une colonne a été lue."""
    levels = coding.levels
    if not levels:
        kind = "pourcentages, lus" if coding.percent else "nombres"
        text = f"{kind} de {number(values.min(), '.10g')} à {number(values.max(), '.10g')}"
    elif is_target:
        text = some(levels, 6, str)
    elif len(levels) > 2:
        text = f"{len(levels)} catégories : {some(levels, 6, str)}"
    elif len(levels) == 2:
        text = f"1 pour {quote(levels[1])}, 0 pour {quote(levels[0])}"
    else:
        text = f"écartée : toujours {quote(levels[0])}"
    return f"cible : {text}" if is_target else text
