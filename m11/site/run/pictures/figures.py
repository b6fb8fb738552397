"""Relit une figure matplotlib : ses repères, et chaque élément qu’ils montrent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as MatplotlibAxis
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Transform
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike

from m11.site.picture import Picture
from m11.site.run.pictures import details, facts, labels, svg
from m11.site.run.pictures.drawn import Drawn
from m11.site.run.pictures.shapes import Axis, Chart, Points, Shape

_IN_FIGURE = Axes | Legend | Text
_IN_AXES = _IN_FIGURE | MatplotlibAxis | Line2D | Patch | Collection


def read(value: object, name: str) -> tuple[Picture, Drawn]:
    """Dessine une figure, ou une liste de figures, puis les relit. Pour `drawn`, chacune est un panneau."""
    panels, charts, drawings = [], [], []
    for rank, one in enumerate(value if isinstance(value, list) and value else [value]):
        figure = one.get_figure(root=True) if isinstance(one, Axes) else one
        if not isinstance(figure, Figure):
            raise ValueError("la dernière ligne du bloc doit valoir une ou des figures, ou un Explorer")
        figure.set_dpi(72)
        panels.append(svg.draw(figure, f"{name}-{rank}"))
        own = [_chart(axes, figure) for axes in _all_axes(figure)]
        shapes = [shape for chart in own for shape in chart.shapes]
        if not any(len(shape.points) for shape in shapes if shape.kind != "text"):
            raise ValueError("la figure ne dessine rien")
        charts += own
        drawings.append(Drawn(shapes, own[0].x.limits, own[0].y.limits))
    for chart in charts:
        labels.check(chart)
    drawn = Drawn.of(drawings) if isinstance(value, list) else drawings[0]
    return Picture(tuple(panels), tuple(facts.describe(charts))), drawn


def _all_axes(parent: Figure | Axes) -> Iterator[Axes]:
    """Donne les repères, encarts compris, et refuse ce que la référence ne saurait pas retenir."""
    known = _IN_FIGURE if isinstance(parent, Figure) else _IN_AXES
    expected = [parent.patch, *getattr(parent, "child_axes", ())]
    for child in parent.get_children():
        if not (isinstance(child, known) or child in expected) or getattr(child, "name", "") == "3d":
            raise ValueError(
                f"la figure contient un {type(child).__name__}, dont un changement passerait inaperçu : "
                "trace des traits, des zones, des points et des textes, dans un repère plan"
            )
        if isinstance(child, Axes):
            yield from (child, *_all_axes(child))


def _chart(axes: Axes, figure: Figure) -> Chart:
    notes = [axes.get_title(side) for side in ("left", "center", "right")]
    notes += [text.get_text() for text in figure.texts]
    for legend in filter(None, [axes.get_legend(), *figure.legends]):
        notes += [f"légende « {text.get_text()} »" for text in legend.get_texts()]
    bars = {bar: _name(group.get_label()) for group in axes.containers for bar in group.get_children()}
    listed = [*axes.collections, *axes.patches, *axes.lines, *axes.texts]
    drawn = {one: list(_shapes(one, axes, bars.get(one, ""))) for one in listed if one.get_visible()}
    # matplotlib peint par `zorder` croissant, puis dans l’ordre des appels.
    order = sorted(axes.get_children(), key=Artist.get_zorder)
    _note_covers([shape for artist in order for shape in drawn.get(artist, ())])
    shapes = [shape for own in drawn.values() for shape in own]
    # Seule la place d’un titre d’axe choisie par l’auteur est relevée : l’autre dépend de la police.
    titles = (axes.xaxis.label, axes.yaxis.label)
    chosen = [one.get_position() for one in titles if one.get_transform() is axes.transAxes]
    places = axes.transAxes.transform(np.reshape(chosen, (-1, 2))).ravel()
    layout = tuple(map(float, (*figure.bbox.size, *axes.bbox.bounds, *places)))
    size = (axes.bbox.width, axes.bbox.height)
    x, y = _axis(axes.xaxis), _axis(axes.yaxis)
    return Chart(x, y, size, layout, list(filter(None, notes)), shapes, dict(_surroundings(axes, figure)))


def _note_covers(painted: list[Shape]) -> None:
    """Une zone recouvre ce qui est peint avant elle ; une autre zone, seulement si elle est opaque."""
    extents = {shape: Path(np.vstack(shape.strokes)).get_extents() for shape in painted}
    for rank, area in enumerate(painted):
        if area.kind == "area":
            opaque, inside = len(area.color) == len("#rrggbb"), extents[area].padded(-1)
            below = [one for one in painted[:rank] if opaque or one.kind != "area"]
            if covered := [facts.title(one.kind, one.name) for one in below if inside.overlaps(extents[one])]:
                area.details["recouvre"] = covered


def _surroundings(axes: Axes, figure: Figure) -> Iterator[tuple[str, object]]:
    """Les détails du repère, de ses axes, de ses axes secondaires et de ses légendes."""
    yield from details.of(axes)
    for axis, name in ((axes.xaxis, "axe x"), (axes.yaxis, "axe y")):
        yield from ((f"{name}, {key}", value) for key, value in details.of(axis))
    for rank, other in enumerate(one for one in axes.child_axes if not isinstance(one, Axes)):
        shown = [vars(_axis(axis)) for axis in (other.xaxis, other.yaxis)]
        yield f"axe secondaire n° {rank + 1}", [shown, other.bbox.p0.round(-1)]
    yield from ((f"place de « {text.get_text()} »", text.get_position()) for text in figure.texts)
    legends = [one for one in (*axes.get_children(), *figure.legends) if isinstance(one, Legend)]
    for rank, legend in enumerate(legends):
        name = f"légende n° {rank + 1}"
        yield name, [legend.get_title().get_text(), legend.get_frame().get_bbox().p0.round(-1)]
        for line, (text, handle) in enumerate(zip(legend.get_texts(), legend.legend_handles, strict=False)):
            symbols = _shapes(handle, axes, "") if handle else ()
            looks = [[one.color, one.style, one.details] for one in symbols]
            yield f"{name}, ligne {line + 1}", [text.get_text(), looks]


def _axis(axis: MatplotlibAxis) -> Axis:
    first, last = map(float, axis.get_view_interval())
    values = list(axis.get_majorticklocs())
    texts = map(str, axis.get_major_formatter().format_ticks(values))
    slack = 1e-9 * min(abs(last - first), abs(first) or 1)
    low, high = min(first, last) - slack, max(first, last) + slack
    ticks = [(float(value), text) for value, text in zip(values, texts, strict=True) if low <= value <= high]
    return Axis(axis.label.get_text(), (first, last), axis.get_scale() == "log", ticks)


def _shapes(artist: Artist, axes: Axes, inherited: str) -> Iterator[Shape]:
    name = _name(artist.get_label(), inherited)

    def shape(
        kind: str, paths: Sequence[ArrayLike], frame: Transform, color: str, style: str, width: float = 0
    ) -> Shape:
        points, strokes = _locate(paths, frame, axes)
        return Shape(kind, name, points, color, style, strokes, width, details=dict(details.of(artist)))

    match artist:
        case Line2D():
            joined = artist.get_linestyle() != "None"
            width = artist.get_linewidth() if joined else 0
            marker = str(artist.get_marker()).replace("None", "")
            style = f"{width:g} {artist.get_linestyle()} " if joined else ""
            if marker:
                style += f"{marker} {artist.get_markersize():g} {_color(artist.get_markerfacecolor())}"
            kind = "line" if joined and not (marker and np.size(artist.get_xydata()) == 2) else "mark"
            color = _color(artist.get_color(), artist.get_alpha())
            yield shape(kind, [artist.get_xydata()], artist.get_transform(), color, style.strip(), width)
        case Text():
            if artist.get_text():
                yield _text(artist, axes, name)
            if isinstance(artist, Annotation) and artist.arrow_patch:
                start = (artist.get_transform() - axes.transData).transform(artist.get_position())
                head = _parts(artist.arrow_patch.get_path())[-1]
                tip = artist.xy if artist.xycoords == "data" else head[-1]
                color = _color(artist.arrow_patch.get_edgecolor())
                arrow = shape("arrow", [np.array([start, tip])], axes.transData, color, "")
                yield replace(arrow, details=dict(details.of(artist.arrow_patch)))
        case Quiver():
            tails = np.c_[artist.X, artist.Y]
            ends = np.stack([tails, tails + np.c_[artist.U, artist.V]], axis=1)
            yield shape("arrow", list(ends), axes.transData, _colors(artist.get_facecolor()), "")
        case PathCollection():
            offsets = np.ma.filled(artist.get_offsets(), np.nan)
            style = f"{np.mean(artist.get_sizes()):.3g}" if len(offsets) else ""
            color = _colors(artist.get_facecolor())
            yield shape("mark", [offsets], artist.get_offset_transform(), color, style)
        case Collection():
            filled = not isinstance(artist, LineCollection) and len(artist.get_facecolor()) > 0
            color = _colors(artist.get_facecolor() if filled else artist.get_edgecolor())
            width = 0 if filled else float(np.max(artist.get_linewidth()))
            paths = [part for path in artist.get_paths() for part in _parts(path)]
            kind = "area" if filled else "line"
            yield shape(kind, paths, artist.get_transform(), color, f"{width:g}", width)
        case Patch():
            kind = "area" if artist.get_fill() else "line"
            if isinstance(artist, FancyArrowPatch):
                kind = "arrow"
            color = _color(artist.get_facecolor() if kind == "area" else artist.get_edgecolor())
            parts = [artist.get_patch_transform().transform(part) for part in _parts(artist.get_path())]
            yield shape(kind, parts, artist.get_data_transform(), color, artist.get_hatch() or "")


def _text(text: Text, axes: Axes, of: str) -> Shape:
    points, strokes = _locate([text.get_unitless_position()], text.get_transform(), axes)
    style = f"{text.get_fontsize():g} {text.get_fontweight()} {text.get_horizontalalignment()}"
    style += f" {text.get_rotation():.0f}°" if text.get_rotation() else ""
    box = Text.get_window_extent(text).get_points() - axes.bbox.p0 if of else None
    shape = Shape("text", "", points, _color(text.get_color()), style, strokes)
    return replace(shape, text=text.get_text(), of=of, box=box, details=dict(details.of(text)))


def _locate(paths: Sequence[ArrayLike], frame: Transform, axes: Axes) -> tuple[Points, tuple[Points, ...]]:
    """Donne des tracés dans les unités des axes, à l’identique s’ils y sont déjà, puis en pixels."""
    arrays = [np.asarray(path, float).reshape(-1, 2) for path in paths] or [np.empty((0, 2))]
    to_data = frame - axes.transData
    points = np.vstack([to_data.transform(array) for array in arrays])
    return points, tuple(frame.transform(array) - axes.bbox.p0 for array in arrays)


def _parts(path: Path) -> list[Points]:
    """Sépare les tracés d’un chemin, sans le sommet fictif qui ferme chacun."""
    vertices = np.asarray(path.vertices, float)
    if path.codes is None:
        return [vertices]
    codes = np.asarray(path.codes)
    vertices, codes = vertices[codes != Path.CLOSEPOLY], codes[codes != Path.CLOSEPOLY]
    return np.split(vertices, np.flatnonzero(codes == Path.MOVETO)[1:])


def _name(label: object, default: str = "") -> str:
    return default if label in (None, "") or str(label).startswith("_") else str(label)


def _color(color: ColorType, alpha: float | None = None) -> str:
    return to_hex(to_rgba(color, alpha), keep_alpha=True).removesuffix("ff")


def _colors(colors: ArrayLike) -> str:
    distinct = list(dict.fromkeys(_color(tuple(row)) for row in np.reshape(colors, (-1, 4))))
    return " ".join(distinct[:6])
