"""Regarde à l’intérieur des valeurs que calcule une page."""

import dataclasses
import zlib
from collections import deque
from collections.abc import Iterator, Mapping, Set
from numbers import Integral, Number, Real
from types import FunctionType, ModuleType, SimpleNamespace

import numpy as np

from m11.site.model import Computed

_OPAQUE = (type, ModuleType, FunctionType, float, int, str, np.generic)


def computed(value: object) -> Computed:
    """Met à plat la valeur d’une marque. Ce qui n’est ni un nombre ni un booléen devient du texte."""
    return bool(value) if isinstance(value, bool | np.bool_) else tuple(_flatten(value))


def holds_nan(value: object) -> bool:
    """Dit si un NaN se cache dans une valeur, si profond soit-il."""
    return any(
        np.asarray(leaf).dtype.kind in "fc" and np.isnan(np.ma.compressed(leaf)).any()
        for leaf in _leaves(value)
        if isinstance(leaf, float | complex | np.number | np.ndarray)
    )


def fingerprint(value: object) -> list[object]:
    """Résume une valeur : le résumé change si elle est remplacée, ou modifiée en place."""
    return [_summary(leaf) for leaf in _leaves(value)]


def _summary(leaf: object) -> object:
    if isinstance(leaf, np.ndarray):
        return leaf.shape, zlib.crc32(leaf.tobytes())
    return repr(leaf) if isinstance(leaf, Number | np.generic | str | None) else id(leaf)


def _flatten(value: object) -> Iterator[bool | int | float | str]:
    if isinstance(value, list | tuple | range):
        for part in value:
            yield from _flatten(part)
    elif hasattr(value, "__array__") and not isinstance(value, type):
        yield from _flatten(np.ma.ravel(value).tolist())
    elif isinstance(value, Integral):
        yield value if isinstance(value, bool) else int(value)
    else:
        yield float(value) if isinstance(value, Real) else str(value)


def _leaves(value: object, above: frozenset[int] = frozenset()) -> Iterator[object]:
    """Descend dans les conteneurs, les résultats figés, et les objets des classes de la page."""
    if isinstance(value, _OPAQUE):
        parts = None
    elif isinstance(value, Mapping):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | Set | deque):
        parts = list(value)
    elif dataclasses.is_dataclass(value):
        parts = [getattr(value, field.name, None) for field in dataclasses.fields(value)]
    elif isinstance(value, SimpleNamespace) or type(value).__module__ == "__main__":
        parts = list(getattr(value, "__dict__", {}).values())
    elif hasattr(type(value), "__array__"):
        value = np.asanyarray(value)
        parts = value.ravel().tolist() if value.dtype == object else None
    else:
        parts = None
    if parts is None:
        yield value
    elif id(value) not in above:
        above |= {id(value)}
        for part in parts:
            yield from _leaves(part, above)
