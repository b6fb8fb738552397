"""Un nombre juste peut encore tromper : on lit ici une marque comme l’étudiant, avec ses voisins."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from m11.site import numerals
from m11.site.model import Block, Claim, Datum, Formula, Node, Number, Rewrite, Text, Verbatim

_BELOW = r"<|\\lt\b|moins d[e’']|inférieure?s? à|\bsous\b|dessous d[e’']"
_ABOVE = r">|\\gt\b|plus d[e’']|supérieure?s? à|dépass\w+|dessus d[e’']|delà d[e’']"
_NEVER_EXCEEDS = r"\b(?:ne|sans|aucun\w*)(?: \S+){0,3} (?:dépass|exc[éè]d)\w+(?: pas| jamais)?"
_NOT_ABOVE = rf"\b(?:pas|jamais) (?:{_ABOVE})|{_NEVER_EXCEEDS}"
# Chaque tournure, l’opérateur qu’elle annonce, et si elle exclut l’égalité.
_COMPARISONS = {
    r"≤|<=|\\le(?:q|qslant)?\b|au plus(?: de)?|au maximum|inférieure?s? ou égal\w* à": (">=", False),
    _NOT_ABOVE: (">=", False),
    r"≥|>=|\\ge(?:q|qslant)?\b|au moins(?: de)?|au minimum|supérieure?s? ou égal\w* à": ("<=", False),
    r"\b(?:pas|jamais) (?:moins d[e’']|sous|inférieure?s? à)": ("<=", False),
    _BELOW: (">=", True),
    _ABOVE: ("<=", True),
}
_PLAIN_COMPARISON = r"(?i)(?:[<>≤≥]|(?:moins|plus) de) ?$"
_TRAILING = {"près|au plus|ou moins|au maximum": ">=", "au moins|ou plus|au minimum": "<="}
_INSIDE = {
    r"[-−] +\d|[–—‐‑]|[-−] *[(\[]": "colle au nombre un signe - ou −",
    r"\d(?:\.|\{,\})\d|(?<![\d?])[.,]\d": "écris un nombre décimal ainsi : 0,5",
    r"\d *[⁻⁰¹²³⁴-⁹^/]|\dE|\d *(?:×|\\times)": "écris un seul nombre, comme 0,25 ou 1e-8",
    r"‰|\\%|\d *(?:pour ?cent|pour mille|k\b|mill)": "écris 12 %, ou le nombre en entier",
}
# Un moins qui n’a rien à sa gauche n’est pas une soustraction.
_SIGN_IN_TEX = r"(?:^|[=(\[<>;,&{]|\\(?:[lg]eq?|approx|to|\\))[\s\\,!]*[-−][\s\\,!]*$"
_SIGN_IN_PROSE = r"(?:^|[\s=(\[<>≤≥≈|])[-−–]$|(?:[=(:]|[^\W\d]{2}) [-−] $|\b(?:vaut|à|de) moins $"
_AFTER = {
    r"(?:\s|~|\\[,;:! ]|\\text\{)*(?:\\?%|％|‰|pour[ -]?(?:cent|mille))": "mets % dans la marque",
    r"[.,]?\d|e[-−]?\d|[⁻⁰¹²³⁴-⁹]| ?(?:×|\\times|\\cdot) ?10 ?[\^⁻⁰¹²³⁴-⁹]| (?:mill[ei]|k\b)": (
        "mets tous les chiffres dans la marque, comme 1,6e-5"
    ),
}


# Après un facteur, un signe se lit comme une opération ; sous un exposant, il échappe à la puissance.
_SPACE = r"(?:\s|~|(?<!\\)\\[,;:! ])"
_TRANSPARENT = rf"(?:{_SPACE}|\\(?:math[a-z]+|boldsymbol)\{{|(?<=[\d ,)])\{{)+$"
# Ce qui peut précéder un nombre sans le multiplier.
_NO_FACTOR = (
    r"(?:^|[-−+=(\[{<>≤≥≈;,:&/^_×·]|\\\\|\\(?:text|begin)\{[^{}]*\}(?:\{[lcr|]+\})?"
    r"|\\(?:[lgn]eq?(?:slant)?|[lg]t|approx|sim(?:eq)?|equiv|in|to|mapsto|\w*arrow|iff|implies|q?quad|times"
    r"|cdot|div|pm|l(?:[vV]ert|angle|floor|ceil)|sqrt|[dt]?frac))$"
)
_FACTOR_IN_PROSE = r"(?:[^\W_]|[)\]]|\\[,;:! ]|\d |\b[^\W\d_aAàÀy] )$"
_SCRIPT_IN_TEX = rf"(?:{_SPACE}|\}})*(?:[_!⁰¹²³⁴-⁹]|\^(?!\{{?\\circ))"
_SCRIPT_IN_PROSE = r"[!⁰¹²³⁴-⁹ⁿ₀-₉]|(?:\{\})?\^(?!\{?\\circ)"


@dataclass(frozen=True)
class Neighbours:
    """Ce que le lecteur voit autour d’une marque : dans la page, puis dans sa seule formule."""

    before: str
    after: str
    tex_before: str
    tex_after: str


def neighbours(nodes: Iterable[Node]) -> dict[int, Neighbours]:
    """Les voisins de chaque nombre marqué de la page ; la clé est sa position."""
    leaves = list(_leaves(nodes, None))
    found = {}
    for rank, (node, _, formula) in enumerate(leaves):
        if isinstance(node, Number | Datum):
            earlier, later = leaves[max(0, rank - 6) : rank], leaves[rank + 1 : rank + 5]
            found[node.span.start] = Neighbours(
                re.sub(r"\s+", " ", "".join(text for _, text, _ in earlier)[-80:]),
                re.sub(r"\s+", " ", "".join(text for _, text, _ in later)[:40]),
                "".join(text for _, text, other in earlier if formula and other is formula),
                "".join(text for _, text, other in later if formula and other is formula),
            )
    return found


def grouping(marker: Number | Datum, around: Neighbours) -> str:
    """Un conseil, si l’un des nombres de la marque attend des parenthèses."""
    for item in numerals.read(marker.written):
        if needs_parentheses(Rewrite(item.start, item.text, item.text), marker.written, around):
            return f"écris ({item.text}) dans la marque, avec ses parenthèses"
    return ""


def needs_parentheses(number: Rewrite, written: str, around: Neighbours) -> bool:
    """Dit si `number.new`, mis à sa place dans la marque `written`, se lirait de travers."""
    text, left, right = number.new, written[: number.start], written[number.start + len(number.old) :]
    if around.tex_after:
        scripted = re.match(_SCRIPT_IN_TEX, right + around.tex_after)
    else:
        scripted = re.match(_SCRIPT_IN_PROSE, right + around.after)
    if scripted:
        return bool(re.search(r"^[-−+]|[\d?]e|%", text))
    if re.search(r"[\d?]e", text) and re.search(rf"(?:/|÷|\\div){_SPACE}*$", around.before + left):
        return True
    if not text.startswith(("-", "−")):
        return False
    if not around.tex_before and not around.tex_after:
        return not left and bool(re.search(_FACTOR_IN_PROSE, around.before))
    tex = re.sub(_TRANSPARENT, "", around.tex_before + left)
    if tex.endswith("|"):  # une barre sur deux ouvre une valeur absolue
        return tex.count("|") % 2 == 0
    return not re.search(_NO_FACTOR, tex)


def _leaves(nodes: Iterable[Node], formula: Formula | None) -> Iterator[tuple[Node, str, Formula | None]]:
    """Donne chaque nœud, ce que le lecteur en voit, et la formule qui le contient."""
    for node in nodes:
        match node:
            case Claim() | Block() | Formula():
                yield from _leaves(node.parts, node if isinstance(node, Formula) else None)
            case Number() | Datum():
                yield node, node.written, formula
            case Text() if formula:
                yield node, node.text, formula
            case Text():  # une puce sépare deux phrases ; le gras et l’italique ne séparent rien
                yield node, re.sub(r"\n *[->] ", " ¤ ", node.text).replace("*", ""), formula
            case Verbatim() if node.text.startswith(("<", "&")):
                yield node, unescape(re.sub("(?s)<.*", "", re.sub("<su[bp]>", "^", node.text))), formula
            case _:
                yield node, "¤", formula


def advice(marker: Number, around: Neighbours) -> str:
    """Ce qu’il faut changer à une marque qui tromperait le lecteur ; rien, si elle se lit bien."""
    written = re.sub("`[^`]*`", "¤", marker.written)
    for pattern, slip in _INSIDE.items():
        if re.search(pattern, written):
            return slip
    sign, left = (_SIGN_IN_TEX, around.tex_before) if around.tex_before else (_SIGN_IN_PROSE, around.before)
    if re.search(sign, left):
        return "mets le signe dans la marque"
    if re.search(r"(?:\d[.,]?|\{,\})$", around.before) and written[0].isdigit():
        return "mets tous les chiffres dans la marque"
    for pattern, slip in _AFTER.items():
        if re.search(r"[\d?]$", written) and re.match(pattern, around.after):
            return slip
    if slip := grouping(marker, around):
        return slip
    operators = {operator for operator, _ in _announced(marker, around.before)}
    if marker.operator in ("=", "=="):
        # Dans une formule, `|z| < {{ 0,8 = lam }}` cite un seuil ; dans une phrase, on lirait une borne.
        after_comparison = not around.tex_before and re.search(_PLAIN_COMPARISON, around.before)
        return _bound_advice(operators) if after_comparison or _announced(marker, "") else ""
    for words, operator in _TRAILING.items():
        if re.match(rf"[^.,;|]{{0,25}}\b(?:{words})\b", around.after):
            operators.add(operator)
    if not operators:
        return "le lecteur prendra cette borne pour une valeur ; ajoute « au plus », « au moins » ou ≤"
    return "" if operators == {marker.operator} else _bound_advice(operators - {marker.operator})


def is_strict(marker: Number, around: Neighbours) -> bool:
    """Vrai si les mots qui annoncent une borne excluent l’égalité."""
    return any(strict for _, strict in _announced(marker, around.before))


def _announced(marker: Number, before: str) -> set[tuple[str, bool]]:
    """Les comparaisons qui précèdent un nombre dans la marque ; à défaut, celle qui précède la marque."""
    pieces = re.split(r"[-−+]?\d[\d,e−-]*", re.sub("`[^`]*`", "¤", marker.written))[:-1]
    if inside := {comparison for piece in pieces if (comparison := _comparison(piece))}:
        return inside
    outside = _comparison(before)
    return {outside} if outside else set()


def _comparison(text: str) -> tuple[str, bool] | None:
    for pattern, comparison in _COMPARISONS.items():
        if re.search(rf"(?i)(?:{pattern}) ?$", text):
            return comparison
    return None


def _bound_advice(operators: set[str]) -> str:
    if ">=" in operators:
        return "pour majorer une valeur, écris {{ ≤ 2 >= valeur }}"
    return "pour minorer une valeur, écris {{ ≥ 2 <= valeur }}"
