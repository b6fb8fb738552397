"""A matplotlib figure is read whole: what moves is named, what is wrong is refused."""

import pickle
from pathlib import Path
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from m11.figures import style
from m11.site.check.pictures import differences, record
from m11.site.render.pictures import files, html
from m11.site.run.pictures import read

X = np.linspace(0, 1, 11)
GRID = np.add.outer(X**2, X**2)


def take(draw, *arguments):
    axes = Figure(figsize=(5, 4)).add_subplot(xlim=(0, 1), ylim=(0, 1))
    draw(axes, *arguments)
    return read(axes, name="fig", docs=None)


# Each drawing takes a number, and changes when it goes from 0.5 to 0.6.
DRAWINGS = {
    "trait « a »": lambda axes, v: axes.plot(X, np.where(np.arange(11) == 5, v, X), label="a"),
    "points « nuage »": lambda axes, v: axes.scatter([0.1, 0.2], [0.3, v], label="nuage"),
    "zone « bande »": lambda axes, v: axes.fill_between(X, 0, v * X, label="bande"),
    "zone « barres » n° 2": lambda axes, v: axes.bar([0.2, 0.7], [0.3, v], 0.1, label="barres"),
    "zone « plage »": lambda axes, v: axes.axvspan(0.1, v, label="plage"),
    "trait « bâtons »": lambda axes, v: axes.vlines([0.2, 0.4], 0, [v, 0.3], label="bâtons"),
    "trait « seuil »": lambda axes, v: axes.axhline(v, label="seuil"),
    "trait n° 1": lambda axes, v: axes.contour(X, X, GRID, [v, 9]),
    "zone n° 1": lambda axes, v: axes.contourf(X, X, GRID, [0, v]),
    "flèche n° 1": lambda axes, v: axes.annotate("", (v, v), (0, 0), arrowprops={"arrowstyle": "->"}),
    "flèche « champ »": lambda axes, v: axes.quiver([0], [0], [v], [1], label="champ"),
    "texte « ici »": lambda axes, v: (axes.plot(X), axes.text(v, 0.5, "ici")),
    "trait « teinte »": lambda axes, v: axes.plot(X, color=(v, 0, 0), label="teinte"),
    "trait « épais »": lambda axes, v: axes.plot(X, lw=v, label="épais"),
    "trait « tirets »": lambda axes, v: axes.plot(X, ls="--" if v > 0.55 else "-", label="tirets"),
    "axe x": lambda axes, v: (axes.plot(X), axes.set_xticks([0, 1], ["zéro", f"{v}"])),
    "axe y": lambda axes, v: (axes.plot(X), axes.set(yscale="log", ylim=(v / 100, 1))),
    "repère": lambda axes, v: (axes.plot(X), axes.set_position((0.1, 0.1, v, 0.8))),
    "panneau 2, trait n° 1": lambda axes, v: axes.twinx().plot([0, 1, 2], [0, v, 1]),
    "zone « boîtes »": lambda axes, v: axes.boxplot([v * X], patch_artist=True, label="boîtes"),
    "légende": lambda axes, v: axes.legend(axes.plot(X), [f"$x^{{{v}}}$"]),
}


def legend(axes, v, **options):
    lines = axes.plot(X, "r", X**2, "b")
    axes.legend(lines if v < 0.55 else lines[::-1], ["L₁", "L₂"], **options)


def either(v, first, second):
    return first if v < 0.55 else second


