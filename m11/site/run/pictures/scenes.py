"""Joue un explorateur : sa scène d’ouverture devient la figure fixe, ses états entrent dans la référence."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import isfinite, prod
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from m11.site.picture import FINGERPRINT, Control, Fact, Live, Panel
from m11.site.run.pictures import engine, facts
from m11.site.run.pictures.drawn import Drawn, Group
from m11.site.run.pictures.shapes import Axis, Points, Shape, Sheet

EVERY_STATE, LATTICE = 300, 64
"""Au-delà de `EVERY_STATE` états, on parcourt chaque commande seule, puis une grille d’au plus `LATTICE`."""

Ranks = tuple[int, ...]
Json = Any
"""Ce que survey.js renvoie."""


class Dial(Protocol):
    """Une commande : un curseur si ses valeurs sont des nombres, un choix si ce sont des textes."""

    key: str
    label: str
    values: ArrayLike
    start: float | str


@runtime_checkable
class Explorer(Protocol):
    """`name` désigne le script qui dessine `data`."""

    name: str
    controls: Sequence[Dial]
    data: Mapping[str, object]


class States:
    """Les scènes d’un explorateur, relues à la demande."""

    def __init__(self, explorer: Explorer, docs: Path) -> None:
        self.explorer, self.docs = explorer, docs
        self.values = {dial.key: _plain(dial.values) for dial in explorer.controls}
        if len(self.values) < len(explorer.controls):
            raise ValueError("deux commandes de l’explorateur ont la même clé")
        self.data = _plain(dict(explorer.data))
        controls = [{"key": key, "values": values} for key, values in self.values.items()]
        self.setting = json.dumps(
            {"controls": controls, "data": self.data}, ensure_ascii=False, separators=(",", ":")
        )
        self.opening = tuple(self._rank(dial.key, dial.start) for dial in explorer.controls)
        self.surveyed = _states([len(values) for values in self.values.values()], self.opening)
        self.scenes: dict[Ranks, tuple[str, bytes]] = {}

    def survey(self, script: engine.Script, states: list[Ranks]) -> Json:
        """Fait dessiner des états, les garde, et renvoie leur relevé."""
        report, numbers = json.loads(script.call("survey", states)), script.numbers()
        self.scenes |= {
            ranks: (scene, numbers) for ranks, scene in zip(states, report["scenes"], strict=True)
        }
        return report

    def at(self, values: dict[str, float | str]) -> Drawn:
        """La scène pour ces valeurs des commandes ; les autres restent à l’ouverture."""
        moved = {key: self._rank(key, value) for key, value in values.items()}
        ranks = tuple(moved.get(key, rank) for key, rank in zip(self.values, self.opening, strict=True))
        if ranks not in self.scenes:
            self.survey(engine.Script(self.docs, self.explorer.name, self.setting), [ranks])
        return self._drawn(ranks)

    def checked(self) -> list[Drawn]:
        """Les scènes que la construction contrôle."""
        return [self._drawn(ranks) for ranks in self.surveyed]

    def _drawn(self, ranks: Ranks) -> Drawn:
        scene, points = json.loads(self.scenes[ranks][0]), np.frombuffer(self.scenes[ranks][1]).reshape(-1, 2)
        groups = [
            Group(
                [
                    Shape(kind, name, points[a:b], color, text=text)
                    for kind, name, text, color, a, b in panel["shapes"]
                ],
                tuple(panel["xlim"]),
                tuple(panel["ylim"]),
            )
            for panel in scene["panels"]
        ]
        return Drawn(groups, len(groups) > 1, self, scene["message"], dict(scene["readout"]), scene["value"])

    def _rank(self, key: str, wanted: float | str) -> int:
        if key not in self.values:
            raise ValueError(f"l’explorateur n’a pas de commande « {key} » ; il a : {', '.join(self.values)}")
        for rank, value in enumerate(self.values[key]):
            if (
                value == wanted
                if isinstance(wanted, str)
                else abs(value - wanted) <= 1e-6 * abs(wanted) + 1e-12
            ):
                return rank
        raise ValueError(f"la commande « {key} » ne passe pas par {wanted}")


@dataclass(frozen=True)
class Played:
    """Tout ce qu’on sait d’un explorateur après l’avoir joué."""

    panels: list[Panel]
    sheets: list[Sheet]
    facts: list[Fact]
    live: Live | None
    states: States


def play(explorer: object, docs: Path) -> Played:
    """Exécute le script dans chaque état contrôlé."""
    if not isinstance(explorer, Explorer):
        raise ValueError("un explorateur est un Explorer : un script, ses commandes et ses données")
    states = States(explorer, docs)
    script = engine.Script(docs, explorer.name, states.setting)
    report = states.survey(script, states.surveyed)
    opening = json.loads(script.call("opening", states.opening))
    sheets = [_sheet(sheet) for sheet in opening["charts"]]
    if not (sheets and all(sheet.shapes for sheet in sheets)):
        raise ValueError("l’explorateur ne dessine rien")
    panels = [
        Panel(one["svg"], one["width"], one["height"], tuple(one["margins"]), bool(one["frame"].get("equal")))
        for one in opening["charts"]
    ]
    if not explorer.controls:
        return Played(panels, sheets, [], None, states)
    _check_controls(states)
    controls = tuple(
        Control(dial.key, dial.label, len(values), rank, shown, tuple(values) * isinstance(values[0], str))
        for dial, values, rank, shown in zip(
            explorer.controls, states.values.values(), states.opening, opening["shown"], strict=True
        )
    )
    message, longest = states.at({}).message, max(report["messages"], key=len)
    live = Live(
        f"{engine.FOLDER}/{explorer.name}.js", controls, states.setting, message, longest, opening["readout"]
    )
    return Played(panels, sheets, list(_facts(states, controls, report)), live, states)


def _states(sizes: list[int], opening: Ranks) -> list[Ranks]:
    """Choisit les états à contrôler, l’ouverture en premier."""
    counts = list(sizes)
    while prod(sizes) > EVERY_STATE and prod(counts) > LATTICE:
        counts[counts.index(max(counts))] -= 1
    grid = [
        [k * (size - 1) // max(1, count - 1) for k in range(count)]
        for size, count in zip(sizes, counts, strict=True)
    ]
    alone = [_moved(opening, k, rank) for k, size in enumerate(sizes) for rank in range(size)]
    return list(dict.fromkeys([opening, *alone, *product(*grid)]))


def _moved(ranks: Ranks, control: int, rank: int) -> Ranks:
    return (*ranks[:control], rank, *ranks[control + 1 :])


def _check_controls(states: States) -> None:
    def look(scene: Drawn) -> object:
        shapes = [
            (one.text, one.color, one.points.tobytes()) for group in scene.groups for one in group.shapes
        ]
        return shapes, scene.message, scene.readout

    opening = look(states.at({}))
    for key, values in states.values.items():
        if all(look(states.at({key: value})) == opening for value in values):
            raise ValueError(
                f"la commande « {key} » ne change aucun élément nommé, ni le message, ni le relevé"
            )


def _facts(states: States, controls: tuple[Control, ...], report: Json) -> Iterator[Fact]:
    opening = states.at({})
    for control in controls:
        yield facts.of_data(
            f"commande {control.key}", [control.label, control.shown, states.values[control.key]]
        )
    for key, value in states.data.items():
        yield facts.of_data(f"donnée {key}", value)
    shown = {"message": opening.message} | {
        facts.title("readout", key): text for key, text in opening.readout.items()
    }
    yield from (Fact(element, text) for element, text in shown.items())
    yield Fact("états contrôlés", str(len(states.surveyed)))
    for key, trace in report["traces"]:
        panel, kind, name = key.split("\t")
        prefix = f"panneau {int(panel) + 1}, " if panel and opening.listed else ""
        numbers = (float(trace["x"]), float(trace["y"])) if trace["points"] else ()
        words = f"{trace['states']} fois, {trace['points']} points, {trace['hash']:08x}".replace(
            " 0 points,", ""
        )
        element = f"au fil des états, {prefix}{facts.title(kind, name)}"
        yield Fact(element, words, numbers, (FINGERPRINT,) * len(numbers))


def _sheet(sheet: Json) -> Sheet:
    frame, height = sheet["frame"], sheet["height"]

    def upright(pixels: ArrayLike) -> Points:
        return np.array(pixels, float).reshape(-1, 2) * (1, -1) + (0, height)

    shapes = [
        Shape(
            one["kind"],
            one.get("name") or "",
            np.array(one["points"], float).reshape(-1, 2),
            one["color"],
            " ".join(_style(key, value) for key, value in one["style"].items() if value),
            (upright(one["pixels"]),),
            one["style"].get("width", 0),
            one.get("text", ""),
            one.get("of") or "",
            np.sort(upright(one["box"]), axis=0) if "box" in one else None,
        )
        for one in sheet["shapes"]
    ]
    x, y = (
        Axis(frame[f"{z}label"], tuple(frame[f"{z}lim"]), bool(frame.get(f"{z}log")), sheet[f"{z}ticks"])
        for z in "xy"
    )
    size = (sheet["width"], height)
    return Sheet(x, y, size, (*size, *sheet["margins"]), [frame["title"]], shapes)


def _style(key: str, value: object) -> str:
    return key if value is True else f"{value:.3g}" if isinstance(value, float) else str(value)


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
    raise ValueError(
        f"un explorateur reçoit des nombres, des textes, des listes, pas un {type(value).__name__}"
    )
