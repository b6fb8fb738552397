"""Refuse un repère vide, un point nommé hors du cadre, une étiquette mal placée."""

from itertools import combinations, product

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from m11.site.run.pictures.shapes import Chart, Points, Shape

FARTHEST = 30
"""Le plus grand écart, en pixels sur un téléphone, entre une étiquette et ce qu’elle désigne."""


def check(chart: Chart) -> None:
    """Lève une ValueError à la première faute du repère."""
    for shape in chart.shapes:
        if not np.isfinite(shape.points).all():
            place = f" dans « {shape.name} »" if shape.name else ""
            raise ValueError(f"la figure trace NaN ou l’infini{place}")
        if shape.kind == "mark" and shape.name:
            pixels = np.vstack(shape.strokes)
            if (pixels < -0.5).any() or (pixels > np.add(chart.size, 0.5)).any():
                raise ValueError(f"« {shape.name} » sort du repère")
    boxes = {shape: shape.box for shape in chart.shapes if shape.box is not None}
    for label, box in boxes.items():
        _check_clear(label, box, chart)
        if label.of:
            _check_owner(label, box, chart)
    for (first, one), (second, other) in combinations(boxes.items(), 2):
        if Bbox(one).padded(-1).overlaps(Bbox(other).padded(-1)):
            raise ValueError(f"les étiquettes « {first.text} » et « {second.text} » se chevauchent")


def _check_clear(label: Shape, box: Points, chart: Chart) -> None:
    # Hors du cadre, les traits sont coupés.
    inside = Bbox.intersection(Bbox(box).padded(-1), Bbox.from_bounds(0, 0, *chart.size))
    if inside is None:
        return
    for shape in chart.shapes:
        if shape.width > 1 and any(Path(one).intersects_bbox(inside, filled=False) for one in shape.strokes):
            line = f"le trait « {shape.name} »" if shape.name else "un trait"
            raise ValueError(f"{line} traverse l’étiquette « {label.text} » : déplace-la")


def _check_owner(label: Shape, box: Points, chart: Chart) -> None:
    subject = f"l’étiquette « {label.text} »"
    owners = [shape for shape in chart.shapes if shape.name == label.of]
    if not owners:
        raise ValueError(f"{subject} désigne « {label.of} », qui n’est pas dessiné")
    gap = min(_gap(box, owner) for owner in owners)
    if gap > FARTHEST:
        raise ValueError(f"{subject} est loin de « {label.of} »")
    labelled = {shape.of for shape in chart.shapes} - {"", label.of}
    for rival in (shape for shape in chart.shapes if shape.name in labelled):
        if rival.kind == owners[0].kind == "line" and 2 * _gap(box, rival) + 6 < gap:
            raise ValueError(f"{subject} est plus près de « {rival.name} » que de son trait")


def _gap(box: Points, shape: Shape) -> float:
    probes = np.array(list(product(np.linspace(box[0, 0], box[1, 0], 7), box[:, 1])))
    paths = [path for path in shape.strokes if len(path)]
    if shape.kind == "area" and any(Path(path).contains_points(probes).any() for path in paths):
        return 0
    return min((shape.distance(probes, path) for path in paths), default=np.inf)
