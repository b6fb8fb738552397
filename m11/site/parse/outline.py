"""La charpente d’une page, qui se lit ligne à ligne : titres, légendes, tableaux, encadrés, questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from m11.site.model import Block, Fault, Formula, Listing, Node, Target, Unreadable, Verbatim, line_at, walk

ID = r"[a-z0-9]+(?:-[a-z0-9]+)*"
_HEADING = re.compile(rf"(?m)^#{{2,6}} (?P<title>.*?)(?: *\{{ *#(?P<id>{ID})(?: \.plus-loin)? *\}})? *$")
_CAPTION = re.compile(
    rf"(?m)^ */// (?P<kind>figure|table)-caption(?: \|(?: <)? #(?P<id>{ID})"
    r" *\n *\*\*(?P<title>[^*${]+?)\.?\*\*)?"
)
_TERM = re.compile(rf"(?m)^\*\*(?P<title>[^*]+)\*\*.*\{{ *#(?P<id>{ID}) *\}} *\n: ")
_UNCLOSED = re.compile(r"(?m)^ */// \w.*\n(?!(?:(?! *///).*\n)* */// *$)")
_BARE_TABLE = re.compile(r"(?m)^ *\|.*\| *\n(?! *\||\s*/// table-caption)")
_BOX = re.compile(r"(?m)^(?P<indent> *)(?:!!!|\?\?\?\+?) ?\w.*\n")
_QUESTION = re.compile(r"(?m)^/// question(?P<body>(?:.*\n)*?)///")
_QUESTION_FORM = re.compile(r" \| [\w-]+\n(?:.+\n)+(?:\n\[[ x]\] .+\n: (?:.+\n)+){2,}")


def read(source: str, nodes: Sequence[Node]) -> tuple[str, list[Target], list[Fault]]:
    """Renvoie le titre de la page, ses cibles numérotées, et les défauts de sa charpente."""
    lines = _skeleton(source, nodes)
    found = [*_headings(lines), *_captions(lines), *_boxes(lines), *_questions(lines)]
    found += [Target(t["id"], "terme", t["title"], line_at(lines, t.start())) for t in _TERM.finditer(lines)]
    for node in walk(nodes):
        if isinstance(node, Formula) and node.id:
            found.append(Target(node.id, "équation", node.title, node.span.line))
    if any(isinstance(node, Block) for node in nodes):
        advice = "ce tableau n’a pas de légende : fais-le suivre de /// table-caption"
        found += [Fault(line_at(lines, table.start()), advice) for table in _BARE_TABLE.finditer(lines)]
    faults = [one for one in found if isinstance(one, Fault)]
    targets: list[Target] = []
    for target in sorted((one for one in found if isinstance(one, Target)), key=lambda one: one.line):
        if any(other.id == target.id for other in targets):
            faults.append(Fault(target.line, f"l’identifiant #{target.id} sert deux fois"))
        alike = [other for other in targets if other.kind == target.kind]
        targets.append(replace(target, number=len(alike) + 1))
    title = re.search(r"(?m)^# (.+)", lines)
    return title[1] if title else "", targets, faults


def _skeleton(source: str, nodes: Sequence[Node]) -> str:
    """La source ligne pour ligne, sans le contenu de ses blocs de code ni de ses commentaires."""
    pieces = ["\n" * (nodes[0].span.line - 1)] if nodes else []
    for node in nodes:
        text = source[node.span.start : node.span.end]
        is_comment = isinstance(node, Verbatim) and text.startswith("<!--")
        if is_comment or isinstance(node, Block | Listing | Unreadable):
            text = text.partition("\n")[0] + "\n" * text.count("\n")
        pieces.append(text)
    return "".join(pieces).expandtabs(4) + "\n"


def _headings(lines: str) -> Iterator[Target | Fault]:
    for match in _HEADING.finditer(lines):
        line = line_at(lines, match.start())
        if not match["id"]:
            yield Fault(line, "ce titre n’a pas d’identifiant ASCII : termine-le par {#un-nom}")
        elif "$" in match["title"] or "{{" in match["title"]:
            yield Fault(line, "ni formule ni marque dans un titre : écris L₁ ou λ en Unicode")
        else:
            yield Target(match["id"], "section", match["title"], line)


def _captions(lines: str) -> Iterator[Target | Fault]:
    for match in _CAPTION.finditer(lines):
        line = line_at(lines, match.start())
        if match["id"]:
            title = " ".join(match["title"].split())
            yield Target(match["id"], "figure" if match["kind"] == "figure" else "tableau", title, line)
        else:
            yield Fault(line, "une légende porte un identifiant, puis un **titre** en texte seul")
    for match in _UNCLOSED.finditer(lines):
        yield Fault(line_at(lines, match.start()), "ce bloc n’est pas refermé par ///")


def _boxes(lines: str) -> Iterator[Fault]:
    """Markdown laisse hors de l’encadré, sans rien dire, ce qui n’est pas en retrait de quatre espaces."""
    for box in _BOX.finditer(lines):
        started = after_blank = False
        for number, line in enumerate(lines[box.end() :].split("\n"), line_at(lines, box.end())):
            depth = len(line) - len(line.lstrip(" ")) - len(box["indent"])
            if not line.strip():
                after_blank = True
            elif started and depth <= 0 and (after_blank or line.strip() == "///"):
                break
            elif depth < 4 or (depth >= 8 and not started):
                yield Fault(number, "le corps d’un encadré se met en retrait de quatre espaces")
                break
            else:
                started, after_blank = True, False


def _questions(lines: str) -> Iterator[Fault]:
    for question in _QUESTION.finditer(lines):
        if not _QUESTION_FORM.fullmatch(question["body"]) or question["body"].count("\n[x] ") != 1:
            form = "un identifiant, un énoncé, puis des options expliquées, dont un seul [x]"
            yield Fault(line_at(lines, question.start()), f"question mal formée : il faut {form}")
        elif re.search(r"(?m)^\[ \] \{\{[^=\n]* \? ", question["body"]):
            advice = "une option vérifiée par une affirmation est vraie : c’est elle qui porte [x]"
            yield Fault(line_at(lines, question.start()), advice)
