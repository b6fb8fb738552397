"""Ce qu’une figure matplotlib a d’inhabituel : chaque détail ajoute une ligne à sa référence."""

from collections.abc import Iterator

import numpy as np
from matplotlib.artist import Artist, getp
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import same_color
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.quiver import Quiver
from matplotlib.text import Text

# Par sorte d’élément, des propriétés de matplotlib et leurs valeurs habituelles.
_USUAL: dict[type, dict[str, list[object]]] = {
    Line2D: {"drawstyle": ["default"], "fillstyle": ["full"], "markevery": [None], "gapcolor": [None]},
    Text: {"verticalalignment": ["baseline", "center"], "fontstyle": ["normal"], "alpha": [None]},
    Patch: {"linestyle": ["solid", "-"], "linewidth": [0.0, 1.0]},
    Collection: {"hatch": [None]},
    Axes: {"zorder": [0], "visible": [True]},
    Axis: {"visible": [True], "scale": ["linear", "log"]},
}
_TICKS = {"gridOn": [0], "labelsize": [10, 12], "rotation": [0], "labelbottom": [1], "labelleft": [1]}
_CIRCLE_VERTICES = 26


def of(artist: Artist) -> Iterator[tuple[str, object]]:
    """Donne le nom et la valeur de chaque détail."""
    for kind, properties in _USUAL.items():
        for key, usual in properties.items():
            if isinstance(artist, kind) and str(getp(artist, key)) not in map(str, usual):
                yield key, getp(artist, key)
    match artist:
        case Line2D() if not same_color(artist.get_markeredgecolor(), artist.get_color()):
            yield "bord", artist.get_markeredgecolor()
        case Text() if background := artist.get_bbox_patch():
            yield "fond", background.get_facecolor()
        case FancyArrowPatch():
            form = [type(artist.get_arrowstyle()).__name__, vars(artist.get_connectionstyle())]
            if form != ["CurveB", {"rad": 0}]:
                yield "forme", form
        case Quiver():
            yield "échelle", [artist.scale, artist.angles, artist.pivot]
        case Patch() | Collection():
            yield from _fills(artist)
        case Axes() if not artist.axison:
            yield "axes", "cachés"
        case Axis():
            for key, value in artist.get_tick_params().items():
                if value not in _TICKS.get(key, [value]):
                    yield key, str(value)


def _fills(artist: Patch | Collection) -> Iterator[tuple[str, object]]:
    edges, faces = (np.reshape(getp(artist, key), (-1, 4)) for key in ("edgecolor", "facecolor"))
    if faces[:, 3].any() and edges[:, 3].any() and not np.array_equal(edges, faces):
        yield "bord", edges
    if isinstance(artist, Patch):
        return
    varying = {"couleurs": faces if len(faces) else edges, "épaisseurs": np.array(artist.get_linewidth())}
    if isinstance(artist, PathCollection):
        varying["tailles"] = artist.get_sizes()
        if any(len(path) != _CIRCLE_VERTICES for path in artist.get_paths()):
            yield "marque", [path.vertices for path in artist.get_paths()]
    else:
        varying["places"] = np.asarray(artist.get_offsets())
    yield from ((key, values) for key, values in varying.items() if len(np.unique(values, axis=0)) > 1)
    if any(dashes for _, dashes in getp(artist, "linestyle")):
        yield "tirets", artist.get_linestyle()
