"""D’un fichier CSV à ses colonnes de texte : le séparateur, l’en-tête, les numéros de ligne."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, zip_longest
from os import PathLike
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import numpy as np

from m11.api.checking.matrix import check_shape
from m11.api.reading.cells import VOID, decimal_marks, loosely, tidy, visible
from m11.api.reading.column import Column, shaped
from m11.api.reading.doubts import TableError
from m11.api.wording import quote, some

File = str | PathLike[str] | bytes

MAX_MEGABYTES = 50
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Du plus exigeant à celui qui lit presque tout.
_GARBLED = re.compile(r"[Žˆƒ‚]|\d[Êÿ]|\d ?Û|[‰™][a-z]")  # Du Mac Roman ou du DOS, lu comme du Windows-1252.
_SEPARATORS = "\t;,|"  # À égalité, le premier gagne : une virgule peut être décimale.
_LINE = re.compile(r'(?:[^\r\n"]+|"[^"]*"|")+')
_SAMPLE = 50  # Le nombre de lignes où l’on cherche le séparateur et l’en-tête.
_BATCHES, _BATCH_ROWS = 30, 500  # Rangées par paquets, les lignes ne sont jamais toutes en mémoire.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Le début d’un .xlsx ou d’un .ods, et d’un .xls.
_SAVE_AS = "Dans ton tableur, enregistre-le au format « CSV UTF-8 »."


class Spreadsheet(NamedTuple):
    """Les colonnes d’un fichier. `overlong` liste les lignes qui ont plus de cellules que l’en-tête."""

    columns: list[Column]
    rows: np.ndarray
    separator: str
    header_row: int
    overlong: list[int]


def read_sheet(file: File, expected: Collection[str] = ()) -> Spreadsheet:
    """Lit le tableau d’un fichier, sans ses lignes vides. Les noms attendus gardent leur orthographe."""
    text, spellings = _read_text(file), {loosely(name): name for name in expected}
    declared = re.match(r'"?sep=(.)[^\r\n]*(?:\r\n?|\n)', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text  # Un tableur n’affiche ni ne compte cette ligne.
    lines = [line[0] for line in islice(_LINE.finditer(text), _SAMPLE)]
    if lines and loosely(lines[0].strip('"')) in spellings:  # Une seule colonne.
        separator, start = "\t", 0
    else:
        separator = declared[1] if declared else _separator(lines)
        start = _header_index([_first_cells(c) for _, c in islice(_records(text, separator), _SAMPLE)])
    records = islice(_records(text, separator), start, None)
    header_row, header = next(records)
    height, width = max(text.count("\n"), text.count("\r"), 1), len(header)
    check_shape((height, width))
    texts, numbers, overlong = [bytearray() for _ in header], array("i"), []
    while batch := list(islice(records, min(height // _BATCHES + 1, _BATCH_ROWS))):
        numbers.extend(row for row, _ in batch)
        overlong += [row for row, cells in batch if len(cells) > width and "".join(cells[width:]).strip()]
        transposed = zip_longest(header, *(cells for _, cells in batch), fillvalue="")
        for j, cells in enumerate(islice(transposed, width)):
            texts[j] += _joined(cells[1:]).encode()
    rows, columns = np.array(numbers), []
    for j, cell in enumerate(header):
        name = tidy(cell)
        if name not in expected:
            name = spellings.get(loosely(name), name)
        if name:
            columns.append(Column(name, texts[j].decode(), rows, headed=True))
        elif texts[j].strip():
            columns.append(Column(f"colonne {_letters(j)}", texts[j].decode(), rows, headed=False))
    sheet = Spreadsheet(columns, rows, separator, header_row, overlong)
    _check_header(sheet, known=bool(expected))
    return sheet


def _read_text(file: File) -> str:
    from charset_normalizer import from_bytes

    if not isinstance(file, bytes):
        if not Path(file).is_file():
            raise FileNotFoundError(f"Le fichier {quote(Path(file).absolute())} n’existe pas.")
        with Path(file).open("rb") as stream:
            file = stream.read(min(Path(file).stat().st_size, MAX_MEGABYTES * 10**6) + 1)
    if len(file) > MAX_MEGABYTES * 10**6:
        raise TableError(f"Le fichier dépasse {MAX_MEGABYTES} Mo : lis-le avec pandas ou polars.")
    if file.startswith(_WORKBOOKS):
        raise TableError(f"Ce fichier est un classeur, pas un CSV. {_SAVE_AS}")
    # Un tableau de nombres ne ressemble à aucune langue : la vraisemblance ne sert ni à écarter ni à classer.
    matches = from_bytes(file, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match) or (match.encoding == "cp1252" and _GARBLED.search(str(match))):
        raise TableError(
            "Ce fichier n’est pas du texte en UTF-8, UTF-16 ou Windows-1252 : son encodage est peut-être "
            f"celui d’un « CSV Macintosh » ou « MS-DOS ». {_SAVE_AS}"
        )
    return visible(str(match))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Énumère les lignes non vides avec leur numéro ; une cellule sur deux lignes n’en compte qu’une."""
    # La ligne vide ajoutée à la fin ne disparaît que si un guillemet resté ouvert l’avale.
    reader = csv.reader(io.StringIO(text + "\n\n", newline=""), delimiter=separator, skipinitialspace=True)
    row = 0
    last: list[str] = []
    try:
        for row, last in enumerate(reader, 1):
            if any(map(str.strip, last)):
                yield row, last
    except csv.Error:
        row, last = row + 1, [""]
    if last:
        raise TableError(f"À la ligne {row}, un guillemet s’ouvre sans se refermer.")


