"""Repère les blocs de code d’une page et refuse ceux qu’une faute de frappe rendrait muets."""

import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Literal

FENCE = (
    r"^(?P<indent>[ ]*)(?P<ticks>`{3,}|~{3,})(?P<info>[^`\n]*)\n"
    r"(?P<code>(?:.*\n)*?)(?P=indent)(?P=ticks)[ ]*$"
)
_OPTION = re.compile(r' +(\w+)="([^"]*)"')
_INERT_LANGUAGES = ("text", "console", "sh", "powershell", "yaml", "toml", "json", "markdown", "rst")

Kind = Literal["visible", "hidden", "figure", "html", "inert"]


@dataclass(frozen=True)
class Fence:
    """Un bloc de code : `line` est celle de son ouverture."""

    kind: Kind
    code: str
    line: int
    options: dict[str, str]


def read(match: re.Match[str], line: int) -> Fence:
    """Interprète un bloc trouvé par `FENCE`.

    Raises:
        ValueError: Si son en-tête n’est pas une des formes admises.
    """
    info = match["info"].strip()
    language, options = _OPTION.sub("", info), dict(_OPTION.findall(info))
    kind: Kind
    match language, sorted(options.items()):
        case "python", [("exec", "1"), ("source", "above")]:
            kind = "visible"
        case "python", [("exec", "1")]:
            kind = "hidden"
        case "python", [("exec", "1"), ("html", "1")]:
            kind = "html"
        case "python", [("exec", "1"), ("figure", _)] | [("exec", "1"), ("explorer", _), ("figure", _)]:
            kind = "figure"
        case "python", [("exec", "0")]:
            kind = "inert"
        case _, [] | [("title", _)] if language in _INERT_LANGUAGES:
            kind = "inert"
        case _:
            raise ValueError(
                f'en-tête de bloc inconnu « {info} » ; écris python suivi de exec="1" (seul, ou avec '
                'source="above", html="1" ou figure="…") ou de exec="0", ou bien un langage parmi '
                + ", ".join(_INERT_LANGUAGES)
            )
    return Fence(kind, dedent(match["code"]).rstrip(), line, options)
