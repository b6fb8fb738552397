"""D’un tableau ordinaire aux nombres du solveur, ou une erreur qui dit quoi corriger."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from m11.api.wording import line, quote, some
from m11.arrays import Array
from m11.french import number

MAX_CELLS, MAX_COLUMNS = 100_000_000, 100_000
HUGE = 1e100  # Au-delà, les carrés approchent du plus grand nombre que la machine sait écrire.
_NUMBERS = (Real, Decimal, np.bool_)
_WRITTEN_NUMBER = re.compile(r"[-−+€\s]*\d[\d\s.,]*(?:[eE][-+]?\d+)?[\s%€]*")


class Matrix(NamedTuple):
    """Des nombres finis, et le nom des colonnes si elles en portaient un."""

    values: Array
    header: tuple[str, ...] | None

    @property
    def names(self) -> tuple[str, ...]:
        """Le nom des colonnes : x0, x1… à défaut."""
        return self.header or tuple(f"x{j}" for j in range(self.values.shape[1]))


def read_matrix(X: Any, names: Sequence[str] | None = None) -> Matrix:
    """Lit une liste de lignes, un tableau ou un DataFrame. Une Series est une seule colonne."""
    if hasattr(X, "nnz"):
        raise ValueError("X est une matrice creuse : convertis-la avec X.toarray(), ou utilise skglm.")
    if hasattr(X, "to_frame"):
        X = X.to_frame()
    if not hasattr(X, "shape"):
        X = _from_rows(X)
    check_shape(X.shape)
    header = tuple(map(str, X.columns)) if hasattr(X, "columns") else None
    if names is not None:
        header = (names,) if isinstance(names, str) else tuple(map(str, names))
        if len(header) != X.shape[1]:
            raise ValueError(f"X a {X.shape[1]} colonne(s), mais feature_names a {len(header)} nom(s).")
    if header and len(set(header)) < len(header):
        raise ValueError(f"Plusieurs colonnes s’appellent {quote(Counter(header).most_common(1)[0][0])}.")
    cells = _cells(X)
    table = Matrix(cells, header)
    if cells.dtype.kind not in "biuf":
        for name, column in zip(table.names, cells.T, strict=True):
            _check_numbers(name, column)
    values = cells.astype(np.float64, copy=False)
    if not -HUGE < values.min() <= values.max() < HUGE:
        row, column = np.argwhere(~(np.abs(values) < HUGE))[0].tolist()
        raise ValueError(_bad_cell(table.names[column], row, values[row, column]))
    return Matrix(values, header)


def read_new_rows(X: Any, names: tuple[str, ...], named: bool) -> Array:
    """Lit des lignes à prédire, dont les colonnes doivent être celles de l’entraînement."""
    if hasattr(X, "to_frame") and len(names) > 1:
        X = X.to_frame().T  # Une ligne tirée d’un DataFrame.
    values, header = read_matrix(X)
    check_columns(header if named else None, values.shape[1], names)
    return values


def check_columns(header: Sequence[str] | None, width: int, names: Sequence[str], suffix: str = "") -> None:
    """Vérifie que des colonnes sont celles de l’entraînement : par leurs noms, sinon par leur nombre."""
    if header and header != names:
        missing, extra = Counter(names) - Counter(header), Counter(header) - Counter(names)
        causes = [f"il manque {some(list(missing))}"] if missing else []
        if extra:
            causes.append(f"en trop, {some(list(extra))}")
        if not causes:
            causes.append(f"leur ordre a changé ; range-les ainsi : {some(names, 30)}")
        cause = " ; ".join(causes)
        raise ValueError(f"Les colonnes de X ne sont pas celles de l’entraînement : {cause}.")
    if width != len(names):
        raise ValueError(
            f"X a {width} colonne(s), contre {len(names)} à l’entraînement. Pour lire un second fichier "
            f"comme le premier : m11.read_table(fichier, like=table).{suffix}"
        )


def check_shape(shape: tuple[int, ...]) -> None:
    """Refuse un tableau vide, trop grand, ou qui n’a pas deux dimensions."""
    if 0 in shape:
        raise ValueError(f"X est vide : sa forme est {shape}.")
    if len(shape) != 2:
        hint = " Écris np.reshape(X, (-1, 1)) pour une seule colonne, ou [X] pour une seule ligne."
        raise ValueError(
            f"X doit être un tableau à deux dimensions, une ligne pour chaque exemple ; sa forme est {shape}."
            + (hint if len(shape) == 1 else "")
        )
    if shape[0] * shape[1] > MAX_CELLS or shape[1] > MAX_COLUMNS:
        rows, columns, cells, widest = (number(n, ".0f") for n in (*shape, MAX_CELLS, MAX_COLUMNS))
        raise ValueError(
            f"X est trop grand ({rows} × {columns}) : la limite est de {cells} valeurs et {widest} colonnes. "
            "À cette taille, utilise adelie ou skglm."
        )


def check_result_size(points: int, count: int, things: str, advice: str) -> None:
    """Refuse de calculer un tableau plus grand que le plus grand X permis."""
    if points * count > MAX_CELLS:
        height, width, limit = (number(n, ".0f") for n in (points, count, MAX_CELLS))
        raise ValueError(
            f"{height} valeurs de C × {width} {things} : le résultat dépasserait {limit} nombres. {advice}"
        )


def _from_rows(rows: Any) -> np.ndarray:
    try:
        cells = np.asarray(rows)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
        odd = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        raise ValueError(f"Les lignes de X n’ont pas toutes la même longueur : vois {line(odd)}.") from None
    # Un seul texte ferait de chaque nombre un texte, et l’erreur accuserait la mauvaise colonne.
    return np.array(rows, dtype=object) if cells.dtype.kind in "US" else cells


def _cells(X: Any) -> np.ndarray:
    """Convertit sans passer par des objets Python quand toutes les colonnes sont numériques."""
    if hasattr(X, "iloc") and all(dtype.kind in "biuf" for dtype in X.dtypes):
        return X.to_numpy(dtype=np.float64, na_value=np.nan)
    if hasattr(X, "collect_schema"):  # De polars, numpy recevrait les dates et les durées comme des entiers.
        for name, dtype in X.collect_schema().items():
            if dtype.is_temporal():
                raise ValueError(_bad_cell(name, 0, X[name][0]))
    if isinstance(X, np.ma.MaskedArray):
        return np.ma.filled(X.astype(np.float64), np.nan)
    return np.asarray(X)


def _check_numbers(name: str, column: np.ndarray) -> None:
    kinds = {t for t in set(map(type, column)) if t is np.timedelta64 or not issubclass(t, _NUMBERS)}
    if not kinds:
        return
    odd = [(row, value) for row, value in enumerate(column) if type(value) in kinds]
    # Un seul « n/d » fait lire toute une colonne comme du texte : c’est lui qu’il faut montrer.
    row, value = next(((row, v) for row, v in odd if not _WRITTEN_NUMBER.fullmatch(str(v))), odd[0])
    raise ValueError(_bad_cell(name, row, value))


def _bad_cell(name: str, row: int, value: Any) -> str:
    advice = "Retire la ligne ou remplace la valeur."
    if is_missing(value):
        found = "une valeur manquante (NaN)"
    elif isinstance(value, float):
        found = "une valeur infinie" if np.isinf(value) else f"une valeur démesurée ({number(value)})"
    elif isinstance(value, str) and _WRITTEN_NUMBER.fullmatch(value):
        found = f"un nombre écrit comme du texte ({quote(value)})"
        advice = 'Convertis la colonne. Avec des virgules décimales : pd.read_csv(…, sep=";", decimal=",").'
    elif isinstance(value, str):
        found = f"du texte ({quote(value)})"
        advice = "Corrige la valeur, retire la colonne, ou code ses catégories en 0/1 avec pd.get_dummies."
    else:
        found = f"une valeur qui n’est pas un nombre réel ({quote(value)})"
        advice = "Convertis la colonne en nombres (une date, en jours écoulés), ou retire-la."
    return f"La colonne {quote(name)} contient {found} à {line(row)}. {advice}"


def is_missing(value: Any) -> bool:
    """Reconnaît None, NaN, NaT et pd.NA, qui n’est ni égal ni différent de lui-même."""
    if value is None:
        return True
    same = value == value
    return same is not True and same is not np.True_ and np.ndim(same) == 0
