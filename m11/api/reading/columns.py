"""D’une colonne de texte à ses nombres ou à ses catégories, ou une erreur qui dit où regarder."""

import json
import re
from collections.abc import Collection
from itertools import compress

import numpy as np

from m11.api.reading import cells
from m11.api.reading.sheet import Column, TableError
from m11.api.wording import quote

MAX_CATEGORIES = 50
FEW_ROWS = 10  # En dessous, ce qui trahit un identifiant ou un total peut être un hasard.
_ROWS_CITED = 8
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|identifiant|matricule|num[ée]ro|code.postal)(?:$|[\W_])|^n°|^(?:index|num)$)"
    r"|[a-z]I[dD]$"
)


class Reading:
    """Une colonne, et les lectures possibles de chacune de ses cellules.

    Attributes:
        decimals: Les séparateurs décimaux dont une cellule au moins donne la preuve.
    """

    def __init__(self, column: Column, is_target: bool = False) -> None:
        self.column, self._is_target = column, is_target
        self._shapes = cells.shapes(column.cells)
        self._marks = {shape: cells.decimal_marks(shape) for shape in set(self._shapes)}
        self._texts = self._shaped({shape for shape, marks in self._marks.items() if not marks})
        among_numbers = any(self._marks.values())
        self._missing = {cell for cell in self._texts if cells.is_missing(cell, among_numbers)}
        self.decimals = {marks for marks in self._marks.values() if len(marks) == 1}

    def missing_rows(self) -> list[int]:
        """Renvoie les lignes dont la cellule est vide ou en erreur."""
        return self._rows(self._missing)

    def values(self, decimal: str | None, usual: Collection[str], trusted: bool) -> np.ndarray:
        """Renvoie des nombres, ou des catégories en minuscules.

        Args:
            decimal: Le séparateur décimal, si la colonne ne dit pas le sien.
            usual: Les séparateurs décimaux du reste du fichier.
            trusted: Si vrai, tout ce qui n’est pas une colonne de nombres est pris pour des catégories.
        """
        if not (self.column.headed or trusted):
            hint = "Nomme la colonne, ou cherche une virgule prise pour un séparateur."
            self._refuse(
                set(self.column.cells) - {""}, "n’a pas d’en-tête, mais contient {}", hint, by_row=False
            )
        self._refuse(self._missing, "n’a pas de valeur ({})", "Complète-la.", "skip_incomplete=True")
        if self._texts:
            if not trusted:
                self._check_categories()
            values = np.array([cell.lower().rstrip(".") or cell for cell in self.column.cells], dtype=object)
        else:
            values = self._read_numbers(min(self.decimals) if len(self.decimals) == 1 else decimal, usual)
        if not (trusted or self._is_target):
            self._check_feature(values)
        return values

    def _check_feature(self, values: np.ndarray) -> None:
        """Refuse un identifiant : muet sur une nouvelle ligne, il peut trahir l’ordre du fichier."""
        if values.dtype != object and (values % 1).any():
            return
        count, distinct = len(values), len(set(values.tolist()))
        named, many = _IDENTIFIER.search(self.column.name), count >= FEW_ROWS
        if values.dtype == object:
            suspect = (
                (named and distinct == count) or distinct > MAX_CATEGORIES or (many and 2 * distinct > count)
            )
        else:
            # Un compteur le reste quand on trie ses lignes, ou qu’on en retire quelques-unes.
            counter = many and (np.ptp(values) + 1 == count or np.median(abs(np.diff(values))) == 1)
            suspect = (named and distinct > 2) or (counter and distinct == count)
        if suspect:
            found = f"ressemble à un identifiant, avec {distinct} valeurs différentes dont {{}}"
            hint = f"Si c’est une vraie feature, écris {self._option('keep')}."
            self._refuse(set(self.column.cells), found, hint, by_row=False)

    def _read_numbers(self, decimal: str | None, usual: Collection[str]) -> np.ndarray:
        chosen, ambiguous = dict(self._marks), set()
        for shape, marks in self._marks.items():
            if len(marks) == 2:
                written = set(shape) & set(marks)
                chosen[shape] = decimal or min(written, default=",")
                # Les autres colonnes peuvent confirmer une décimale, pas multiplier un nombre par mille.
                if written and not decimal and written != set(usual):
                    ambiguous.add(shape)
        hint = 'Des décimales, ou des milliers ? Précise decimal="," ou decimal=".".'
        self._refuse(self._shaped(ambiguous), "contient un nombre ambigu ({})", hint, by_row=False)
        texts = {mark: cells.plain(self.column.cells, mark) for mark in set(chosen.values())}
        values = np.array([float(texts[chosen[shape]][k]) for k, shape in enumerate(self._shapes)])
        huge = set(compress(self.column.cells, np.isinf(values).tolist()))
        self._refuse(huge, "contient un nombre démesuré ({})", "Corrige-le.")
        return values

    def _check_categories(self) -> None:
        """Refuse des textes qui ne sont sans doute pas des catégories."""
        texts, keep = self._texts, f"Si ce sont des catégories, écris {self._option('keep')}."
        rare = 2 * len(self._rows(texts)) <= len(self.column.rows)
        hint = "Remplace-la par un nombre, comme une durée en jours."
        self._refuse(
            set(filter(cells.is_date, texts)), "contient une date ou une heure ({})", hint, by_row=rare
        )
        hint = f"Corrige la cellule. {keep}"
        if rare:
            self._refuse(texts, "contient du texte parmi des nombres ({})", hint)
        self._refuse(set(self.column.cells) - texts, "contient un nombre parmi du texte ({})", hint)
        if all(map(cells.is_measure, texts)):
            hint = f"Laisse l’unité dans l’en-tête. {keep}"
            self._refuse(texts, "contient un nombre suivi d’une unité ({})", hint, by_row=False)

    def _refuse(
        self, faulty: Collection[str], found: str, hint: str, option: str = "", by_row: bool = True
    ) -> None:
        """S’il y a des cellules fautives, cite la première et les options qui les écartent."""
        if not faulty:
            return
        rows = self._rows(faulty)
        cell = self.column.cells[self.column.rows.index(rows[0])]
        others = f", et à {len(rows) - 1} autre(s)" if by_row and len(rows) > 1 else ""
        ways = [f"skip_rows={rows}"] * (by_row and len(rows) <= _ROWS_CITED) + [option] * bool(option)
        if ways:
            hint += f" Pour écarter {'ces lignes' if others else 'la ligne'} : {' ou '.join(ways)}."
        if not self._is_target:
            hint += f" Pour écarter la colonne : {self._option('ignore')}."
        raise TableError(
            f"La colonne {quote(self.column.name)} {found.format(quote(cell) if cell else 'cellule vide')} "
            f"à la ligne {rows[0]}{others}. {hint}",
            self.column.name,
            rows,
        )

    def _option(self, name: str) -> str:
        return f"{name}={json.dumps([self.column.name], ensure_ascii=False)}"

    def _shaped(self, shapes: Collection[str]) -> set[str]:
        return set(compress(self.column.cells, map(shapes.__contains__, self._shapes))) if shapes else set()

    def _rows(self, wanted: Collection[str]) -> list[int]:
        return [row for row, cell in zip(self.column.rows, self.column.cells, strict=True) if cell in wanted]
