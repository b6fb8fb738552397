"""Lit les nombres écrits à la française et les compare aux valeurs calculées."""

import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from m11.french import number

_NUMBER = (
    r"(?P<sign>[-−+]?)(?P<whole>\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?!\d)|\d+)(?:,(?P<decimals>\d+))?"
    r"(?:e(?P<power>[-−]?\d+))?(?P<percent>[ \u00a0\u202f]?%)?"
)
_ITEM = re.compile(rf"`(?P<name>[^`]+)`|{_NUMBER}")
_ANY = ("=", "==", "<=", ">=")
# Ce que le lecteur verrait, mais que la comparaison ne lirait pas.
_MISLEADING = [
    (r"[-−] +\d|[–—‐‑]", _ANY, "colle au nombre un signe - ou −"),
    (r"\d(?:\.|\{,\})\d|(?<!\d)[.,]\d", _ANY, "écris un nombre décimal ainsi : 0,5"),
    (r"\d[⁻⁰¹²³⁴-⁹^E/]", _ANY, "écris un seul nombre, comme 0,25 ou 1e-8"),
    (r"[≤<]|\\le", ("=", "==", "<="), "pour majorer une valeur, écris {{ ≤ 2 >= valeur }}"),
    (r"[≥>]|\\ge", ("=", "==", ">="), "pour minorer une valeur, écris {{ ≥ 2 <= valeur }}"),
]
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Verdict:
    """Le résultat d’une comparaison, prêt à être lu."""

    passed: bool
    computed: str
    tolerance: str


def compare(written: str, operator: str, value: Any) -> Verdict:
    """Compare un à un les nombres (ou les noms entre accents graves) d’un texte à ceux de `value`.

    Avec `=`, les chiffres écrits fixent la tolérance : une demi-unité du dernier.
    Avec `==`, l’égalité est exacte. Avec `>=` ou `<=`, le nombre écrit est une borne.

    Raises:
        ValueError: Si le texte se lirait autrement qu’il n’est comparé.
    """
    for pattern, operators, advice in _MISLEADING:
        if operator in operators and re.search(pattern, re.sub("`[^`]*`", "", written)):
            raise ValueError(f"marque trompeuse « {written} » : {advice}")
    items, values = list(_ITEM.finditer(written)), _flatten(value)
    if not items or len(items) != len(values):
        return Verdict(False, f"{len(values)} valeur(s) pour {len(items)} écrite(s)", "")
    verdicts = [_compare_one(item, operator, one) for item, one in zip(items, values, strict=True)]
    return Verdict(
        all(verdict.passed for verdict in verdicts),
        " ; ".join(verdict.computed for verdict in verdicts),
        " ; ".join(dict.fromkeys(verdict.tolerance for verdict in verdicts)),
    )


def confirm(value: Any) -> Verdict:
    """Juge une affirmation : seule une condition vraie passe, pas une valeur « non vide »."""
    if not isinstance(value, bool | np.bool_):
        return Verdict(False, f"un objet {type(value).__name__} au lieu de vrai ou faux", "")
    return Verdict(bool(value), "vrai" if value else "faux", "affirmation")


def as_text(written: str) -> str:
    """Met en forme les nombres d’un texte pour la prose."""
    return _ITEM.sub(lambda item: item[0] if item["name"] else _typeset(item, tex=False), written)


def as_tex(written: str) -> str:
    """Met en forme les nombres d’un texte pour une formule."""
    return _ITEM.sub(lambda item: _typeset(item, tex=True), written).replace(";", r"\,;\,")


def _flatten(value: Any) -> list[Any]:
    if isinstance(value, np.ndarray):
        return value.ravel().tolist()
    if isinstance(value, list | tuple):
        return [leaf for part in value for leaf in _flatten(part)]
    return [value]


def _compare_one(item: re.Match[str], operator: str, value: Any) -> Verdict:
    if item["name"]:
        return Verdict(item["name"] == value, str(value), "exacte")
    if isinstance(value, bool) or not isinstance(value, Real) or not np.isfinite(float(value)):
        return Verdict(False, str(value), "")
    whole, decimals = re.sub(r"\D", "", item["whole"]), item["decimals"] or ""
    power = int((item["power"] or "0").replace("−", "-"))
    expected = Decimal(f"{item['sign'].replace('−', '-')}{whole}.{decimals}e{power}")
    scale, unit = (100, "\u202f%") if item["percent"] else (1, "")
    computed = float(value) * scale
    if operator in ("<=", ">="):
        holds = float(expected) >= computed if operator == ">=" else float(expected) <= computed
        return Verdict(holds, number(computed, ".3g") + unit, "au plus" if operator == ">=" else "au moins")
    if operator == "==":
        return Verdict(computed == float(expected), number(computed, ".16g") + unit, "exacte")
    half_unit = Decimal(5).scaleb(power - len(decimals) - 1)
    # La marge relative absorbe l’arrondi binaire d’une valeur située pile entre deux écritures.
    holds = abs(Decimal(computed) - expected) <= half_unit * Decimal("1.000000001")
    spec = f".{len(decimals) + 2}{'e' if item['power'] else 'f'}"
    tolerance = number(float(half_unit), "g" if item["power"] else f".{len(decimals) + 1}f")
    return Verdict(holds, number(computed, spec) + unit, f"±\u202f{tolerance}{unit}")


def _typeset(item: re.Match[str], *, tex: bool) -> str:
    space, comma = (r"\,", "{,}") if tex else ("\u202f", ",")
    text = re.sub(r"\D", lambda _: space, item["whole"]) + (
        comma + item["decimals"] if item["decimals"] else ""
    )
    sign = item["sign"].replace("-", "−") if re.search("[1-9]", text) else ""
    if item["power"]:
        power = item["power"].replace("−", "-")
        ten = f"10^{{{power}}}" if tex else "10" + power.translate(_SUPERSCRIPTS)
        text = ten if text == "1" else text + (r"\times " if tex else "\u00a0×\u00a0") + ten
    if item["percent"]:
        text += space + (r"\%" if tex else "%")
    return (sign.replace("−", "-") if tex else sign) + text
