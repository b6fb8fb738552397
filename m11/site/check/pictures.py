"""Écrit la référence d’une figure, et dit ce qui s’en écarte.

Une référence a une ligne par élément, en trois colonnes : son nom, ce qui doit rester tel quel, ses nombres.
"""

from math import ceil, log10

from m11.french import number
from m11.site.picture import Fact, Picture

_HEADER = "# Écrit par m11 accept : élément, description, nombres (x y de quatre points au plus, empreinte)."
_MOST = 6


def record(picture: Picture) -> str:
    """Renvoie le texte de la référence."""
    cells = ((_cell(fact.element), _cell(fact.words), _numbers(fact)) for fact in picture.facts)
    rows = ("\t".join(row).rstrip("\t") for row in cells)
    return "\n".join([_HEADER, *rows]) + "\n"


def differences(picture: Picture, reference: str) -> list[str]:
    """Nomme les éléments qui ont changé au-delà de leur tolérance ; aucun si la figure est conforme."""
    rows = [f"{line}\t\t".split("\t") for line in reference.split("\n") if line.strip() and line[0] != "#"]
    recorded = {row[0].strip(): (row[1].strip(), row[2].split()) for row in rows}
    found = []
    for fact in picture.facts:
        element = _cell(fact.element)
        if element not in recorded:
            drawn = _cell(fact.words) if fact.words else _numbers(fact)
            found.append(f"{element} : absent de la référence ({drawn})")
        elif change := _change(fact, *recorded.pop(element)):
            found.append(f"{element} : {change}")
    found += [f"{element} : n’est plus dessiné" for element in recorded]
    if len(found) > _MOST:
        found[_MOST - 1 :] = [f"et {len(found) - _MOST + 1} autres écarts"]
    return found


def _change(fact: Fact, words: str, numbers: list[str]) -> str:
    if words != _cell(fact.words):
        return f"attendu « {words} », dessiné « {_cell(fact.words)} »"
    if len(numbers) != len(fact.numbers):
        return f"{len(numbers)} nombres attendus, {len(fact.numbers)} dessinés"
    for text, value, tolerance in zip(numbers, fact.numbers, fact.tolerances, strict=True):
        try:
            expected = float(text)
        except ValueError:
            return f"« {text} » n’est pas un nombre, dans la référence"
        if not abs(expected - value) <= tolerance:
            shown, allowed = number(value, f".{_digits(tolerance)}f"), number(tolerance, ".1g")
            return f"a bougé, attendu {number(expected)}, dessiné {shown} (tolérance {allowed})"
    return ""


def _numbers(fact: Fact) -> str:
    pairs = zip(fact.numbers, fact.tolerances, strict=True)
    return " ".join(f"{round(value, _digits(tolerance)):z.12g}" for value, tolerance in pairs)


def _digits(tolerance: float) -> int:
    """Assez de décimales pour que l’arrondi ne prenne qu’un quart de la tolérance."""
    return max(0, ceil(-log10(tolerance / 2)))


def _cell(text: str) -> str:
    return " ".join(text.replace("\n", " ⏎ ").split())
