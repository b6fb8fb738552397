"""Le style commun : palette d’Okabe et Ito, virgules décimales, texte lisible sur un téléphone.

Une figure mesure 360 points de large : sur un téléphone, un point vaut à peu près un pixel.
Ce qu’un trait reçoit comme `label` est relu par les vérifications de la légende.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from m11.french import number

# La feuille de style du site donne à chacune de ces couleurs sa variante sombre.
INK, GREY, FAINT = "#212529", "#6b7280", "#c9ced6"
BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = "#0072b2", "#c24e00", "#00805e", "#a84d86", "#946800", "#2b87b8"
SERIES = (BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY)
L1, L2 = ORANGE, BLUE

WIDTH, FONT_SIZE = 360, 12.5


def canvas(
    xlabel: str, ylabel: str, *, height: int = 270, title: str = "", left: int = 52, right: int = 12
) -> tuple[Figure, Axes]:
    """Crée une figure à un seul repère, haute de `height` points, dont `left` et `right` sont les marges."""
    bottom = 44
    top = 28 if title else 10
    figure = Figure(figsize=(WIDTH / 72, height / 72))
    box = (left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (bottom + top) / height)
    axes = figure.add_axes(box)
    dress(axes, xlabel, ylabel, title)
    axes.xaxis.set_label_coords(0.5, -26 / (height - bottom - top))
    axes.yaxis.set_label_coords(-(left - 17) / (WIDTH - left - right), 0.5)
    return figure, axes


def dress(axes: Axes, xlabel: str, ylabel: str, title: str = "") -> None:
    """Applique le style du cours à un repère, sans toucher aux réglages globaux de matplotlib."""
    axes.set_xlabel(xlabel, color=INK, size=FONT_SIZE)
    axes.set_ylabel(ylabel, color=INK, size=FONT_SIZE)
    axes.set_title(title, color=INK, size=FONT_SIZE, weight="bold", y=1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.tick_params(color=GREY, labelcolor=INK, labelsize=FONT_SIZE - 0.5, length=3)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))


def log_x(axes: Axes) -> None:
    """Passe les abscisses en échelle logarithmique, graduée en clair (0,01 plutôt que 10⁻²)."""
    axes.set_xscale("log")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))


def write(
    axes: Axes, at: Any, text: str, color: str = INK, ha: str = "left", *, of: str = "", **options: Any
) -> None:
    """Écrit un texte tel quel, en coordonnées des données ; `of` est le `label` de ce qu’il désigne."""
    options = {"size": FONT_SIZE, "va": "center", "label": of, **options}
    axes.text(at[0], at[1], text, color=color, ha=ha, parse_math=False, **options)


def curve(axes: Axes, points: ArrayLike, color: str, label: str = "", **options: Any) -> None:
    """Relie des points donnés ligne par ligne."""
    x, y = np.asarray(points).T
    axes.plot(x, y, color=color, label=label, **{"lw": 2, **options})


def dot(axes: Axes, at: ArrayLike, color: str = INK, label: str = "", marker: str = "o") -> None:
    curve(axes, np.atleast_2d(at), color, label, marker=marker, ms=7, mew=1.8, ls="", zorder=5)
