"""Convertit le TeX en MathML à la construction : le navigateur n’a rien à calculer."""

import re
from html import escape, unescape
from pathlib import Path
from unicodedata import normalize
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_IN_FONT = (Path(__file__).parents[1] / "assets/fonts/characters.txt").read_text(encoding="utf-8")
# Les opérateurs invisibles, et les deux sélecteurs qui distinguent \mathcal de \mathscr.
_DRAWABLE = {*_IN_FONT, *"\u2061\u2062\u2063\u2064\ufe00\ufe01"}


def mathml(tex: str, *, block: bool) -> str:
    """Renvoie une formule en MathML, ou lève ValueError en disant ce qui ne va pas."""
    if re.search(r"(?<!\\)%", tex):
        raise ValueError(f"TeX incorrect dans « {tex.strip()} » : % ouvre un commentaire, écris \\%")
    # Un point tient le nombre d’un seul tenant, puis redevient une virgule.
    pointed = re.sub(r"(?<=\d)\{,\}(?=\d)", ".", tex)
    try:
        html = _CONVERTER.convert_with_local_state(pointed, displaystyle=block)
    except LatexError as error:
        raise ValueError(f"TeX incorrect dans « {tex.strip()} » : {error}") from error
    # XML ne connaît pas les entités de HTML.
    formula = ElementTree.fromstring(re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), html))
    used = dict.fromkeys("".join(normalize("NFC", text) for text in formula.itertext()))
    if absent := [one for one in used if one not in _DRAWABLE]:
        listed = ", ".join(f"« {one} » (U+{ord(one):04X})" for one in absent)
        raise ValueError(f"la police des formules n’a pas {listed} : choisis un autre symbole")
    for digits in formula.iter("mn"):
        digits.text = (digits.text or "").replace(".", ",")
    # WebKit espace l’étoile de w* comme une multiplication.
    for scripted in (node for node in formula.iter() if node.tag in ("msub", "msup", "msubsup")):
        for sign in (script for script in scripted[1:] if script.tag == "mo"):
            sign.attrib.update(lspace="0", rspace="0")
    return ElementTree.tostring(formula, encoding="unicode")
