"""Compare les nombres écrits dans une marque aux valeurs calculées, et sait les récrire."""

import math
from dataclasses import dataclass
from decimal import Decimal
from operator import ge, gt, le, lt

from m11.french import number
from m11.site import numerals
from m11.site.model import Computed, Rewrite
from m11.site.numerals import Numeral

_BOUNDS = {
    (">=", False): ("au plus", le),
    (">=", True): ("moins de", lt),
    ("<=", False): ("au moins", ge),
    ("<=", True): ("plus de", gt),
}
_DRIFT = Decimal("0.05")  # l’erreur relative que garantissent deux chiffres significatifs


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
    computed, unit = Decimal(repr(value)), ""
    if item.percent:
        computed, unit = 100 * computed, "\u202f%"
    if operator in ("<=", ">="):
        words, compares = _BOUNDS[operator, strict]
        holds = item.value is not None and compares(computed, item.value)
        return Verdict(holds, number(float(computed), ".3g") + unit, f"{words} {numerals.as_text(item.text)}")
    exact = operator == "==" or item.spelt
    if exact:
        holds, shown, tolerance = computed == item.value, number(float(computed), ".16g"), "exacte"
    else:
        holds = _stands_for(item, computed)
        shown = number(float(computed), f".{item.decimals + 2}{'f' if item.power is None else 'e'}")
        margin = format(_margin(item), "f" if item.power is None else ".0e").replace(".", ",")
        tolerance = "" if item.value is None else f"±\u202f{margin.replace('-', '−')}{unit}"
    new = None if holds else _rewritten(item, computed, exact=exact)
    return Verdict(holds, shown + unit, tolerance, (Rewrite(item.start, item.text, new),) if new else ())


def _margin(item: Numeral) -> Decimal:
    """Une demi-unité du dernier chiffre. Un zéro, qui se lit « rien », doit en tenir deux de plus."""
    decimals = item.decimals + 2 if item.value == 0 else item.decimals
    return Decimal(5).scaleb((item.power or 0) - decimals - 1)


def _stands_for(item: Numeral, computed: Decimal) -> bool:
    """À mi-chemin, au bruit d’un solveur près, rien ne convient : 0,75 n’est ni 0,7 ni 0,8."""
    return isinstance(item.value, Decimal) and abs(computed - item.value) < _margin(item) * Decimal("0.9999")


def _rewritten(item: Numeral, computed: Decimal, *, exact: bool) -> str | None:
    """Écrit `computed` avec les chiffres de l’auteur, ou avec davantage s’ils ne portent plus la valeur."""
    if exact and item.value == 0:  # un zéro exact est une affirmation
        return None
    if item.spelt:
        if computed not in range(2, len(numerals.WORDS)):
            return None
        word = numerals.WORDS[int(computed)]
        return word.capitalize() if item.text[0].isupper() else word
    fewest, scientific = item.decimals, item.power is not None
    if item.value is None and not fewest and not item.percent and computed != computed.to_integral():
        # Un blanc sans virgule reçoit trois chiffres significatifs.
        scientific |= computed.adjusted() < -4
        fewest = 2 if scientific else max(0, 2 - computed.adjusted())
    for decimals in range(fewest, fewest + 4):
        plain = format(computed, f".{decimals}{'e' if scientific else 'f'}")
        mantissa, _, power = plain.partition("e")
        sign = "+" if item.text[0] == "+" and computed >= 0 else ""
        text = sign + number(float(mantissa), f".{decimals}f").replace("\u202f", " ")
        text += (f"e{int(power)}" if power else "") + item.percent
        error = abs(Decimal(plain) - computed)
        if exact:
            return None if error else text
        faithful = item.value is None or error <= _DRIFT * abs(computed)
        if faithful and _stands_for(numerals.read(text)[0], computed):
            return text
    return None