def _joined(cells: Collection[str]) -> str:
    """Met une cellule par ligne, sans espaces en trop."""
    text = tidy("\0".join(cells)) + "\0"
    return text.replace(" \0", "\0").replace("\0 ", "\0").replace("\0", "\n")


def _separator(lines: list[str]) -> str:
    """Choisit le séparateur qui coupe le plus de premières lignes en un même nombre de cellules."""
    lines = [re.sub(r'"[^"]*"', "_", line) for line in lines if line.strip()]

    def regularity(mark: str) -> int:
        return max(Counter(line.count(mark) for line in lines if mark in line).values(), default=0)

    return max(_SEPARATORS, key=regularity)


def _first_cells(cells: list[str]) -> list[str]:
    """Garde de quoi reconnaître l’en-tête : le début d’une ligne, jusqu’à sa dernière cellule remplie."""
    return _joined(cells[:200]).rstrip("\n").split("\n")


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


def _check_header(sheet: Spreadsheet, known: bool) -> None:
    """Refuse un en-tête qui n’a rien sous lui, qui est décalé, ou qui n’est qu’une ligne de données."""
    if not len(sheet.rows):
        raise TableError("Le fichier n’a aucune ligne sous son en-tête.")
    if 2 * len(sheet.overlong) > len(sheet.rows):
        raise TableError(
            f"La ligne {sheet.overlong[0]} et la plupart des autres ont plus de cellules que l’en-tête : "
            "les noms seraient décalés. Nomme chaque colonne (dans R, préfère write.csv à write.table), et "
            "vérifie qu’une virgule décimale ne sert pas aussi de séparateur."
        )
    headed = [column for column in sheet.columns if column.headed]
    names = [column.name for column in headed]
    numbered = names == [str(j) for j in range(len(names))]  # Les noms par défaut de pandas.
    if not (known or numbered or any(map(_stands_out, headed))) and any(map(_blends_in, headed)):
        raise TableError(
            f"La ligne {sheet.header_row} ({some(names)}) ressemble aux suivantes : le fichier n’a pas "
            "d’en-tête. Ajoute au-dessus une ligne qui donne un nom à chaque colonne."
        )


def _blends_in(column: Column) -> bool:
    """Dit si le nom d’une colonne pourrait être l’une de ses cellules."""
    if column.numbers:
        return bool(decimal_marks(column.name) or VOID.fullmatch(column.name))
    return shaped(column.name + "\n").strip() in column.shapes


def _stands_out(column: Column) -> bool:
    """Dit si un nom tranche sur ses cellules, ce que rien ne fait parmi des textes tous différents."""
    return not _blends_in(column) and (bool(column.numbers) or 2 * len(column.shapes) <= len(column.rows))


def _letters(place: int) -> str:
    """Nomme une colonne comme un tableur : A, B, … Z, AA…"""
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
