"""Ce qu’une figure ou un explorateur laisse aux étapes suivantes : son dessin et sa description."""

from collections.abc import Sequence
from dataclasses import dataclass

PLACE, TEXT_PLACE, LAYOUT, FINGERPRINT = 0.001, 0.005, 2.0, 0.002
"""Les tolérances : en part de l’axe pour un point et pour un texte, en pixels pour une marge."""


@dataclass(frozen=True)
class Fact:
    """Une ligne de la référence : `words` doit rester tel quel, chaque nombre à sa tolérance près."""

    element: str
    words: str
    numbers: Sequence[float] = ()
    tolerances: Sequence[float] = ()


@dataclass(frozen=True)
class Panel:
    """Le contenu d’un élément SVG de `width` × `height` pixels.

    Celui d’une scène s’étire sans que ses textes grossissent, et déborde dans ses `margins` (haut, droite,
    bas, gauche) ; il garde ses proportions s’il est `equal`. Celui d’une figure matplotlib n’a pas de marges.
    """

    svg: str
    width: float
    height: float
    margins: tuple[int, int, int, int] | None = None
    equal: bool = False


@dataclass(frozen=True)
class Control:
    """Un curseur si ses valeurs sont des nombres, sinon un choix ; il s’ouvre au rang `position`."""

    key: str
    label: str
    values: tuple[float | str, ...]
    position: int
    shown: str


@dataclass(frozen=True)
class Live:
    """Ce qui anime une scène : `setting` est le JSON que lit son script, `readout` du HTML."""

    script: str
    controls: tuple[Control, ...]
    setting: str
    message: str
    longest_message: str
    readout: str


@dataclass(frozen=True)
class Picture:
    """Une figure : ses panneaux, que `live` anime si elle a des commandes, et les faits de sa référence."""

    panels: tuple[Panel, ...]
    facts: tuple[Fact, ...]
    live: Live | None = None
