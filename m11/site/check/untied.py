"""Cherche les nombres que rien ne lie à un calcul."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from m11.site.model import Block, Claim, Document, Fault, Formula, Listing, Node, Text, Values, Verbatim
from m11.site.numerals import SPELT

_OPT_OUT = "<!-- nombres libres -->"
_NOUNS = "leçon|exercice|figure|tableau|équation|question|section|chapitre|étape|annexe|semaine|version|page"
_MONTHS = "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"
_RANK, _YEAR = r"\d+(?:\.\d+)*(?![\d%]|,\d)", r"(?:19|20)\d\d(?![\d%]|[.,]\d)"
# « En 2000 itérations » n’est pas une date.
_COUNTED = r"\s(?!(?:[lcds]es|ils|elles|dans|sans|sous|puis|mais|après)\b)[a-zé]\w+s\b"
_REFERENCES = [
    rf"(?i:\b(?:{_NOUNS})[sx])\s+{_RANK}(?:(?:,|\s+(?:à|et|ou))\s+{_RANK})*",
    rf"(?i:\b(?:{_NOUNS}|python|scikit-learn|vol\.|nº))\s+{_RANK}",
    rf"\d+ \(\d+\), {_YEAR}",  # le volume d’une revue
    r"\bp\.\s+\d+(?:[-–]\d+)?|(?i:équation) \(\d+\)",
    rf"\b(?:(?i:en|depuis|dès|{_MONTHS})|[A-Z]\w*[A-Z])\s+{_YEAR}(?!{_COUNTED})",
    rf"[(,*]\s*{_YEAR}(?= *(?:[).,;\n]|\Z))|\bde {_YEAR} à {_YEAR}(?!{_COUNTED})",
    r"[^\W\d][\w]*\d\w*|[A-Za-z]-\d+\b|\b\d+(?:er|re|e|D)\b(?![-−]\d)",  # L1, bruit_5, UTF-8, 2e
]
_IN_PROSE = re.compile(
    "|".join(_REFERENCES)
    + r"|(?P<number>\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*(?:[eE][-−]?\d+|[⁻⁰¹²³⁴-⁹]+)?(?:\s?%)?"
    + rf"|[¼-¾⅐-⅞](?= d)|(?i:\b(?:{SPELT})\s(?:pour[ -]?cent\b|%)))"
)
_TIED_IN_TEX = {  # tout autre entier d’une formule est libre
    "décimal": r"\d+(?:(?:\\[a-z]+)?\{[.,]\}|[.,])\d+|(?<![\w.})])\.\d+",
    "pourcentage": r"\d+(?:\s|~|\\[,;:! ]|\\[a-z]+|[{}])*\\?%",
    "puissance": r"(?<!\d)10\}?\s*\^\s*\{?\s*[-−+]?\d+\}?|\d+\s*\^\s*\{?[-−]\d+\}?|\d[⁻⁰¹²³⁴-⁹]+",
    "notation scientifique": r"\d+(?:[eE]|\\[a-z]+\{[eE]\}\{?)[-−]?\d+",
    "prose": r"\\text\{[^{}]*\d[^{}]*\}",
}
_IN_TEX = re.compile(f"(?P<number>{'|'.join(_TIED_IN_TEX.values())})")
# Dans du code, un entier reste libre, comme celui de `w[0]` ou de `seed=2`, sauf s’il conclut une égalité.
_IN_CODE = re.compile(
    r"(?<![\w.])(?P<number>(?:\d*\.\d+(?:e-?\d+)?|\d+e-?\d+|\d+ ?%(?! ?\w))(?!\w|\.\d)"
    r"|(?<=[=≈] )[-−(\[]*\d[\d, )\]]*$)"
)
_TAG = re.compile(r"(?is)<(script|style)\b.*?</\1>|<!--.*?-->|<[a-z/!?][^<>]*>")
_LABEL = re.compile(r"""\b(?:alt|title|aria-label)=(["'])(.*?)\1""")


def faults(document: Document, values: Values) -> Iterator[Fault]:
    """Donne une faute par nombre nu. Une page sans code, comme ce manuel, peut lever la règle."""
    comments = (node.text for node in document.nodes if isinstance(node, Verbatim))
    if document.blocks or _OPT_OUT not in comments:
        code = "\n".join(block.code for block in document.blocks)
        yield from _in_nodes(document.nodes, _IN_PROSE, code)
    for block in (block for block in document.blocks if block.options["html"]):
        text = _TAG.sub(lambda tag: _labels(tag[0]), values.outputs.get(block.span.start, ""))
        for _, number in _numbers(unescape(text), _IN_PROSE):
            advice = "écris-le dans la page, avec une marque"
            yield Fault(block.span.line, f"un bloc HTML insère le nombre {number} : {advice}")


def _in_nodes(nodes: Iterable[Node], pattern: re.Pattern[str], code: str) -> Iterator[Fault]:
    """`code` est celui que la page exécute, et qu’elle peut citer entre accents graves."""
    for node in nodes:
        line = node.span.line
        match node:
            case Text():
                yield from _in_text(node.text, line, pattern)
            case Formula():
                yield from _in_nodes(node.parts, _IN_TEX, code)
                yield from _in_text(node.title, line, _IN_PROSE)
            case Claim() | Block():
                yield from _in_nodes(node.parts, pattern, code)
            case Listing(is_output=True):
                advice = 'fais-le afficher par un bloc ; si ce n’est pas un résultat, ajoute numbers="free"'
                for rank, number in _numbers(node.markdown.partition("\n")[2], _IN_PROSE)[:1]:
                    yield Fault(line + 1 + rank, f"le nombre {number} n’est lié à aucun calcul : {advice}")
            case Verbatim() if node.text.startswith("`"):
                yield from _in_code(node.text, line, code)
            case Verbatim() if node.text.startswith(("<", "{")):
                yield from _in_text(_labels(node.text), line, _IN_PROSE)


def _in_code(text: str, line: int, code: str) -> Iterator[Fault]:
    quote = text.strip("` ")
    if "{{" in quote:
        yield Fault(line, "une marque n’est pas vérifiée entre accents graves : sors-la du code")
    elif re.fullmatch(r"[-−]?\d[-−\d.,eE %]*", quote):
        yield from _in_text(quote, line, _IN_PROSE)
    elif numbers := _numbers(quote, _IN_CODE):
        advice = f"sors-le du code et mets-le dans une marque, ou écris {{{{ {text} : libre }}}}"
        if not re.search(rf"(?<!\w){re.escape(quote)}(?![\w.])", code):
            yield Fault(line, f"le nombre {numbers[0][1]} n’est lié à aucun calcul : {advice}")


def _in_text(text: str, first_line: int, pattern: re.Pattern[str]) -> Iterator[Fault]:
    for rank, number in _numbers(text, pattern):
        french = re.sub(r"\.|\{,\}", ",", number)
        hint = f"écris {{{{ {french} = expression }}}}, ou {{{{ {french} : donnée }}}}"
        yield Fault(first_line + rank, f"le nombre {number} n’est lié à aucun calcul : {hint}")


def _labels(tag: str) -> str:
    """Ce qu’une balise donne à lire par ses attributs."""
    return "".join(f" {label} ;" for _, label in _LABEL.findall(tag)) or " "


def _numbers(text: str, pattern: re.Pattern[str]) -> list[tuple[int, str]]:
    """Les nombres d’un texte, chacun avec le rang de sa ligne."""
    return [(text.count("\n", 0, one.start()), one[0]) for one in pattern.finditer(text) if one["number"]]
