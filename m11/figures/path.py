"""Les figures du chemin de régularisation : les poids, et la courbe de validation."""

from collections.abc import Sequence
from itertools import cycle, product
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from m11.arrays import Array
from m11.figures import style
from m11.french import number

C_LABEL, WEIGHT_LABEL, LOSS_LABEL = "C (échelle log)", "Poids", "Log-loss de validation"

_VISIBLE_ERROR = 5e-5  # Cadrer sur une erreur type plus petite ne montrerait que des arrondis.
_MOST_LABELS, _MOST_FLAT = 10, 100
_LABEL_SIZE = style.FONT_SIZE - 1
_LINE_HEIGHT = 1.2 * _LABEL_SIZE
_WIDEST_LABEL = 125
_LEADER = 16


class _Label(NamedTuple):
    text: str
    height: float
    color: str


def weights(
    x: ArrayLike, coefs: ArrayLike, names: Sequence[str], *, xlabel: str = C_LABEL, log: bool = True
) -> Figure:
    """Trace un poids par courbe, nommée à son extrémité."""
    left = 52 if 1 <= np.abs(np.asarray(coefs)).max() < 100 else 62  # la place des graduations
    figure, axes = style.canvas(xlabel, WEIGHT_LABEL, height=290, left=left)
    draw_weights(axes, x, coefs, names, log=log)
    return figure


def validation(
    Cs: ArrayLike, mean_losses: ArrayLike, standard_errors: ArrayLike, index_min: int, index_1se: int
) -> Figure:
    """Trace la perte de validation, son erreur type et les deux choix de C."""
    figure, axes = style.canvas(C_LABEL, LOSS_LABEL, left=62)
    draw_validation(axes, Cs, mean_losses, standard_errors, index_min, index_1se)
    return figure


def draw_weights(axes: Axes, x: ArrayLike, coefs: ArrayLike, names: Sequence[str], *, log: bool) -> None:
    """Dessine les poids dans un repère existant, qu’il rétrécit pour loger les noms à sa droite."""
    order = np.argsort(x, kind="stable")
    x, coefs = np.asarray(x, float)[order], np.asarray(coefs, float)[order]
    if np.abs(coefs[-1]).sum() < np.abs(coefs[0]).sum() / 2:
        # En fonction de λ, l’axe est retourné : les poids grandissent vers les noms.
        x, coefs = x[::-1], coefs[::-1]
    named = _those_that_fit(_by_prominence(coefs), names, lines=int(_size(axes)[1] / _LINE_HEIGHT) - 2)
    grey = sorted(set(range(len(names))) - set(named))
    marker = "o" if x[0] == x[-1] else ""

    axes.axhline(0, color=style.FAINT, lw=1)
    # Sur une table large, des milliers de poids restent nuls : l’axe les montre déjà.
    for j in grey:
        if len(grey) <= _MOST_FLAT or coefs[:, j].any():
            axes.plot(x, coefs[:, j], color=style.GREY, lw=0.7, marker=marker, label=names[j])
    labels = []
    for j, (dashes, color) in zip(sorted(named), cycle(product(("-", (0, (3, 1.2))), style.SERIES))):
        axes.plot(x, coefs[:, j], color=color, ls=dashes, lw=1.8, marker=marker, label=names[j])
        labels.append(_Label(named[j], coefs[-1, j], color))
    if grey:
        text = "1 autre" if len(grey) == 1 else f"{number(len(grey))} autres"
        labels.append(_Label(text, float(np.median(coefs[-1, grey])), style.GREY))
    _label_ends(axes, labels)
    _x_axis(axes, x, log)


def draw_validation(
    axes: Axes,
    Cs: ArrayLike,
    mean_losses: ArrayLike,
    standard_errors: ArrayLike,
    index_min: int,
    index_1se: int,
) -> None:
    """Dessine la courbe de validation dans un repère existant, cadrée sur le fond de la cuvette."""
    Cs, means, errors = (np.asarray(values, float) for values in (Cs, mean_losses, standard_errors))
    order = np.argsort(Cs)
    best, error = means[index_min], errors[index_min]
    axes.fill_between(
        Cs[order], (means - errors)[order], (means + errors)[order], color=style.BLUE, alpha=0.15, lw=0
    )
    axes.axhline(best + error, color=style.GREY, lw=1, ls=(0, (4, 3)), label="seuil")
    style.curve(axes, np.c_[Cs, means][order], style.BLUE, "perte")
    _x_axis(axes, Cs[order], log=True)
    if error > _VISIBLE_ERROR:
        axes.set_ylim(best - 2 * error, best + 9 * error)

    choices = (
        ("1se", "une erreur type", index_1se, style.ORANGE, "s", 0.93),
        ("minimum", "minimum", index_min, style.GREEN, "o", 0.72),
    )
    for label, text, index, color, marker, level in choices:
        C, (low, high) = Cs[index], axes.get_ylim()
        side = "left" if np.log(C / Cs.min()) <= 0.65 * np.log(Cs.max() / Cs.min()) else "right"
        # Écrit vers la gauche, le minimum croiserait l’autre repère : il passe alors sous la bande.
        below = label == "minimum" and side == "right" and error > _VISIBLE_ERROR
        top = low + (0.045 if below else level) * (high - low)
        words = (", " if below else "\n").join([text, f"C = {number(C, '.2g')}"])
        gap = 4 if side == "left" else -4
        shift = offset_copy(axes.transData, axes.get_figure(root=True), gap, 0, "points")
        style.curve(axes, [(C, means[index]), (C, top)], color, lw=1, ls=":", scaley=False)
        style.dot(axes, (C, means[index]), color, label, marker)
        style.write(axes, (C, top), words, color, side, transform=shift)


