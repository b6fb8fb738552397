"""Une lecture avec des options données : elle rend le tableau, ou tout ce qui l’en empêche."""

import re
from collections import Counter

import numpy as np

from m11.api.checking.matrix import check_shape
from m11.api.reading import numbers, values
from m11.api.reading.column import Column
from m11.api.reading.doubts import Doubt, Options, TableError, place, skipping
from m11.api.reading.sheet import Spreadsheet
from m11.api.reading.table import Table, described
from m11.api.reading.totals import summary_rows
from m11.api.wording import quote
from m11.arrays import Array

_ROW_LABELS = re.compile(r"Unnamed: 0(\.\d+)*|\.\.\.1")  # Une colonne sans nom, relue par pandas ou readr.


class Attempt:
    """Choisit les colonnes, puis les lignes, puis lit chaque colonne ; `like` impose sa façon de lire."""

    def __init__(self, sheet: Spreadsheet, target: str, options: Options, like: Table | None) -> None:
        self.sheet, self.target, self.options, self.like = sheet, target, options, like
        self.trusted = {*options["keep"], *options["categories"]}
        self.codings = dict(like._codings) if like else {}
        self.rows, self.columns = sheet.rows, sheet.columns
        self.readings = {c.name: self._reason_to_leave(c) or "écartée : vide" for c in self.columns}
        self.skipped = {"au-dessus de l’en-tête": np.arange(1, sheet.header_row)}
        self.doubts: list[Doubt] = []

    def table(self, needs_target: bool) -> Table:
        """Lit le tableau. Sans `needs_target`, une cible absente ou illisible est seulement écartée."""
        self._choose_columns(needs_target)
        self._choose_rows(needs_target)
        self.roles = numbers.usual_roles(self.columns, self.sheet.separator)
        if self.like and self.roles <= self.like._roles:  # Le second fichier ne contredit pas le premier.
            self.roles |= self.like._roles
        # Des milliers seulement supposés ne passent pas au second fichier.
        self.proven: numbers.Roles = {(mark, is_decimal) for mark, is_decimal in self.roles if is_decimal}
        read = {}
        for column in self.columns:
            try:
                read[column.name] = self._read(column)
            except TableError as error:
                self.readings[column.name] = "écartée : incomplète ou illisible"
                if needs_target or column.name != self.target:
                    self.doubts += error.doubts
        quantities = [cells for name, cells in read.items() if not self.codings[name].levels]
        self.doubts += summary_rows(quantities, self.rows, len(self.sheet.rows))
        if self.doubts:
            raise TableError("", self.doubts)
        y = read.pop(self.target, None)
        if y is not None and self.codings[self.target].levels:
            y = np.array(self.codings[self.target].levels)[y]
        elif y is not None and ((y == 0) | (y == 1)).all():
            y = y.astype(int)
        X, names = self._encode(read)
        codings = {name: c for name, c in self.codings.items() if len(c.levels) != 1 or name == self.target}
        return Table(X, y, names, self.rows, self.target, codings, self.proven, self.readings, self.skipped)

    def _choose_columns(self, needs_target: bool) -> None:
        self.columns = [column for column in self.columns if not self._reason_to_leave(column)]
        names, row = Counter(column.name for column in self.columns), self.sheet.header_row
        for name, count in names.items():
            if count > 1:
                text = f"{count} colonnes s’appellent {quote(name)}, à la ligne {row} : renomme-les."
                self.doubts.append(Doubt(text, name, [row]))
        for name in self.codings:
            if name not in names and (needs_target or name != self.target):
                self.doubts.append(Doubt(f"La colonne {quote(name)} manque à la ligne {row}.", name, [row]))
        for j, column in enumerate(self.columns):
            if self.like or column.name in self.trusted:
                self.columns[j] = values.with_blanks_named(column, self.codings.get(column.name))

    def _reason_to_leave(self, column: Column) -> str:
        if self.like:
            return "" if column.name in self.codings else "écartée : le modèle ne s’en sert pas"
        if column.name in self.options["ignore"]:
            return "écartée à ta demande"
        if column.name == self.target or column.name in self.trusted:
            return ""
        if _ROW_LABELS.fullmatch(column.name) or (column.name == "colonne A" and not column.headed):
            return "écartée : elle numérote les lignes"
        return "écartée : vide" if column.empty else ""

    def _choose_rows(self, needs_target: bool) -> None:
        self._skip(np.isin(self.rows, self.options["skip_rows"]), "à ta demande")
        self.columns = [column for column in self.columns if column.headed or not column.empty]
        if overlong := sorted(set(self.sheet.overlong) - set(self.options["skip_rows"])):
            text = f"Des cellules dépassent de l’en-tête ({place(overlong)}). Cherche un séparateur en trop."
            self.doubts.append(Doubt(text, None, overlong, skipping(overlong)))
        if not self.options["skip_incomplete"]:
            return
        holed = [c for c in self.columns if c.gaps and (needs_target or c.name != self.target)]
        incomplete = np.zeros(len(self.rows), bool)
        for column in holed:
            incomplete |= column.where(column.gaps)
        if 2 * incomplete.sum() > len(incomplete):
            left = f"{len(incomplete) - incomplete.sum()} sur {len(incomplete)}"
            advice = f"Écarter les lignes incomplètes n’en laisserait que {left}."
            raise values.gap_refusal(max(holed, key=lambda c: c.count(c.gaps)), advice)
        self._skip(incomplete, "valeur manquante")

    def _skip(self, unwanted: np.ndarray, reason: str) -> None:
        if unwanted.all():
            raise TableError("Il ne reste aucune ligne.")
        if unwanted.any():
            self.skipped[reason], self.rows = self.rows[unwanted], self.rows[~unwanted]
            self.columns = [column.only(~unwanted, self.rows) for column in self.columns]

    def _read(self, column: Column) -> np.ndarray:
        name, trusted = column.name, column.name in self.trusted
        if column.gaps and (column.headed or trusted):
            raise values.gap_refusal(column)
        if not self.like:
            self.codings[name] = values.guess_coding(column, trusted, name in self.options["categories"])
        coding, suspect = self.codings[name], not (self.like or trusted or name == self.target)
        if coding.levels:
            if suspect:
                values.check_levels(column, coding.levels)
            cells = values.read_categories(column, coding.levels)
        else:
            if self.like:
                values.check_like(column, coding)
            cells, roles = numbers.read_numbers(column, self.options["decimal"], self.roles)
            self.proven |= roles
            if suspect:
                values.check_quantities(column, cells)
        self.readings[name] = described(coding, cells, name == self.target)
        return cells

    def _encode(self, read: dict[str, np.ndarray]) -> tuple[Array, tuple[str, ...]]:
        """Range les colonnes côte à côte : une par catégorie, moins la première s’il n’y en a que deux."""
        sources: list[tuple[str, np.ndarray, int | None]] = []
        for name, (levels, _) in self.codings.items():
            if name in read and not levels:
                sources.append((name, read[name], None))
            elif name in read:
                first = 0 if len(levels) > 2 else 1
                sources += [(f"{name} = {levels[k]}", read[name], k) for k in range(first, len(levels))]
        if not sources:
            raise TableError("Il ne reste aucune colonne pour prédire la cible.")
        check_shape((len(self.rows), len(sources)))
        X = np.empty((len(self.rows), len(sources)))
        for j, (_, cells, rank) in enumerate(sources):
            X[:, j] = cells if rank is None else cells == rank
        return X, tuple(name for name, _, _ in sources)
