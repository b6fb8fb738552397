"""Compare les nombres écrits dans une marque aux valeurs calculées, et sait les récrire."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

from m11.french import number
from m11.site import numerals
from m11.site.model import Computed, Rewrite
from m11.site.numerals import Numeral


@dataclass(frozen=True)
class Verdict:
    """Le résultat d’une comparaison, prêt à être lu ; `rewrites` la rendrait juste."""

    passed: bool
    computed: str
    tolerance: str = ""
    rewrites: tuple[Rewrite, ...] = ()


def compare(written: str, operator: str, value: Computed, *, strict: bool = False) -> Verdict:
    """Compare un à un les nombres (ou les noms entre accents graves) d’un texte à ceux de `value`.

    Avec `=`, les chiffres écrits fixent la tolérance : une demi-unité du dernier. Avec `==`, l’égalité
    est exacte. Avec `>=` ou `<=`, le nombre écrit est une borne, que `strict` interdit d’atteindre.
    """
    items, values = numerals.read(written), (value,) if isinstance(value, bool) else value
    if not items or len(items) != len(values):
        return Verdict(False, f"{len(values)} valeur(s) pour {len(items)} écrite(s)")
    verdicts = [_compare_one(item, operator, one, strict) for item, one in zip(items, values, strict=True)]
    wrong = [verdict for verdict in verdicts if not verdict.passed]
    return Verdict(
        not wrong,
        " ; ".join(verdict.computed for verdict in verdicts),
        " ; ".join(dict.fromkeys(verdict.tolerance for verdict in verdicts if verdict.tolerance)),
        tuple(one.rewrites[0] for one in wrong) if all(one.rewrites for one in wrong) else (),
    )


def confirm(value: Computed) -> Verdict:
    """Juge une affirmation : seule une condition vraie passe, pas une valeur « non vide »."""
    if not isinstance(value, bool):
        return Verdict(False, f"{len(value)} valeur(s) au lieu de vrai ou faux")
    return Verdict(value, "vrai" if value else "faux")


def _compare_one(item: Numeral, operator: str, value: bool | float | str, strict: bool) -> Verdict:
    if isinstance(item.value, str):
        return Verdict(item.value == value, str(value), "exacte")
    if isinstance(value, bool | str) or not math.isfinite(value):
        return Verdict(False, str(value))
    # Par `repr`, 0,07 fait 7 % tout juste, et non 7,000000000000001 %.
    computed, unit = Decimal(repr(value)) * (100 if item.percent else 1), "\u202f%" if item.percent else ""
    if operator in ("<=", ">="):
        slack = -1 if item.value is None else (item.value - computed) * (1 if operator == ">=" else -1)
        words = {">=": ("au plus", "moins de"), "<=": ("au moins", "plus de")}[operator][strict]
        return Verdict(
            slack > 0 if strict else slack >= 0,
            number(float(computed), ".3g") + unit,
            f"{words} {numerals.as_text(item.text)}",
        )
    if operator == "==" or item.spelt:
        holds, shown, tolerance = computed == item.value, number(float(computed), ".16g"), "exacte"
    else:
        half_unit = Decimal(5).scaleb((item.power or 0) - item.decimals - 1)
        # La marge relative absorbe l’arrondi binaire d’une valeur située pile entre deux écritures.
        holds = item.value is not None and abs(computed - item.value) <= half_unit * Decimal("1.000000001")
        shown = number(float(computed), f".{item.decimals + 2}{'f' if item.power is None else 'e'}")
        spec = f".{item.decimals + 1}f" if item.power is None else "g"
        tolerance = f"±\u202f{number(float(half_unit), spec)}{unit}" if item.value is not None else ""
    new = None if holds else _rewritten(item, computed, exact=tolerance == "exacte")
    return Verdict(holds, shown + unit, tolerance, (Rewrite(item.start, item.text, new),) if new else ())


def _rewritten(item: Numeral, computed: Decimal, *, exact: bool) -> str | None:
    """Écrit `computed` avec les chiffres qu’a choisis l’auteur. Un zéro exact est une affirmation."""
    if exact and item.value == 0:
        return None
    if item.spelt:
        word = numerals.WORDS[int(computed)] if computed in range(2, len(numerals.WORDS)) else None
        return word and (word.capitalize() if item.text[0].isupper() else word)
    decimals, scientific = item.decimals, item.power is not None
    if item.value is None and not decimals and not item.percent and computed != computed.to_integral():
        # Un blanc sans virgule reçoit trois chiffres significatifs.
        scientific |= computed.adjusted() < -4
        decimals = 2 if scientific else max(0, 2 - computed.adjusted())
    plain = format(computed, f".{decimals}{'e' if scientific else 'f'}")
    if exact and Decimal(plain) != computed:
        return None
    mantissa, _, power = plain.partition("e")
    text = number(float(mantissa), f".{decimals}f").replace("\u202f", " ") + (
        f"e{int(power)}" if power else ""
    )
    return ("+" if item.text[0] == "+" and re.match(r"\d", text) else "") + text + item.percent
