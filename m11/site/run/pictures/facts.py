"""Résume un dessin en quelques faits par élément : assez courts pour un diff, sensibles à chaque point."""

from collections import Counter
from collections.abc import Iterator
from zlib import crc32

import numpy as np

from m11.site.picture import FINGERPRINT, LAYOUT, PLACE, TEXT_PLACE, Fact
from m11.site.run.pictures.shapes import Axis, Chart, Points, Shape

KINDS = {
    "line": "trait",
    "area": "zone",
    "mark": "points",
    "arrow": "flèche",
    "text": "texte",
    "handle": "poignée",
    "frame": "repère",
    "message": "message",
    "readout": "relevé",
}
_LISTED = 4


def describe(charts: list[Chart]) -> Iterator[Fact]:
    """Décrit chaque repère, puis chacun de ses éléments dans l’ordre du dessin."""
    for rank, chart in enumerate(charts):
        prefix = f"panneau {rank + 1}, " if len(charts) > 1 else ""
        yield Fact(f"{prefix}repère", " ; ".join(chart.notes), chart.layout, (LAYOUT,) * len(chart.layout))
        for letter, axis in (("x", chart.x), ("y", chart.y)):
            values = np.array([*axis.limits, *(value for value, _ in axis.ticks)], float)
            scale, ticks = " log" if axis.log else "", " ; ".join(text for _, text in axis.ticks)
            words, tolerances = f"« {axis.label} »{scale} : {ticks}", PLACE * _spans(axis, values)
            yield Fact(f"{prefix}axe {letter}", words, values.tolist(), tolerances.tolist())
        yield from (of_data(prefix + key, value) for key, value in chart.details.items())
        seen: Counter[str] = Counter()
        for shape in chart.shapes:
            name = shape.text if shape.text else shape.name
            element = title(shape.kind, name)
            seen[element] += 1
            if seen[element] > 1 or not name:
                element += f" n° {seen[element]}"
            yield _shape(prefix + element, shape, chart)
            yield from (of_data(f"{prefix}{element}, {key}", value) for key, value in shape.details.items())


def title(kind: str, name: str) -> str:
    """Nomme un élément comme le font la référence et les fautes."""
    return f"{KINDS[kind]} « {name} »" if name else KINDS[kind]


def fingerprint(values: Points) -> Points:
    """Somme des lignes, avec des poids tous différents et de taille voisine : aucune ne bouge sans trace."""
    phases = np.arange(1, len(values) + 1) * (5**0.5 - 1) / 2 % 1
    return np.where(phases < 0.5, phases - 1, phases) @ values


def of_data(element: str, value: object) -> Fact:
    """Décrit des textes et des nombres, rangés dans des listes, des tableaux ou des dictionnaires."""
    numbers, words = [], []
    pending = [value]
    for item in pending:
        if isinstance(item, dict | list | tuple | np.ndarray):
            pending.extend(item.values() if isinstance(item, dict) else item)
        elif isinstance(item, int | float | np.number):
            numbers.append(float(item))
        else:
            words.append(str(item))
    text = " ; ".join(words)
    if len(text) >= 80:
        text = f"{len(words)} textes, {crc32(text.encode()):08x}"
    if len(numbers) <= 2 * _LISTED:
        return Fact(element, text, numbers, [_relative(number) for number in numbers])
    low, high, summed = min(numbers), max(numbers), float(fingerprint(np.arcsinh(numbers)))
    text = f"{len(numbers)} nombres {text}".strip()
    return Fact(element, text, (low, high, summed), (_relative(low), _relative(high), FINGERPRINT))


def _relative(number: float) -> float:
    """La tolérance d’une donnée, qui n’a pas d’axe."""
    return 1e-4 * (abs(number) + 0.01)


def _shape(element: str, shape: Shape, chart: Chart) -> Fact:
    count = len(shape.points)
    listed = shape.points if count <= _LISTED else shape.points[[0, count // 3, 2 * count // 3, -1]]
    spans = np.c_[_spans(chart.x, listed[:, 0]), _spans(chart.y, listed[:, 1])]
    values, tolerances = listed.ravel(), (TEXT_PLACE if shape.kind == "text" else PLACE) * spans.ravel()
    words = f"{shape.color} {shape.style}".strip()
    if shape.of:
        words += f", désigne « {shape.of} »"
    if count > _LISTED:
        words += f", {count} points"
        values = np.append(values, fingerprint(np.vstack(shape.strokes) / chart.size))
        tolerances = np.append(tolerances, [FINGERPRINT] * 2)
    return Fact(element, words, values.tolist(), tolerances.tolist())


def _spans(axis: Axis, values: Points) -> Points:
    """L’étendue de l’axe, vue depuis chaque valeur."""
    low, high = axis.limits
    if axis.log:
        return np.maximum(np.abs(values), min(low, high)) * abs(np.log(high / low))
    return np.full(len(values), abs(high - low))
