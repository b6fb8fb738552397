"""Écrit une page, nœud après nœud."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from textwrap import indent

from m11.site import model, numerals
from m11.site.model import Block, Check, Claim, Datum, Fault, Formula, Node, Number, Page, Text, Values
from m11.site.render import blocks, formulas, pictures, references
from m11.site.render.islands import island

# Ce qui ne doit pas être séparé d’une formule par un retour à la ligne.
_GLUED_BEFORE, _GLUED_AFTER = re.compile(r"(?:\(|\b\w+[’'])\Z"), re.compile(r"[,.)]+| [:;?!]")
_TAKES_ARGUMENT = re.compile(r"(?:[\^_]\s*|\\[A-Za-z]+|[}\]])\Z")
_CELL = re.compile(r"((?:`[^`]*`|\\.|[^|])*+)\|")


@dataclass(frozen=True)
class Surroundings:
    """Ce qu’une page sait du site : ses autres pages, par fichier, et le Markdown de ses relevés."""

    settings: model.Settings
    pages: Mapping[str, Page]
    inserts: Mapping[str, str]


@dataclass(frozen=True)
class Rendered:
    """Le Markdown d’une page, les fichiers qui l’accompagnent, et ce qui n’a pas pu s’écrire."""

    markdown: str
    files: Mapping[str, str]
    faults: Sequence[Fault]


def render(page: Page, values: Values, checks: Mapping[int, Check], site: Surroundings) -> Rendered:
    """Met en forme une page, même fautive : l’aperçu la montre telle quelle."""
    writer = _Writer(page, values, checks, site)
    return Rendered(writer.write(page.document.nodes), writer.files, writer.faults)


def tex(formula: Formula) -> str:
    """Le TeX d’une formule, où chaque marque a cédé la place à son nombre."""
    text = ""
    for part in formula.parts:
        if isinstance(part, Text):
            text += part.text
        elif isinstance(part, Number | Datum):
            written = numerals.as_tex(part.written)
            # Sans accolades, `x^{{ 12 = n }}` ne mettrait que le 1 en exposant.
            is_argument = _TAKES_ARGUMENT.search(text) and len(numerals.read(part.written)) == 1
            text += f"{{{written}}}" if is_argument else written
    return text


def _in_table(source: str, position: int) -> bool:
    """Vrai si le paragraphe où tombe `position` a, comme un tableau, un filet sous son en-tête."""
    paragraph = source[:position].rpartition("\n\n")[2] + source[position:].partition("\n\n")[0]
    return bool(re.search(r"(?m)^(?=.*\|)[ >|:]*-[ |:-]*$", paragraph))


@dataclass
class _Writer:
    page: Page
    values: Values
    checks: Mapping[int, Check]
    site: Surroundings
    files: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def write(self, nodes: Sequence[Node]) -> str:
        pieces = ["", *map(self._guarded, nodes), ""]
        for rank, node in enumerate(nodes, start=1):
            if isinstance(node, Formula) and not node.display:
                self._glue(node, pieces, rank)
        return "".join(pieces)

    def _guarded(self, node: Node) -> str:
        try:
            return self._node(node)
        except ValueError as error:
            self.faults.append(Fault(node.span.line, str(error)))
            return ""

    def _node(self, node: Node) -> str:
        match node:
            case Text() | model.Verbatim():
                return node.text
            case model.Listing():
                return node.markdown
            case Datum():
                return numerals.as_text(node.written)
            case Number():
                return self._marked(node, numerals.as_text(node.written))
            case Claim():
                return self._marked(node, self.write(node.parts))
            case Formula():
                return self._formula(node)
            case Block():
                return self._block(node)
            case model.Mention():
                return references.module(node, self.site.settings)
            case model.EmptyLink():
                return references.numbered(node, self.page, self.site.pages)
            case model.Insert() if node.name in self.site.inserts:
                return self.site.inserts[node.name]
            case model.Insert():
                raise ValueError(f"relevé inconnu « {node.name} » ; ceux qui existent viennent du plugin m11")
            case model.Unreadable():
                return ""

    def _marked(self, marker: model.Marker, text: str) -> str:
        """Entoure le texte d’une marque, cellule par cellule si elle en couvre plusieurs."""
        if not (check := self.checks.get(marker.span.start)):
            return text
        if not _in_table(self.page.document.source, marker.span.start):
            return island(f'<span class="check" id="{check.anchor}">') + text + island("</span>")
        written = _CELL.findall(f"{marker.written}|") if isinstance(marker, Number) else []
        marked: list[str] = []
        for cell in _CELL.findall(f"{text}|"):
            attributes = f'data-checks="{check.anchor}"' if marked else f'id="{check.anchor}"'
            if len(written) > 1:
                attributes += f' data-values="{len(numerals.read(written[len(marked)]))}"'
            marked.append(island(f'<span class="check" {attributes}>') + cell.strip() + island("</span>"))
        return " | ".join(marked)

    def _anchors(self, nodes: Sequence[Node]) -> tuple[str, str]:
        """Pour les marques d’une formule ou d’un dessin : l’attribut de l’ensemble, et leurs ancres."""
        markers = (node for node in model.walk(nodes) if isinstance(node, Number | Claim))
        names = [check.anchor for node in markers if (check := self.checks.get(node.span.start))]
        anchors = "".join(f'<span class="check" id="{name}"></span>' for name in names)
        attribute = f' data-checks="{" ".join(names)}"' if names else ""
        return attribute, anchors

    def _formula(self, formula: Formula) -> str:
        checks, anchors = self._anchors(formula.parts)
        html = anchors + formulas.mathml(tex(formula), block=formula.display)
        if not formula.display:
            return html
        html = f'<div class="scroll" tabindex="0" translate="no"{checks}>{html}</div>'
        if not formula.id:
            return island(f'<div class="equation">{html}</div>')
        rank = next(target.number for target in self.page.document.targets if target.id == formula.id)
        link = f'<a href="#{formula.id}" title="Lien vers cette équation" data-search-exclude>({rank})</a>'
        return island(f'<div class="equation" id="{formula.id}">{html}{link}</div>')

    def _glue(self, formula: Formula, pieces: list[str], rank: int) -> None:
        """Fait entrer dans la formule `pieces[rank]` la ponctuation de ses deux voisins."""
        opening = closing = ""
        if found := _GLUED_BEFORE.search(pieces[rank - 1][-20:]):
            opening = found[0]
        if found := _GLUED_AFTER.match(pieces[rank + 1]):
            closing = found[0]
        html = opening.replace("'", "’") + pieces[rank] + closing.replace(" ", "\u00a0")
        checks, _ = self._anchors(formula.parts)
        pieces[rank - 1] = pieces[rank - 1].removesuffix(opening)
        pieces[rank] = island(f'<span class="formula" translate="no"{checks}>{html}</span>')
        pieces[rank + 1] = pieces[rank + 1].removeprefix(closing)

    def _block(self, block: Block) -> str:
        start, printed = block.span.start, self.values.text(block)
        output = printed if block.prints_markdown else island(blocks.html(block, printed, self.page))
        pieces = [output.strip("\n")]
        if picture := self.values.pictures.get(start):
            description = self._plain(block.parts)
            for suffix, content in pictures.files(picture, description).items():
                self.files[self.page.url + block.figure + suffix] = content
            drawing = pictures.html(picture, description, self.page.root)
            pieces.append(island(f"<div>{self._anchors(block.parts)[1]}{drawing}</div>"))
        elif block.figure:
            pieces.append(island(f"<div>{escape(self._plain(block.parts))}</div>"))
        return "".join(f"\n{indent(piece, block.indent)}\n" for piece in pieces if piece)

    def _plain(self, nodes: Sequence[Node]) -> str:
        """Un texte de remplacement n’a ni formule ni lien."""
        if any(isinstance(node, Formula | model.EmptyLink) for node in model.walk(nodes)):
            raise ValueError("un texte de remplacement n’a ni formule ni lien : écris λ ou w₁ en Unicode")
        return numerals.spoken(nodes)
