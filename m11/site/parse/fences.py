"""Les blocs de code. markdown-exec lit leur en-tête ; nous refusons ce qu’il ignorerait en silence."""

import re
from dataclasses import replace
from textwrap import dedent

from markdown import Markdown
from markdown_exec import validator
from pymdownx.superfences import RE_HL_LINES, RE_LINENUMS

from m11.site.model import Block, Listing, Node
from m11.site.parse.outline import ID
from m11.site.parse.scanner import Reader, Scan, refuse, span_of

_FENCE = (
    r"(?m)^(?P<indent>[ \t]*)(?P<ticks>`{3,}|~{3,})(?P<header>[^`\n]*?|.*figure=.*?) *\n"
    r"(?P<code>(?:.*\n)*?)(?P=indent)(?P=ticks)[ \t]*$"
)
_BROKEN_FENCE = r"(?m)^[ \t>*+-]*(?:```|~~~|[`'´]+ ?py\w* +\w+=).*"
_OPTION = re.compile(r""" +(?P<key>\w+)=(?P<quote>["'])(?P<value>.*?)(?P=quote)(?= |$)""")
_CAPTION = re.compile(rf"\s*/// figure-caption \|(?: <)? #({ID})(?:(?s:.*?)\n *///)?")
_PYTHON = ("python", "py")
_OUTPUTS = ("text", "console", "json")
_INERT = (*_OUTPUTS, "sh", "powershell", "yaml", "toml", "markdown", "rst", "js", "css")
_SOURCES = ("", "above", "below", "block", "material-block", "tabbed-left", "tabbed-right", "console")
_SWITCH = re.compile(r"(?i)0|1|on|off|yes|no|true|false")
_DISPLAY = {"title": re.compile('[^"]*'), "linenums": RE_LINENUMS, "hl_lines": RE_HL_LINES}
_MARKDOWN = Markdown()
_SHOWN_ROLES = {"starter": True, "solution": True, "key": False}
VERDICT = re.compile(r"(?m)^([\w.]+\([^,\n]+), .+\)\Z")
"""La dernière ligne d’un point de départ ou d’une solution, comme `check(3, weight)`."""


def _read(match: re.Match[str], scan: Scan) -> Node:
    header = match["header"].strip()
    found = list(_OPTION.finditer(match.string, *match.span("header")))
    language, inputs = _OPTION.sub("", header), {option["key"]: option["value"] for option in found}
    drawing = next((option for option in found if option["key"] == "figure"), None)

    def require(condition: object, advice: str) -> None:
        if not condition:
            raise ValueError(f"en-tête de bloc inconnu « {header} » : {advice}")

    advice = f'écris python exec="1", python exec="0", ou un langage parmi {", ".join(_INERT)}'
    require(language in _INERT or (language in _PYTHON and "exec" in inputs), advice)
    require(len(inputs) == len(found), "une option est répétée")
    for key in inputs.keys() & {"exec", "html", "updatetoc"}:
        require(_SWITCH.fullmatch(inputs[key]), f'écris {key}="1" ou {key}="0"')
    options: dict[str, object] = {}
    may_exit = "returncode" in inputs
    # Sous son vrai nom, le langage pourrait figurer dans MARKDOWN_EXEC_AUTO, qui exécuterait tout.
    runs = language in _PYTHON and validator("python3", inputs, options, {}, _MARKDOWN)
    # Le validateur a retiré de `inputs` ce qu’il connaît.
    if runs and drawing:
        del inputs["figure"]
    role = inputs.pop("exercise", "") if runs else ""
    is_output = language in _OUTPUTS and inputs.pop("numbers", "") != "free"
    for key, value in inputs.items():
        is_known = key in _DISPLAY and _DISPLAY[key].fullmatch(value)
        require(is_known, f"l’option {key} est de trop ou mal écrite")
    if not runs:
        opening = match["indent"] + match["ticks"] + language
        opening += "".join(f' {key}="{value}"' for key, value in inputs.items())
        return Listing(span_of(match), opening + match.string[match.end("header") : match.end()], is_output)
    require(not options["interactive"], "un bloc s’exécute d’un seul tenant, sans interactive")
    if not may_exit:  # pas même avec le code 0
        options["returncode"] = None
    require(options["source"] in _SOURCES, f"source vaut {', '.join(_SOURCES[1:])}")
    if options["source"] == "material-block":  # l’ancien nom, que markdown-exec accepte en protestant
        options["source"] = "block"
    block = Block(span_of(match), match["indent"], dedent(match["code"]).rstrip(), options, role=role)
    if role:
        advice = 'exercise vaut "starter" ou "solution" pour un bloc montré, "key" pour un bloc caché'
        require(not drawing and _SHOWN_ROLES.get(role) == block.shown, advice)
        if role != "key" and not VERDICT.search(block.code):
            raise ValueError("ce bloc doit finir par l’appel du correcteur, comme check(3, weight)")
    if not drawing:
        return block
    if not drawing["value"].strip():
        raise ValueError('une figure a besoin d’un texte de remplacement : figure="…"')
    if not (caption := _CAPTION.match(match.string, match.end())):
        raise ValueError("cette figure n’a pas de légende : fais-la suivre de /// figure-caption | #un-nom")
    return replace(block, parts=scan(*drawing.span("value")), figure=caption[1], caption_end=caption.end())


READERS: dict[str, Reader] = {
    _FENCE: _read,
    _BROKEN_FENCE: refuse("bloc de code mal ouvert ou jamais fermé : {}"),
}
