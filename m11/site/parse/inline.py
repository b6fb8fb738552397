"""Le reste de la prose : les renvois, et ce qui passe tel quel à Markdown."""

import re

from m11.site.model import EmptyLink, Insert, Mention, Node, Text, Verbatim
from m11.site.parse.scanner import Reader, Scan, refuse, span_of

_VERBATIM = {
    "commentaire": r"(?s)<!--.*?-->",
    "code": r"(?s)(`+)(?:(?!\n\n).)+?\1",
    "caractère échappé": r"\\[`{\\]",
    "adresse": r"\]\((?:<[^>\n]*>|[^)\s]*)|(?<=\])\[[\w.-]+\]|https?://[^\s>]*",
    "définition d’un lien": r"(?m)^ *\[[^\]\n]+\]: +\S+",
    "balise ou entité": r"</?[a-z][a-z0-9-]*(?:\s[^<>]*)?>|&#?\w+;",
    "attributs": r"(?<!\{)\{:? *(?:[#.][a-z]|\w+=\")[^{}\n]*\}",
    "ouverture d’un bloc": r"(?m)^ */// \w.*",
    "numéro d’un titre": r"(?m)^#+ \d+\. ",
    "numéro d’un titre cité par un lien": r"\[\d+\. (?=[^\[\]]*\][(\[])",
    "lien qui porte le numéro de sa cible": r"\[(\d+)(?=\]\([^)]*\1\))",
}
_HALF_LINK = "ce lien serait vide : il lui manque son texte ou son adresse"


def _list_number(match: re.Match[str], _: Scan) -> Node:
    """Un « 12. » en début de ligne peut aussi finir une phrase : une liste, elle, a un élément précédent."""
    previous = re.compile(rf"(?m)^[ \t>]*(?:{int(match[1]) - 1}|{match[1]})\. ")
    in_list = match[1] == "1" or previous.search(match.string, 0, match.start())
    return Verbatim(span_of(match), match[0]) if in_list else Text(span_of(match), match[0])


def _mention(match: re.Match[str], _: Scan) -> Node:
    link = re.compile(r"[^\[\]]*\][(\[]<?([^\])>]+)").match(match.string, match.end())
    return Mention(span_of(match), " ".join(match[0].split()), link[1] if link else "")


READERS: dict[str, Reader] = {
    r"<!-- insert: ([\w-]+) -->": lambda match, _: Insert(span_of(match), match[1]),
    r"(?<!!)\[\s*\]\(([^)]*)\)": lambda match, _: EmptyLink(span_of(match), match[1]),
    r"\]\(\s*\)|(?<![\w\]])\[\]\[[^\]]*\]": refuse(_HALF_LINK),
    r"(?m)^[ \t>]*(\d+)\. ": _list_number,
    **dict.fromkeys(_VERBATIM.values(), lambda match, _: Verbatim(span_of(match), match[0])),
    r"(?<![\w-])(?:M\d+|[Pp]artie\s\d+)\b": _mention,
    r"\}\}|\\[(\[]|\\[A-Za-z]{2,}": refuse("« {} » isolé : une formule ou une marque est mal délimitée"),
}
