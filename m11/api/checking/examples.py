"""Les lignes de X et leurs étiquettes, lues ensemble."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from m11.api.checking.matrix import Matrix, is_missing, read_matrix
from m11.api.wording import line, quote, some
from m11.french import number

TWO_CLASSES = (
    "Il faut deux classes : corrige les fautes de frappe, ou oppose une classe aux autres. Pour prédire un "
    "nombre, utilise sklearn.linear_model.LassoCV : vois « Prédire un nombre », dans la page « Sur des "
    "données réelles »."
)


class Examples(NamedTuple):
    """Des lignes, le masque de celles de la classe prédite, et les deux classes : celle-ci en dernier."""

    matrix: Matrix
    positive: np.ndarray
    classes: tuple[Any, Any]


def read_examples(X: Any, y: Any, names: Sequence[str] | None = None, positive: Any = None) -> Examples:
    """Lit X et y ensemble. Sans `positive`, la classe prédite est la plus grande."""
    matrix = read_matrix(X, names)
    mask, classes = _read_labels(y, len(matrix.values))
    check_aligned(X, y)
    if positive is not None and _position(positive, classes) == 0:
        mask, classes = ~mask, (classes[1], classes[0])
    return Examples(matrix, mask, classes)


def check_aligned(X: Any, y: Any, name: str = "y") -> None:
    """Refuse deux objets pandas dont l’index apparie les lignes autrement que leur rang."""
    indexed = hasattr(X, "iloc") and hasattr(y, "iloc")
    if indexed and not X.index.equals(y.index) and not set(X.index).isdisjoint(y.index):
        raise ValueError(
            f"D’après leur index, X et {name} n’ont pas les mêmes lignes dans le même ordre. "
            f"Écris {name}.loc[X.index], ou {name}.to_numpy() si c’est bien le rang qui les apparie."
        )


def _position(label: Any, classes: tuple[Any, Any]) -> int:
    """Retrouve une étiquette parmi les classes, que `read_table` a peut-être mises en minuscules."""
    for spelling in (label, str(label).strip().lower()):
        if spelling in classes:
            return classes.index(spelling)
    raise ValueError(f"positive doit être l’une des deux classes, {some(classes)}, pas {quote(label)}.")


def _read_labels(y: Any, rows: int) -> tuple[np.ndarray, tuple[Any, Any]]:
    """Renvoie le masque de la classe positive, qui est la plus grande, et les deux classes."""
    if np.ma.is_masked(y):
        y = y.astype(object).filled(np.nan)
    labels = np.asarray(y) if hasattr(y, "shape") else np.array(y, dtype=object)
    if labels.shape[1:] == (1,):
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y doit être une seule colonne d’étiquettes ; sa forme est {labels.shape}.")
    if len(labels) != rows:
        raise ValueError(
            f"X a {number(rows, '.0f')} ligne(s), mais y a {number(len(labels), '.0f')} étiquette(s)."
        )
    if labels.dtype.kind in "fO":
        absent = ~np.isfinite(labels) if labels.dtype.kind == "f" else list(map(_no_label, labels))
        if np.any(absent):
            raise ValueError(f"y a une étiquette manquante (NaN) ou infinie à {line(np.argmax(absent))}.")
    try:
        classes = np.unique(labels).tolist()
    except TypeError:
        raise ValueError("y mélange du texte et des nombres : choisis un seul type d’étiquettes.") from None
    if len(classes) == 1:
        raise ValueError(f"y n’a qu’une seule classe, {some(classes)} : il en faut deux.")
    if len(classes) > 2:
        raise ValueError(f"y a {len(classes)} classes ({some(classes)}). {TWO_CLASSES}")
    return labels == classes[1], (classes[0], classes[1])


def _no_label(value: Any) -> bool:
    return is_missing(value) or (isinstance(value, float) and bool(np.isinf(value)))
