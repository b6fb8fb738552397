"""D’un fichier CSV à ses colonnes de texte : le séparateur, l’en-tête, les numéros de ligne."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from os import PathLike
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from m11.api.checking.matrix import check_shape
from m11.api.reading.cells import decimal_marks, tidy
from m11.api.wording import quote

File = str | PathLike[str] | bytes

MAX_MEGABYTES = 50
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Du plus exigeant à celui qui lit presque tout.
_SEPARATORS = "\t;,|"  # À égalité, le premier gagne : une virgule peut être décimale.
_SAMPLE = 50  # Le nombre de lignes où l’on cherche le séparateur et l’en-tête.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Le début d’un .xlsx ou d’un .ods, et d’un .xls.
_SAVE_AS = "Dans ton tableur, enregistre-le au format « CSV UTF-8 »."


class TableError(ValueError):
    """Un fichier que `read_table` ne lit pas sans deviner ; le message dit où, et que faire.

    Attributes:
        column: Le nom de la colonne en cause, s’il y en a une.
        rows: Les lignes en cause, numérotées comme dans le tableur.
    """

    def __init__(self, message: str, column: str | None = None, rows: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.column, self.rows = column, tuple(rows)


class Column(NamedTuple):
    """Les cellules d’une colonne, et le numéro de leur ligne. Sans en-tête, elle porte sa lettre."""

    name: str
    cells: Sequence[str]
    rows: Sequence[int]
    headed: bool


class Sheet(NamedTuple):
    """Les colonnes non vides d’un fichier, et ce qui les séparait."""

    columns: list[Column]
    separator: str


def read_sheet(file: File) -> Sheet:
    """Lit le tableau d’un fichier, sans ses lignes de titre ni ce qui est vide."""
    text = _read_text(file)
    declared = re.match(r'"?sep=(.)[^\r\n]*(?:\r\n?|\n)', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text  # Un tableur n’affiche ni ne compte cette ligne.
    separator = declared[1] if declared else _separator(text)
    records = list(_records(text, separator))
    start = _header_index([cells for _, cells in records[:_SAMPLE]])
    (_, header), body = records[start], records[start + 1 :]
    if not body:
        raise TableError("Le fichier n’a aucune ligne sous son en-tête.")
    check_shape((len(body), max(len(cells) for _, cells in records) - 1))
    rows = [row for row, _ in body]
    columns = [
        Column(name or f"colonne {_letters(place)}", cells, rows, bool(name))
        for place, (name, *cells) in enumerate(zip_longest(header, *(c for _, c in body), fillvalue=""))
        if any(cells)
    ]
    return Sheet(columns, separator)


def _read_text(file: File) -> str:
    from charset_normalizer import from_bytes

    if not isinstance(file, bytes):
        if not Path(file).is_file():
            raise FileNotFoundError(f"Le fichier {quote(Path(file).absolute())} n’existe pas.")
        with Path(file).open("rb") as stream:
            file = stream.read(MAX_MEGABYTES * 10**6 + 1)
    if len(file) > MAX_MEGABYTES * 10**6:
        raise TableError(f"Le fichier dépasse {MAX_MEGABYTES} Mo : lis-le avec pandas ou polars.")
    if file.startswith(_WORKBOOKS):
        raise TableError(f"Ce fichier est un classeur, pas un CSV. {_SAVE_AS}")
    # Un tableau de nombres ne ressemble à aucune langue : la vraisemblance ne sert ni à écarter ni à classer.
    matches = from_bytes(file, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise TableError(f"Ce fichier n’est pas du texte en UTF-8, UTF-16 ou Windows-1252. {_SAVE_AS}")
    return str(match)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Énumère les lignes non vides avec leur numéro ; une cellule sur deux lignes n’en compte qu’une."""
    # La ligne vide ajoutée à la fin ne disparaît que si un guillemet resté ouvert l’avale.
    reader = csv.reader(io.StringIO(text + "\n\n", newline=""), delimiter=separator, skipinitialspace=True)
    row = 0
    last: list[str] = []
    try:
        for row, last in enumerate(reader, 1):
            cells = list(map(tidy, last))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield row, cells
    except csv.Error:
        row, last = row + 1, [""]
    if last:
        raise TableError(f"À la ligne {row}, un guillemet s’ouvre sans se refermer.", rows=[row])


def _separator(text: str) -> str:
    """Choisit le séparateur qui coupe le plus de premières lignes en un même nombre de cellules."""
    lines = list(islice(filter(str.strip, re.sub(r'"[^"]*"', "_", text).splitlines()), _SAMPLE))

    def regularity(mark: str) -> int:
        return max(Counter(line.count(mark) for line in lines if mark in line).values(), default=0)

    return max(_SEPARATORS, key=regularity)


def _header_index(records: list[list[str]]) -> int:
    """Trouve, au-dessus des premiers nombres, la ligne qui porte le plus de noms."""
    ends = {k: len(cells) for k, cells in enumerate(records) if sum(map(bool, cells)) > 1}
    if not ends:
        raise TableError(
            "Le fichier ne contient pas de tableau : il faut un en-tête et deux colonnes au moins, "
            "séparées par des points-virgules, des virgules ou des tabulations."
        )
    usual = median_low(ends.values())
    first, *below = (k for k, end in ends.items() if end >= usual)  # Un titre s’arrête souvent avant.
    data = next((k for k in below if any(map(decimal_marks, records[k]))), first + 1)
    # Un nombre compte pour un demi-nom : un en-tête peut porter des années.
    return max(range(data), key=lambda k: sum(1 if decimal_marks(cell) else 2 for cell in records[k] if cell))


def _letters(place: int) -> str:
    """Nomme une colonne comme un tableur : A, B, … Z, AA…"""
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