# These leave every point where it was.
DRAWINGS |= {
    "légende n° 1, ligne 1": legend,
    "légende n° 1 :": lambda axes, v: legend(axes, 0, loc=either(v, "upper left", "center")),
    "légende n° 2": lambda axes, v: (legend(axes, 0), axes.figure.legend(axes.plot(X, lw=v), ["a"])),
    "axe secondaire n° 1": lambda axes, v: (
        axes.plot(X),
        axes.secondary_xaxis("top", functions=(lambda x: x * v, lambda x: x / v)),
    ),
    "drawstyle": lambda axes, v: axes.step(X, X, where=either(v, "pre", "post")),
    "« bande », recouvre": lambda axes, v: (
        axes.plot(X, X),
        axes.fill_between(X, 0, 1, zorder=either(v, 1, 3), label="bande"),
    ),
    "« b », recouvre": lambda axes, v: [
        axes.axvspan(0, 0.5, label=name, color=name) for name in either(v, "br", "rb")
    ],
    "tailles": lambda axes, v: axes.scatter([0, 1], [0, 1], s=either(v, [9, 40], [40, 9])),
    "couleurs": lambda axes, v: axes.scatter(X[:3], X[:3], c=list(either(v, "rbr", "rbb"))),
    "marque": lambda axes, v: axes.scatter(X, X, marker=either(v, "o", "s")),
    "markevery": lambda axes, v: axes.plot(X, X, "o", markevery=either(v, 1, 2)),
    "forme": lambda axes, v: axes.annotate(
        "", (1, 1), (0, 0), arrowprops={"arrowstyle": either(v, "->", "<-")}
    ),
    "échelle": lambda axes, v: axes.quiver([0], [0], [1], [1], scale=v),
    "tirets :": lambda axes, v: axes.hlines([0.2], 0, 1, linestyles=either(v, "-", "--")),
    "bord": lambda axes, v: axes.bar([0.5], [1], edgecolor=(v, 0, 0)),
    "verticalalignment": lambda axes, v: (axes.plot(X), axes.text(0, 0, "a", va=either(v, "top", "bottom"))),
    "axe y, gridOn": lambda axes, v: (axes.plot(X), axes.grid(v > 0.55, axis="y")),
    "axe x, labelsize": lambda axes, v: (axes.plot(X), axes.tick_params("x", labelsize=10 * v)),
    "axes :": lambda axes, v: (axes.plot(X), axes.axis(v < 0.55)),
    "place de « note »": lambda axes, v: (axes.plot(X), axes.figure.text(v, 0, "note")),
}


@pytest.mark.parametrize("element", DRAWINGS)
def test_what_moved_is_named(element):
    before, after = (take(DRAWINGS[element], v)[0] for v in (0.5, 0.6))
    assert differences(before, record(before)) == []
    assert any(element in change for change in differences(after, record(before)))


@pytest.mark.parametrize("rank", [1, 77, 333, 498])
def test_any_point_of_a_cloud_counts_and_rounding_noise_does_not(rank):
    rng = np.random.default_rng(rank)
    cloud = rng.uniform(0.1, 0.9, (2, 500))
    moved, noisy = cloud.copy(), cloud + 1e-6 * rng.normal(size=cloud.shape)
    moved[1, rank] += 0.01
    pictures = [take(lambda axes, xy: axes.scatter(*xy), xy)[0] for xy in (cloud, moved, noisy)]
    reference = record(pictures[0])
    assert len(reference) < 600
    assert [len(differences(picture, reference)) for picture in pictures] == [0, 1, 0]


def test_a_reference_saved_on_windows_holds_and_a_damaged_one_is_reported():
    picture = take(DRAWINGS["trait « seuil »"], 0.5)[0]
    reference = record(picture)
    assert differences(picture, reference.replace("\n", "\r\n")) == []
    assert "n’est pas un nombre" in differences(picture, reference.replace(" 0.5", " x"))[0]
    assert "a bougé" in differences(picture, reference.replace(" 0.5", " nan"))[0]
    assert differences(picture, reference + "trait « b »\t\n") == ["trait « b » : n’est plus dessiné"]
    assert "absent de la référence" in differences(picture, "")[0]


def ordinary():
    figure, axes = style.canvas("x", "y", title="Titre")
    axes.fill_between(X, 0, X / 4, color=style.FAINT, label="bande")
    axes.bar([0.2, 0.7], [0.3, 0.4], 0.1, alpha=0.5)
    axes.vlines([0.4], 0, 0.3)
    axes.scatter(X, X**2 / 2, zorder=2)
    axes.annotate("", (0.4, 0.8), (0.2, 0.6), arrowprops={"arrowstyle": "->"})
    style.curve(axes, np.c_[X, X], style.L1, "L1")
    style.dot(axes, (0.1, 0.9), label="point")
    style.write(axes, (0.14, 0.9), "ici", of="point")
    return figure


