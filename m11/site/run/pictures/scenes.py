"""Joue un explorateur : sa scène d’ouverture devient la figure fixe, ses états entrent dans la référence."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import isclose, isfinite, prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from m11.site.picture import FINGERPRINT, Control, Fact, Live, Panel, Picture
from m11.site.run.pictures import engine, facts, labels
from m11.site.run.pictures.drawn import Drawn
from m11.site.run.pictures.shapes import Axis, Chart, Points, Shape

EVERY_STATE, LATTICE = 300, 64
"""Au-delà de `EVERY_STATE` états, on parcourt chaque commande seule, puis une grille d’au plus `LATTICE`."""

Ranks = tuple[int, ...]
Json = Any
"""Ce que survey.js renvoie."""


class States:
    """Les scènes d’un explorateur, relues à la demande."""

    def __init__(self, explorer: Any, docs: Path) -> None:
        self.script = docs / engine.FOLDER / f"{explorer.name}.js"
        self.values = {dial.key: _plain(dial.values) for dial in explorer.controls}
        if len(self.values) < len(explorer.controls):
            raise ValueError("deux commandes de l’explorateur ont la même clé")
        self.data = _plain(dict(explorer.data))
        dials = [{"key": key, "values": values} for key, values in self.values.items()]
        setting = {"controls": dials, "data": self.data}
        self.setting = json.dumps(setting, ensure_ascii=False, separators=(",", ":"))
        self.opening = tuple(self._rank(dial.key, dial.start) for dial in explorer.controls)
        self.surveyed = _states([len(values) for values in self.values.values()], self.opening)
        self.scenes: dict[Ranks, tuple[str, bytes]] = {}

    def survey(self, states: list[Ranks]) -> Json:
        """Fait dessiner des états, les garde, et renvoie leur relevé."""
        answer, points = engine.call("survey", self.script, f"{self.setting}, {json.dumps(states)}")
        report = json.loads(answer)
        self.scenes |= {ranks: (scene, points) for ranks, scene in zip(states, report["scenes"], strict=True)}
        return report

    def at(self, values: dict[str, float | str]) -> Drawn:
        """La scène pour ces valeurs des commandes ; les autres restent à l’ouverture."""
        moved = {key: self._rank(key, value) for key, value in values.items()}
        ranks = tuple(moved.get(key, rank) for key, rank in zip(self.values, self.opening, strict=True))
        if ranks not in self.scenes:
            self.survey([ranks])
        return self.drawn(ranks)

    def drawn(self, ranks: Ranks) -> Drawn:
        """Un état déjà relevé."""
        scene, points = json.loads(self.scenes[ranks][0]), np.frombuffer(self.scenes[ranks][1]).reshape(-1, 2)

        def shape(kind: str, name: str, text: str, color: str, start: int, end: int) -> Shape:
            return Shape(kind, name, points[start:end], color, text=text)

        panels = [
            Drawn([shape(*one) for one in panel["shapes"]], tuple(panel["xlim"]), tuple(panel["ylim"]))
            for panel in scene["panels"]
        ]
        whole = Drawn.of(panels) if len(panels) > 1 else panels[0]
        message, readout = scene["message"], dict(scene["readout"])
        return replace(whole, explorer=self, message=message, readout=readout, value=scene["value"])

    def _rank(self, key: str, wanted: float | str) -> int:
        if key not in self.values:
            raise ValueError(f"l’explorateur n’a pas de commande « {key} » ; il a : {', '.join(self.values)}")
        for rank, value in enumerate(self.values[key]):
            if isinstance(value, str) or isinstance(wanted, str):
                if value == wanted:
                    return rank
            elif isclose(value, wanted, rel_tol=1e-6, abs_tol=1e-12):
                return rank
        raise ValueError(f"la commande « {key} » ne passe pas par {wanted}")


def play(explorer: Any, docs: Path) -> tuple[Picture, Drawn]:
    """Exécute dans chaque état contrôlé le script d’un `Explorer`, classe que le site n’importe pas."""
    states = States(explorer, docs)
    report = states.survey(states.surveyed)
    answer, _ = engine.call("opening", states.script, f"{states.setting}, {list(states.opening)}")
    opening = json.loads(answer)
    charts = [_chart(chart) for chart in opening["charts"]]
    if not (charts and all(chart.shapes for chart in charts)):
        raise ValueError("l’explorateur ne dessine rien")
    for chart in charts:
        labels.check(chart)
    drawn = states.at({})
    panels = tuple(
        Panel(one["svg"], one["width"], one["height"], tuple(one["margins"]), bool(one["frame"].get("equal")))
        for one in opening["charts"]
    )
    if not explorer.controls:
        return Picture(panels, tuple(facts.describe(charts))), drawn
    _check_controls(states)
    controls = tuple(
        Control(dial.key, dial.label, tuple(states.values[dial.key]), rank, shown)
        for dial, rank, shown in zip(explorer.controls, states.opening, opening["shown"], strict=True)
    )
    address, longest = f"{engine.FOLDER}/{explorer.name}.js", max(report["messages"], key=len)
    live = Live(address, controls, states.setting, drawn.message, longest, opening["readout"])
    return Picture(panels, (*facts.describe(charts), *_facts(states, controls, report)), live), drawn


def _states(sizes: list[int], opening: Ranks) -> list[Ranks]:
    """Choisit les états à contrôler, l’ouverture en premier."""
    counts = list(sizes)
    while prod(sizes) > EVERY_STATE and prod(counts) > LATTICE:
        counts[counts.index(max(counts))] -= 1
    grid = [
        [k * (size - 1) // max(1, count - 1) for k in range(count)]
        for size, count in zip(sizes, counts, strict=True)
    ]
    alone = [(*opening[:k], rank, *opening[k + 1 :]) for k, size in enumerate(sizes) for rank in range(size)]
    return list(dict.fromkeys([opening, *alone, *product(*grid)]))


def _check_controls(states: States) -> None:
    def look(scene: Drawn) -> object:
        shapes = [(one.text, one.color, one.points.tobytes()) for one in scene.shapes]
        return shapes, scene.message, scene.readout

    opening = look(states.at({}))
    for key, values in states.values.items():
        if all(look(states.at({key: value})) == opening for value in values):
            raise ValueError(f"la commande « {key} » ne change ni élément nommé, ni message, ni relevé")


def _facts(states: States, controls: tuple[Control, ...], report: Json) -> Iterator[Fact]:
    opening = states.at({})
    for control in controls:
        yield facts.of_data(f"commande {control.key}", [control.label, control.shown, control.values])
    for key, value in states.data.items():
        yield facts.of_data(f"donnée {key}", value)
    yield Fact("message", opening.message)
    yield from (Fact(facts.title("readout", key), text) for key, text in opening.readout.items())
    yield Fact("états contrôlés", str(len(states.surveyed)))
    for key, trace in report["traces"]:
        panel, kind, name = key.split("\t")
        prefix = f"panneau {int(panel) + 1}, " if panel and opening.panels else ""
        numbers = (float(trace["x"]), float(trace["y"])) if trace["points"] else ()
        points = f" {trace['points']} points," if trace["points"] else ""
        words = f"{trace['states']} fois,{points} {trace['hash']:08x}"
        element = f"au fil des états, {prefix}{facts.title(kind, name)}"
        yield Fact(element, words, numbers, (FINGERPRINT,) * len(numbers))


def _chart(chart: Json) -> Chart:
    frame, height = chart["frame"], chart["height"]

    def upright(pixels: ArrayLike) -> Points:
        return np.array(pixels, float).reshape(-1, 2) * (1, -1) + (0, height)

    shapes = [
        Shape(
            kind=one["kind"],
            name=one.get("name") or "",
            points=np.array(one["points"], float).reshape(-1, 2),
            color=one["color"],
            style=" ".join(_style(key, value) for key, value in one["style"].items() if value),
            strokes=(upright(one["pixels"]),),
            width=one["style"].get("width", 0),
            text=one.get("text", ""),
            of=one.get("of") or "",
            box=np.sort(upright(one["box"]), axis=0) if "box" in one else None,
        )
        for one in chart["shapes"]
    ]
    x, y = (
        Axis(frame[f"{z}label"], tuple(frame[f"{z}lim"]), bool(frame.get(f"{z}log")), chart[f"{z}ticks"])
        for z in "xy"
    )
    size = (chart["width"], height)
    return Chart(x, y, size, (*size, *chart["margins"]), [frame["title"]], shapes)


def _style(key: str, value: object) -> str:
    if value is True:
        return key
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _plain(value: object) -> Json:
    """Ramène des données à JSON, à sept chiffres : assez pour lire, trop peu pour dépendre du processeur."""
    if isinstance(value, float):
        if not isfinite(value):
            raise ValueError("les données de l’explorateur contiennent NaN ou l’infini")
        return float(f"{round(value, 12):z.7g}")
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, int | str):
        return value
    raise ValueError(f"un explorateur reçoit nombres, textes et listes, pas un {type(value).__name__}")
