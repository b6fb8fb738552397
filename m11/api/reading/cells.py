"""Ce qu’une cellule veut dire : un nombre, une date, ou rien."""

import re
import unicodedata
from collections.abc import Sequence

_CURRENCY = "(?:[€$£] ?)?"
_NUMBER = {
    decimal: re.compile(
        rf"{_CURRENCY}[-−–+]? ?{_CURRENCY}(?=[.,]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[ '’{thousands}]\d{{3}})+)"
        rf"(?:[{decimal}]\d*)?(?: ?%|(?:[eE][-−+]?\d+)? ?[€$£]?)|- €"  # Le zéro des comptables.
    )
    for decimal, thousands in (",.", ".,")
}
_PLAIN = {mark: str.maketrans(f"−–{mark}", "--.", f" '’€$£{other}") for mark, other in (",.", ".,")}
_ONES = str.maketrans("23456789", "1" * 8)
_MONTH = "jan|f[ée][vb]|mar|a[vp]r|ma[iy]|jui?[nl]|ao[uû]|aug|sep|oct|nov|d[ée]c"
_DATE = re.compile(
    rf"(?:\w+\.?,? )?\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}(?:[ t].*)?|\d{{4}}-\d\d|\d\d/\d\d(?:\d\d)?"
    rf"|\d+:\d\d.*|\d\d? ?h ?\d\d|\d\d?(?:er)?[ -](?:{_MONTH})[^\W\d]{{0,6}}\.?"
    rf"|(?:\w+\.?,? )?(?:\d\d?(?:er)?[ -])?(?:{_MONTH})[^\W\d]{{0,6}}\.?[ -](?:\d\d?, )?\d\d(?:\d\d)?",
    re.IGNORECASE,
)
# Collée à un entier, une lettre fait plutôt une catégorie, comme « 3a » : seules des unités connues comptent.
_MEASURE = re.compile(
    r"[-−+]?\d[\d ]*(?:(?:[.,]\d+ ?| )(?:[^\W\d]|[°/€]){1,6}[23]?|[kcm]?[gm][²2]?|°C?|k€|h|min|ans?)"
)
_VOID = re.compile(r"|#[A-Z/0 ]+[!?]|#N/[AD]|#{3,}|Err ?: ?\d+|(?i:nan|null|n/[ad])")
_PLACEHOLDERS = {"na", "nd", "nc", "n.a.", "n.d.", "none", "-", "–", "—", "?", "."}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))


def tidy(text: str) -> str:
    """Ôte les espaces en trop et les caractères invisibles, et écrit chaque accent d’une seule façon."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def decimal_marks(cell: str) -> str:
    """Donne les séparateurs décimaux avec lesquels une cellule est un nombre.

    Examples:
        >>> decimal_marks("−1 234,5 €"), decimal_marks("1,234"), decimal_marks("oui")
        (',', ',.', '')
    """
    return "".join(mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell))


def shapes(cells: Sequence[str]) -> list[str]:
    """Change en 1 tout chiffre, sauf un zéro de tête : une colonne n’a que quelques formes à examiner."""
    return re.sub(r"0(?<=\d0)", "1", "\n".join(cells).translate(_ONES)).split("\n")


def plain(cells: Sequence[str], decimal: str) -> list[str]:
    """Récrit des nombres pour `float`. Comme dans le tableur, 12 % vaut 0,12."""
    return (
        re.sub("(?m)^- €$", "0", "\n".join(cells)).translate(_PLAIN[decimal]).replace("%", "e-2").split("\n")
    )


def is_date(cell: str) -> bool:
    """Reconnaît une date ou une heure."""
    return bool(_DATE.fullmatch(cell))


def is_measure(cell: str) -> bool:
    """Reconnaît un nombre suivi de son unité, comme « 12 kg »."""
    return bool(_MEASURE.fullmatch(cell))


def is_missing(cell: str, among_numbers: bool) -> bool:
    """Reconnaît une cellule vide ou en erreur. « NA » ou « - » peuvent aussi être des catégories."""
    return bool(_VOID.fullmatch(cell)) or (among_numbers and cell.lower() in _PLACEHOLDERS)
