"""Une colonne de texte, rangée de façon à ne guère peser plus que dans le fichier."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, islice

import numpy as np

from m11.api.reading import cells
from m11.api.reading.doubts import Doubt, Remedy, TableError, ignoring, place, skipping
from m11.api.wording import quote

FEW_ROWS = 10  # En dessous, ce qui trahit un identifiant ou un total peut être un hasard.
_PIECE = re.compile(r"(?s).{0,20000}[^\n]*\n")
_ONES = str.maketrans("23456789", "1" * 8)


@dataclass(frozen=True, eq=False)
class Column:
    """Les cellules d’une colonne, une par ligne de `text`. Sans en-tête, elle porte sa lettre."""

    name: str
    text: str
    rows: np.ndarray
    headed: bool

    @cached_property
    def shapes(self) -> Counter[str]:
        """Le nombre de cellules de chaque forme : il n’y a souvent que quelques formes à examiner."""
        return Counter(each(shaped(self.text)))

    @cached_property
    def numbers(self) -> dict[str, str]:
        """Les formes qui sont des nombres, et leurs séparateurs décimaux possibles."""
        return {shape: marks for shape in self.shapes if (marks := cells.decimal_marks(shape))}

    @cached_property
    def gaps(self) -> set[str]:
        """Les formes qui disent qu’une valeur manque."""
        placeholders = cells.PLACEHOLDERS if self.numbers else set()
        return {s for s in self.shapes if cells.VOID.fullmatch(s) or s.lower() in placeholders}

    @property
    def empty(self) -> bool:
        return len(self.text) == len(self.rows)

    def count(self, shapes: Collection[str]) -> int:
        """Compte les cellules qui ont l’une de ces formes."""
        return sum(self.shapes[shape] for shape in shapes)

    def where(self, shapes: Collection[str]) -> np.ndarray:
        """Marque les cellules qui ont l’une de ces formes."""
        return np.fromiter(map(shapes.__contains__, each(shaped(self.text))), bool, len(self.rows))

    def only(self, kept: np.ndarray, rows: np.ndarray) -> "Column":
        """Ne garde que les cellules marquées, dont `rows` donne les lignes."""
        remaining = compress(each(self.text), kept.tobytes())
        batches = iter(lambda: list(islice(remaining, 4096)), [])
        return replace(self, text="".join("\n".join(batch) + "\n" for batch in batches), rows=rows)

    def refusal(
        self, faulty: np.ndarray, found: str, before: Sequence[Remedy], after: Sequence[Remedy] = ()
    ) -> TableError:
        """Cite dans `found` la première cellule marquée. Écarter la colonne est toujours proposé."""
        rows, cell = array("i", self.rows[faulty].tobytes()), next(compress(each(self.text), faulty))
        shown = quote(cell) if cell else "cellule vide"
        cited = f"({shown} {place(rows[:1] if faulty.all() else rows)})"
        text = f"La colonne {quote(self.name)} {found.replace('{}', cited, 1)}"
        return TableError(text, [Doubt(text, self.name, rows, [*before, ignoring(self.name), *after])])

    def odd_cells(self, faulty: np.ndarray, found: str, *others: Remedy) -> TableError:
        """Comme `refusal`, en proposant d’écarter les lignes si elles sont rares, sinon la colonne."""
        by_row = skipping(self.rows[faulty]) if 2 * faulty.sum() <= len(faulty) else []
        return self.refusal(faulty, found, by_row, others)


def each(text: str) -> Iterator[str]:
    """Énumère les cellules par paquets : toutes ensemble, elles pèseraient jusqu’à vingt fois leur texte."""
    return chain.from_iterable(piece[0][:-1].split("\n") for piece in _PIECE.finditer(text))


def shaped(text: str) -> str:
    """Donne la forme de chaque cellule : tout chiffre y devient 1, sauf un zéro de tête."""
    return "".join(re.sub(r"0(?<=\d0)", "1", piece[0].translate(_ONES)) for piece in _PIECE.finditer(text))
