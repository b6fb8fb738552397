"""Les marques `{{ … }}`, qui lient ce que la page affirme à ce que son code calcule."""

import re

from m11.site.model import Claim, Datum, Node, Number, Text, Unreadable
from m11.site.parse.scanner import Reader, Scan, one_line, refuse, span_of

_OPENING = r"\{\{(?!\{)"
# Dans le texte d’une affirmation, le code et les formules ont leurs propres accolades.
_PIECES = re.compile(r"`[^`\n]*`|\$(?!\s)[^$]*(?<!\s)\$|\{\{|\}\}|\?|\n[ \t]*\n")
_DATUM = re.compile(r"(?s)\s*(?P<written>.+?)\s*:\s*(?:donnée|libre)\s*")
_NUMBER = re.compile(r"(?s)\s*(?P<written>(?:`[^`]*`|[^`=])+?)\s*(?P<operator>[=<>]?=)(?P<expression>.+)")
_NUMERIC_START = r"[\s(\[<>≤≥≈−–+-]*(?:\\(?:[lg]eq?|approx)\s*)?[−-]?[\d?]"
_MEANT_AS_MARKER = re.compile(rf"(?s){_NUMERIC_START}.*(?:=|:\s*(?:donnée|libre))|\s{_NUMERIC_START}|.* \? ")

_SINGLE_IN_PROSE = r'\{(?:\$[^$\n]*\$|[^{}$"\n])*(?:\s(?:[<>=]?=|\?)\s|: *(?:donnée|libre))[^{}]*\}'
_SINGLE_IN_FORMULA = rf"(?<!\\)\{{{_NUMERIC_START}[\d\s,;?%)\]e−-]*(?:[<>]?=|:\s*(?:donnée|libre))[^{{}}]*\}}"
_SINGLE_BRACES = refuse("marque mal délimitée « {} » : il lui faut deux paires d’accolades")


def _read(match: re.Match[str], scan: Scan) -> Node:
    source, start = match.string, match.end()
    end, question = _closing(match)
    span, content = span_of(match, end + 2), source[start:end]
    if datum := _DATUM.fullmatch(content):
        return Datum(span, one_line(datum["written"]))
    number, unreadable = _NUMBER.fullmatch(content), f"marque illisible « {one_line(content)} »"
    # Un « ? » suivi d’une condition clôt une affirmation ; sinon, c’est un blanc à remplir.
    is_number = number and not _has_words(number["written"])
    try:
        if question and (_is_python(source[question + 1 : end]) or not is_number):
            text = source[start:question]
            first, last = question - len(text.lstrip()), start + len(text.rstrip())
            if first < last:
                return Claim(span, scan(first, last), _python(source[question + 1 : end]))
        elif number:
            written, expression = number["written"].replace("\n", " "), _python(number["expression"])
            return Number(span, written, start + number.start("written"), number["operator"], expression)
    except SyntaxError as error:
        return Unreadable(span, f"{unreadable} : SyntaxError, {error.msg}")
    return Unreadable(span, unreadable + " ; écris par exemple {{ 1,6 = lam }}")


def _read_in_formula(match: re.Match[str], scan: Scan) -> Node:
    """Deux accolades sont aussi du TeX ordinaire : une marque commence par un nombre."""
    content = match.string[match.end() : match.endpos].partition("}}")[0]
    if not _MEANT_AS_MARKER.match(content):
        return Text(span_of(match), match[0])
    node = _read(match, scan)
    if isinstance(node, Claim):
        return Unreadable(node.span, "une affirmation entoure la formule : {{ $x > 1$ ? condition }}")
    return node


def _closing(opening: re.Match[str]) -> tuple[int, int | None]:
    """Trouve les accolades fermantes, et le dernier « ? » qui appartient à la marque."""
    depth, question = 0, None
    for piece in _PIECES.finditer(opening.string, opening.start(), opening.endpos):
        depth += {"{{": 1, "}}": -1}.get(piece[0], 0)
        if not depth:
            return piece.start(), question
        if piece[0].isspace():
            break
        if piece[0] == "?" and depth == 1:
            question = piece.start()
    raise ValueError("« {{ » isolé : une marque est mal délimitée")


def _python(text: str) -> str:
    expression = " ".join(line.strip() for line in text.strip().split("\n"))
    compile(f"({expression})" if expression else "?", "<marque>", "eval")  # « () » serait du Python
    return expression


def _is_python(text: str) -> bool:
    try:
        return bool(_python(text))
    except SyntaxError:
        return False


def _has_words(written: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", re.sub(r"`[^`]*`|\b(?:et|puis|ou)\b|\\\w+", "", written)))


IN_PROSE: dict[str, Reader] = {_OPENING: _read, _SINGLE_IN_PROSE: _SINGLE_BRACES}
IN_FORMULA: dict[str, Reader] = {_OPENING: _read_in_formula, _SINGLE_IN_FORMULA: _SINGLE_BRACES}