def _by_prominence(coefs: Array) -> list[int]:
    """Classe les colonnes par leur part de ‖w‖₁ le long du chemin : entrer tôt compte, peser lourd aussi."""
    sizes = np.abs(coefs)
    norms = sizes.sum(axis=1, keepdims=True)
    shares = sizes / np.where(norms, norms, 1)
    return np.argsort(-shares.mean(axis=0) - shares[-1], kind="stable").tolist()


def _those_that_fit(candidates: list[int], names: Sequence[str], lines: int) -> dict[int, str]:
    """Renvoie le texte des premières étiquettes, tant qu’elles tiennent en `lines` lignes."""
    texts = {}
    if len(candidates) > _MOST_LABELS:
        candidates = candidates[: _MOST_LABELS - 2]
    for j in candidates:
        text = _wrap(names[j])
        if text.count("\n") < lines:
            texts[j] = text
            lines -= text.count("\n") + 1
    return texts


def _x_axis(axes: Axes, x: Array, log: bool) -> None:
    """Cadre les abscisses sur les données, avec autant de graduations que la largeur en loge."""
    room = max(2, int(_size(axes)[0] / 38))
    if log:
        style.log_x(axes)
        low, high = np.log10([x.min(), x.max()])
        if high - low >= 2:
            decades = np.arange(np.ceil(low - 1e-9), high + 1e-9)
            axes.xaxis.set_major_locator(FixedLocator(list(10 ** decades[:: ceil(len(decades) / room)])))
        elif high - low >= 0.8 or high == low:
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        else:
            axes.xaxis.set_major_locator(MaxNLocator(3))
    if x[0] != x[-1]:
        axes.set_xlim(x[0], x[-1])


def _label_ends(axes: Axes, labels: list[_Label]) -> None:
    """Écrit chaque nom à droite du repère, au plus près de sa courbe, et l’y relie par un trait."""
    figure = axes.get_figure(root=True)
    width, height = _size(axes)
    margin = _LEADER + max(_width(line) for label in labels for line in label.text.split("\n"))
    remaining = max(width - margin + 6, width / 3)
    box = axes.get_position()
    axes.set_position((box.x0, box.y0, box.width * remaining / width, box.height))
    axes.set_in_layout(True)  # Une mise en page automatique garde la main : elle logera les noms elle-même.

    labels = sorted(labels, key=lambda label: label.height)
    low, high = axes.get_ylim()
    ends = np.array([(label.height - low) / (high - low) for label in labels])
    sizes = np.array([label.text.count("\n") + 1 for label in labels]) * _LINE_HEIGHT / height
    beside = offset_copy(axes.transAxes, figure, _LEADER, 0, "points")
    reach = 1 + np.array([2, _LEADER - 3]) / remaining
    for label, end, level in zip(labels, ends, _spread(ends, sizes), strict=True):
        leader = np.c_[reach, (end, level)]
        style.curve(axes, leader, label.color, lw=0.6, transform=axes.transAxes, clip_on=False)
        style.write(
            axes, (1, level), label.text, label.color, transform=beside, size=_LABEL_SIZE, linespacing=1
        )


def _spread(wanted: Array, sizes: Array) -> Array:
    """Écarte au minimum des étiquettes triées pour qu’elles tiennent entre 0 et 1 sans se toucher.

    Une fois ôtée la place des étiquettes du dessous, il suffit que les positions croissent : c’est
    une régression isotone.
    """
    stacked = np.cumsum(sizes) - sizes / 2
    return stacked + _closest_increasing(wanted - stacked).clip(0, 1 - sizes.sum())


def _closest_increasing(values: Array) -> Array:
    """Remplace par leur moyenne les voisins mal rangés. scipy le ferait, pour 14 Mo dans un navigateur."""
    groups: list[list[float]] = []
    for value in values:
        group = [value]
        while groups and np.mean(groups[-1]) > np.mean(group):
            group = groups.pop() + group
        groups.append(group)
    return np.concatenate([np.full(len(group), np.mean(group)) for group in groups])


def _wrap(name: str) -> str:
    """Coupe un nom trop long en lignes, de préférence après un espace ou un tiret, sans rien en ôter."""
    if _width(name) <= _WIDEST_LABEL:
        return name
    fits = max(1, int(len(name) * _WIDEST_LABEL / _width(name)))
    last = max(name.rfind(separator, fits // 3, fits) for separator in " _-")
    cut = last + 1 if last >= 0 else fits
    return f"{name[:cut].rstrip()}\n{_wrap(name[cut:])}"


def _width(text: str) -> float:
    font = FontProperties(size=_LABEL_SIZE)
    return text_to_path.get_text_width_height_descent(text.replace("\n", " "), font, ismath=False)[0]


def _size(axes: Axes) -> Array:
    """Renvoie la largeur et la hauteur du repère, en points."""
    return np.array(axes.bbox.size) * 72 / axes.figure.dpi
