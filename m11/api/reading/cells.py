"""Ce qu’une cellule veut dire : un nombre, une date, ou rien."""

import re
import unicodedata

_CURRENCY = "(?:[€$£] ?)?"
_NUMBER = {
    decimal: re.compile(
        rf"{_CURRENCY}[-−–+]? ?{_CURRENCY}(?=[.,]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[ '’{thousands}]\d{{3}})+)"
        rf"(?:[{decimal}]\d*)?(?: ?%|(?:[eE][-−+]?\d+)? ?[€$£]?)|- €",  # Le zéro des comptables.
        re.ASCII,
    )
    for decimal, thousands in (",.", ".,")
}
_MONTH = "jan|f[ée][vb]|mar|a[vp]r|ma[iy]|jui?[nl]|ao[uû]|aug|sep|oct|nov|d[ée]c"
DATE = re.compile(
    rf"(?:\w+\.?,? )?\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}(?:[ t].*)?|\d{{4}}-\d\d|\d\d/\d\d(?:\d\d)?"
    rf"|\d+:\d\d.*|\d\d? ?h ?\d\d|\d\d?(?:er)?[ -](?:{_MONTH})[^\W\d]{{0,6}}\.?"
    rf"|(?:\w+\.?,? )?(?:\d\d?(?:er)?[ -])?(?:{_MONTH})[^\W\d]{{0,6}}\.?[ -](?:\d\d?, )?\d\d(?:\d\d)?",
    re.IGNORECASE,
)
# Un nombre et son unité. Collée à un entier, une lettre inconnue fait plutôt une catégorie, comme « 3a ».
MEASURE = re.compile(
    r"[-−+]?\d[\d ]*(?:(?:[.,]\d+ ?| )(?:[^\W\d]|[°/€]){1,6}\d?|[kcm]?[gm][²\d]?|°C?|k€|h|min|ans?)"
)
CODE = re.compile(r"0\d+")
VOID = re.compile(r"|\?|NA|<NA>|NaT|#[A-Z/0 ]+[!?]|#N/[AD]|#{3,}|Err ?: ?\d+|(?i:nan|null|n/[ad]|n\.[ad]\.)")
PLACEHOLDERS = {"na", "nd", "nc", "none", "-", "–", "—", "."}  # Parmi des nombres seulement.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")


def visible(text: str) -> str:
    """Ôte les caractères invisibles, et écrit chaque accent d’une seule façon."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def tidy(text: str) -> str:
    """Ôte les espaces en trop."""
    return " ".join(text.split())


def loosely(name: str) -> str:
    """Écrit un nom de colonne sans ce qui varie d’une saisie à l’autre."""
    return tidy(visible(name)).casefold().replace("’", "'")


def plainly(text: str) -> str:
    """Écrit un texte sans accents, ligatures, traits d’union ni lettres pleine chasse."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.sub(r"(?<=\w)[-'’](?=\w)", " ", letters).replace("œ", "oe")


def decimal_marks(cell: str) -> str:
    """Donne les séparateurs décimaux avec lesquels une cellule est un nombre.

    Examples:
        >>> decimal_marks("−1 234,5 €"), decimal_marks("1,234"), decimal_marks("oui")
        (',', ',.', '')
    """
    return "".join(mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell))
