"""Les nombres d’une marque, écrits à la française : comment ils se lisent, et comment ils s’affichent."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal

from m11.site.model import Claim, Datum, Formula, Mention, Node, Number, Text, Verbatim

WORDS = (
    *("zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix", "onze", "douze"),
    *("treize", "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf", "vingt"),
)
_SPELT = {word: value for value, word in enumerate(WORDS)} | {
    **{"une": 1, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60, "cent": 100, "mille": 1000}
}
SPELT = "|".join(sorted(_SPELT, key=len, reverse=True))
_DIGITS = re.compile(
    r"`(?P<name>[^`]+)`|(?P<sign>[-−+]?)(?P<whole>\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?!\d)|\d+|\?)"
    r"(?:,(?P<decimals>\d+|\?+))?(?:e(?P<power>[-−]?\d+|\?))?(?P<percent>[ \u00a0\u202f]?%)?"
)
_LETTERS = re.compile(rf"(?i)(?<![\w-])(?:{SPELT})(?![\w-])")
_TEX_SIGNS, _PROSE_SIGNS = (r"\,", "{,}", r"\times ", r"\%"), ("\u202f", ",", "\u00a0×\u00a0", "%")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Numeral:
    """Un nombre écrit, un blanc `?` à remplir, ou un nom entre accents graves."""

    start: int
    text: str
    value: Decimal | str | None  # en pourcents s’il en porte le signe ; `None` pour un blanc
    decimals: int = 0
    power: int | None = None  # s’il est écrit comme 1,6e-5
    percent: str = ""
    spelt: bool = False


def read(written: str) -> list[Numeral]:
    """Relève les nombres d’un texte ; ceux en lettres ne comptent que s’il n’a aucun chiffre."""
    if _DIGITS.search(written):
        return [_from_digits(found) for found in _DIGITS.finditer(written)]
    return [
        Numeral(found.start(), found[0], Decimal(_SPELT[found[0].lower()]), spelt=True)
        for found in _LETTERS.finditer(written)
    ]


def as_text(written: str) -> str:
    """Met en forme les nombres d’un texte pour la prose."""
    return _DIGITS.sub(lambda found: _typeset(found, tex=False), written)


def as_tex(written: str) -> str:
    """Met en forme les nombres d’un texte pour une formule."""
    return re.sub(r"(?<!\\);", r"\\,;\\,", _DIGITS.sub(lambda found: _typeset(found, tex=True), written))


def spoken(nodes: Iterable[Node], formula: Callable[[Formula], str] | None = None) -> str:
    """Le texte d’une affirmation, où chaque marque a cédé la place à son nombre.

    `formula` écrit ses formules ; par défaut, elles restent du TeX entre dollars.
    """
    pieces = []
    for node in nodes:
        match node:
            case Number() | Datum():
                pieces.append(as_text(node.written))
            case Claim():
                pieces.append(spoken(node.parts, formula))
            case Formula():
                pieces.append(formula(node) if formula else f"${spoken(node.parts)}$")
            case Text() | Verbatim() | Mention():
                pieces.append(node.text)
    return re.sub(r"[ \t\n]+", " ", "".join(pieces))


def _from_digits(found: re.Match[str]) -> Numeral:
    if found["name"]:
        return Numeral(found.start(), found[0], found["name"])
    parts = found.groupdict(default="")
    power = int(parts["power"].replace("−", "-").replace("?", "0")) if parts["power"] else None
    plain = "".join(found[0].replace("−", "-").replace(",", ".").removesuffix("%").split())
    value = None if "?" in plain else Decimal(plain)
    return Numeral(found.start(), found[0], value, len(parts["decimals"]), power, parts["percent"])


def _typeset(found: re.Match[str], *, tex: bool) -> str:
    if found["name"] or "?" in found[0]:
        return found[0]
    space, comma, times, percent = _TEX_SIGNS if tex else _PROSE_SIGNS
    text = space.join(found["whole"].split())
    if found["decimals"]:
        text += comma + found["decimals"]
    sign = found["sign"].replace("-", "−") if re.search("[1-9]", text) else ""
    if found["power"]:
        power = found["power"].replace("−", "-")
        ten = f"10^{{{power}}}" if tex else "10" + power.translate(_SUPERSCRIPTS)
        text = ten if text == "1" else text + times + ten
    if found["percent"]:
        text += space + percent
    return (sign.replace("−", "-") if tex else sign) + text
