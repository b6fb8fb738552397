"""D’un fichier de tableur aux tableaux `X` et `y`."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from m11.api.checking.matrix import check_shape
from m11.api.reading import cells
from m11.api.reading.columns import FEW_ROWS, Reading
from m11.api.reading.sheet import Column, File, TableError, read_sheet
from m11.api.wording import quote, some
from m11.arrays import Array

_NOT_A_HEADER = (
    " Donne un nom à chaque colonne, et vérifie qu’une virgule décimale ne sert pas aussi de séparateur."
)


class Table(NamedTuple):
    """Un fichier lu par `read_table`. Tu peux aussi écrire `X, y, names = m11.read_table(…)`.

    Attributes:
        X: Une ligne pour chaque exemple, une colonne par feature.
        y: La cible : des nombres, ou des étiquettes en minuscules.
        names: Le nom de chaque colonne de `X`.
    """

    X: Array
    y: np.ndarray
    names: tuple[str, ...]


def list_columns(file: File) -> tuple[str, ...]:
    """Donne le nom des colonnes d’un fichier CSV, pour y choisir la cible de `read_table`.

    Args:
        file: Le chemin du fichier, ou son contenu en octets.

    Raises:
        TableError: Si le fichier ne contient pas de tableau.

    Examples:
        >>> import m11
        >>> m11.list_columns(b"Mon titre\\nusure;panne\\n2,5;non")
        ('usure', 'panne')
    """
    return tuple(column.name for column in read_sheet(file).columns)


def read_table(
    file: File,
    target: str,
    *,
    ignore: Iterable[str] = (),
    keep: Iterable[str] = (),
    skip_rows: Iterable[int] = (),
    skip_incomplete: bool = False,
    decimal: Literal[",", "."] | None = None,
) -> Table:
    """Lit un fichier CSV tel qu’un tableur l’enregistre, jusqu’à 50 Mo.

    Le séparateur, l’encodage, un titre au-dessus de l’en-tête, les lignes et colonnes vides, la virgule
    décimale, les milliers et le signe € sont reconnus ; 12 % vaut 0,12. Une colonne de texte devient une
    colonne de 0 et de 1 par catégorie, comme `atelier = nord`, ou une seule s’il n’y a que deux catégories.
    La casse et les espaces en trop ne comptent ni dans les noms que tu donnes, ni dans les catégories.
    Deux fichiers aux catégories différentes ne donnent pas les mêmes colonnes : compare leurs `names`.

    Args:
        file: Le chemin du fichier, ou son contenu en octets.
        target: Le nom de la colonne à prédire.
        ignore: Les colonnes à écarter.
        keep: Les colonnes à garder même si elles ressemblent à un identifiant ou à des dates, ou mêlent
            texte et nombres.
        skip_rows: Les lignes à écarter, numérotées comme dans le tableur.
        skip_incomplete: Si vrai, écarte toute ligne dont une cellule est vide ou en erreur.
        decimal: Le séparateur décimal, si rien dans sa colonne ne dit ce que vaut `1,234`.

    Returns:
        `X`, `y` et `names`.

    Raises:
        TableError: S’il faudrait deviner. Le message nomme la colonne, la ligne et l’option qui l’écarte.

    Examples:
        >>> import m11
        >>> table = m11.read_table(b"usure;huile;panne\\n2,5;oui;Non\\n1 200;non;Oui", "panne")
        >>> table.names, table.X.tolist(), table.y.tolist()
        (('usure', 'huile = oui'), [[2.5, 1.0], [1200.0, 0.0]], ['non', 'oui'])
    """
    if decimal not in (",", ".", None):
        raise ValueError(f'decimal doit valoir "," ou ".", pas {quote(decimal)}.')
    columns, separator = read_sheet(file)
    (target,), ignored, trusted = (_find(columns, names) for names in ([target], ignore, keep))
    if target in ignored:
        raise TableError(f"La colonne {quote(target)} est la cible : elle ne peut pas être écartée.", target)
    columns = _without([column for column in columns if column.name not in ignored], set(skip_rows))
    _check_names(columns)
    if skip_incomplete:
        columns = _without(columns, {row for column in columns for row in Reading(column).missing_rows()})

    readings = {column.name: Reading(column, column.name == target) for column in columns}
    usual = set().union(*(reading.decimals for reading in readings.values()))
    # Entre des virgules, le point est décimal, sauf preuve du contraire.
    if separator == "," and (usual == {"."} or not any("," in cell for c in columns for cell in c.cells)):
        decimal = decimal or "."
    values = {name: reading.values(decimal, usual, name in trusted) for name, reading in readings.items()}
    _check_no_total(values.values(), columns[0].rows)
    y = values.pop(target)
    X, names = _encode(values, len(y))
    if y.dtype == object:
        y = y.astype(str)
    elif np.isin(y, (0, 1)).all():
        y = y.astype(int)
    return Table(X, y, names)


def _check_no_total(columns: Iterable[np.ndarray], rows: Sequence[int]) -> None:
    """Refuse une dernière ligne qui additionne les autres, dans une colonne de nombres sur deux."""
    sums = [
        np.count_nonzero(values[:-1]) >= FEW_ROWS and np.isclose(values[-1], values[:-1].sum(), rtol=0.01)
        for values in columns
        if values.dtype != object
    ]
    if 2 * sum(sums) >= len(sums) > 0:
        raise TableError(
            f"La ligne {rows[-1]} est le total des autres. Pour écarter la ligne : skip_rows=[{rows[-1]}].",
            rows=rows[-1:],
        )


def _find(columns: list[Column], wanted: Iterable[str]) -> list[str]:
    """Retrouve des colonnes par leur nom, sans tenir compte de la casse s’il n’est pas exact."""
    names = [column.name for column in columns]
    spellings = {_loosely(name): name for name in names} | {name: name for name in names}
    found = []
    for name in [wanted] if isinstance(wanted, str) else map(str, wanted):
        match = spellings.get(cells.tidy(name)) or spellings.get(_loosely(name))
        if not match:
            hint = _NOT_A_HEADER * any(map(cells.decimal_marks, names))
            raise TableError(
                f"Aucune colonne ne s’appelle {quote(name)}. Colonnes non vides : {some(names, 30)}.{hint}"
            )
        found.append(match)
    return found


def _loosely(name: str) -> str:
    return cells.tidy(name).casefold().replace("’", "'")


def _check_names(columns: list[Column]) -> None:
    if len(columns) < 2:
        raise TableError("Il ne reste aucune colonne pour prédire la cible.")
    name, count = Counter(column.name for column in columns).most_common(1)[0]
    if count > 1:
        raise TableError(f"{count} colonnes s’appellent {quote(name)} : renomme-les.", name)


def _without(columns: list[Column], skipped: Collection[int]) -> list[Column]:
    kept = [row not in skipped for row in columns[0].rows]
    rows = list(compress(columns[0].rows, kept))
    if not rows:
        raise TableError("Il ne reste aucune ligne : écarte plutôt les colonnes incomplètes, avec ignore.")
    columns = [column._replace(cells=list(compress(column.cells, kept)), rows=rows) for column in columns]
    return [column for column in columns if column.headed or any(column.cells)]


def _encode(features: dict[str, np.ndarray], rows: int) -> tuple[Array, tuple[str, ...]]:
    """Range les colonnes côte à côte ; chaque catégorie devient une colonne de 0 et de 1."""
    sources: list[tuple[str, np.ndarray, str | None]] = []
    for name, values in features.items():
        if values.dtype == object:
            levels = sorted(set(values))
            sources += [(f"{name} = {level}", values, level) for level in levels[len(levels) == 2 :]]
        else:
            sources.append((name, values, None))
    check_shape((rows, len(sources)))
    X = np.empty((rows, len(sources)))
    for j, (_, values, level) in enumerate(sources):
        X[:, j] = values if level is None else values == level
    return X, tuple(name for name, _, _ in sources)