def test_a_reference_stored_by_the_last_release_holds_or_only_gains_lines():
    def against(figure, name):
        reference = (Path(__file__).parent / "released.figures" / name).read_text(encoding="utf-8")
        picture = read(figure, name="fig", docs=None)[0]
        assert set(reference.splitlines()) <= set(record(picture).splitlines())
        return differences(picture, reference)

    assert against(ordinary(), "fig-ordinary.txt") == []
    figure = ordinary()
    figure.axes[0].legend(figure.axes[0].lines[:1], ["L₁"])
    added = against(figure, "fig-legend.txt")
    assert [change.partition(" : ")[0] for change in added] == ["légende n° 1", "légende n° 1, ligne 1"]
    assert "absent de la référence (L₁ ; #c24e00 ; 2 -)" in added[1]


def two_curves(axes, at, of):
    axes.plot([0, 1], [0.5, 0.5], label="haut")
    axes.plot([0, 1], [0.4, 0.4], label="bas")
    axes.text(0.8, 0.52, "H", label="haut")
    axes.text(*at, "B", label=of)


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda axes: axes.text(0, 0, "seul"), "ne dessine rien"),
        (lambda axes: axes.plot([0, np.nan], label="a"), "NaN ou l’infini dans « a »"),
        (lambda axes: axes.scatter([0, 1], [0, np.inf]), "NaN"),
        (lambda axes: axes.bar([0], [np.nan]), "NaN"),
        (lambda axes: axes.plot(2, 0.5, "o", label="a"), "« a » sort du repère"),
        (lambda axes: axes.table([["a"]]), "contient un Table"),
        (lambda axes: axes.figure.add_subplot(projection="3d"), "contient un Axes3D"),
        (lambda axes: axes.figure.add_artist(Line2D([0, 1], [0, 1])), "contient un Line2D"),
        (lambda axes: axes.imshow(GRID), "matricielle"),
        (lambda axes: two_curves(axes, (0.2, 0.9), "bas"), "loin de « bas »"),
        (lambda axes: two_curves(axes, (0.2, 0.52), "bas"), "plus près de « haut »"),
        (lambda axes: two_curves(axes, (0.2, 0.39), "bas"), "« bas » traverse"),
        (lambda axes: two_curves(axes, (0.8, 0.53), "haut"), "se chevauchent"),
        (lambda axes: two_curves(axes, (0.2, 0.35), "autre"), "n’est pas dessiné"),
    ],
)
def test_a_faulty_drawing_is_refused(draw, cause):
    with pytest.raises(ValueError, match=cause):
        take(draw)


@pytest.mark.parametrize("value", [None, [], 3])
def test_a_block_must_end_on_a_drawing(value):
    with pytest.raises(ValueError, match="dernière ligne"):
        read(value, name="fig", docs=None)


def test_drawn_gives_points_areas_and_texts():
    def draw(axes):
        two_curves(axes, (0.2, 0.35), "bas")
        axes.fill([0, 1, 0], [0, 0, 0.3], color="red", label="zone")

    drawn = take(draw)[1]
    assert drawn["haut"].tolist() == [[0, 0.5], [1, 0.5]]
    assert (set(drawn), len(drawn), drawn.color("zone")) == ({"haut", "bas", "zone"}, 3, "#ff0000")
    assert [drawn.covers("zone", point) for point in [(0.1, 0.1), (0.9, 0.2)]] == [True, False]
    assert drawn.distance("bas", (0.3, 0.1)) == pytest.approx(0.3)
    assert drawn.texts["B"].tolist() == [0.2, 0.35]
    with pytest.raises(ValueError, match="il y a : zone, haut, bas"):
        drawn["milieu"]


def test_a_list_of_figures_gives_panels():
    figures = [Figure(), Figure()]
    for height, figure in enumerate(figures):
        figure.gca().plot(0, height, "o", label="a")
    drawn = read(figures, name="fig", docs=None)[1]
    assert [panel["a"][1] for panel in drawn] == [drawn[0]["a"][1], drawn[-1]["a"][1]] == [0, 1]
    with pytest.raises(ValueError, match="plusieurs panneaux"):
        drawn["a"]


def test_the_svg_is_reproducible_and_texts_stay_text():
    def draw(axes):
        axes.plot(X)
        axes.text(0.5, 0.5, '<b id="x_1">#abcdef\n0.123456 &', ha="center")

    picture = take(draw)[0]
    assert pickle.loads(pickle.dumps(picture)) == take(draw)[0]
    for markup in (files(picture, "a < b")[".svg"], html(picture, "a < b", "")):
        assert {'<b id="x_1">#abcdef', "0.123456 &"} <= set(fromstring(markup).itertext())
