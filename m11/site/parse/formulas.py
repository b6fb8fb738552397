"""Les formules entre `$` ou `$$`, et le signe dollar qui n’en ouvre pas."""

import re

from m11.site.model import Formula, Node, Text
from m11.site.parse import markers
from m11.site.parse.outline import ID
from m11.site.parse.scanner import Reader, Scan, scan, span_of

_DISPLAY = rf"(?s)\$\$(?P<tex>(?:\\.|[^$\\])+)\$\$(?: *\{{#(?P<id>{ID}) (?P<title>[^}}]+)\}})?"
_INLINE = re.compile(r"(?s)\$(?P<tex>(?:\\.|(?!\n[ \t]*\n)[^$\\])+)\$(?!\d)")
_AFTER_AMOUNT = re.compile(r"(?:\d|\}\})[ \u00a0\u202f]?[kM]?$")
_SELF_NUMBERED = re.compile(r"\\begin\{(?:align|alignat|flalign|equation|gather|multline|eqnarray)\}|\\tag\b")


def _read_display(match: re.Match[str], _: Scan) -> Node:
    names = match.groupdict(default="")
    return Formula(span_of(match), _parts(match), display=True, id=names["id"], title=names["title"])


def _read_dollar(match: re.Match[str], _: Scan) -> Node:
    source, at = match.string, match.start()
    following = source[at + 1 : at + 4]
    if _AFTER_AMOUNT.search(source, max(0, at - 4), at) and re.match(r"[\s,.;:)/]|US|CA", following):
        return Text(span_of(match), "$")
    inline = _INLINE.match(source, at, match.endpos)
    if inline and _is_tex(inline["tex"]):
        return Formula(span_of(inline), _parts(inline))
    if re.match(r"[^\W\d]|[\\{(\[|$]", following):
        raise ValueError("« $ » isolé : une formule est mal délimitée ; pour le signe lui-même, écris \\$")
    return Text(span_of(match), "$")


def _is_tex(text: str) -> bool:
    """Comme pour Pandoc, une formule colle à ses deux dollars ; sinon, elle ne doit contenir aucun mot."""
    return text == text.strip() or not re.search(r"[^\W\d_]{2}", re.sub(r"\\[A-Za-z]+|\{[^{}]*\}", " ", text))


def _parts(match: re.Match[str]) -> tuple[Node, ...]:
    if numbered := _SELF_NUMBERED.search(match["tex"]):
        raise ValueError(f"{numbered[0]} pose ses propres numéros : écris aligned, et $$ {{#eq-nom Titre}}")
    return scan(match.string, *match.span("tex"), markers.IN_FORMULA)


READERS: dict[str, Reader] = {
    r"\\\$": lambda match, _: Text(span_of(match), "$"),
    _DISPLAY: _read_display,
    r"\$": _read_dollar,
}
