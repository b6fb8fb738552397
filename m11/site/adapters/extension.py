"""L’extension Markdown, qui finit les pages que le plugin a vérifiées."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.blocks import BlocksExtension, BlocksProcessor

from m11.site.render import islands
from m11.site.render.folds import Folds
from m11.site.render.quiz import Question
from m11.site.render.typography import typeset


class CourseExtension(BlocksExtension):
    """Celle que le plugin donne à Markdown."""

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        block_mgr.register(Question, {})
        # Entre la normalisation des fins de ligne (30) et SuperFences (25) : les lignes sont intactes.
        md.preprocessors.register(_Islands(md), "m11", 28)
        md.treeprocessors.register(Folds(md), "m11-folds", 7)  # après les attributs (8)
        md.treeprocessors.register(_Polish(md), "m11", 6)  # avant la table des matières (5)
        md.postprocessors.register(_Code(md), "m11", 5)


class _Islands(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return islands.replace("\n".join(lines), self.md.htmlStash.store).split("\n")


class _Polish(Treeprocessor):
    """Pose la typographie, les permaliens des légendes, et de quoi faire défiler un tableau large."""

    def run(self, root: Element) -> None:
        self._typeset(root)
        for figure in root.iterfind(".//figure[@id]"):
            link = {"class": "headerlink", "href": f"#{figure.get('id')}", "title": "Lien permanent"}
            for paragraph in figure.findall("figcaption/p")[-1:]:
                SubElement(paragraph, "a", link).text = "¶"
        for wrapper in root.findall(".//table"):
            table = Element("table", {"class": "data", **wrapper.attrib})
            table.extend(wrapper)
            wrapper.tag, wrapper.attrib = "div", {"class": "scroll", "tabindex": "0"}
            wrapper[:] = [table]

    def _typeset(self, element: Element) -> None:
        if element.tag in ("code", "pre"):
            return
        if element.text:
            element.text = typeset(element.text)
        for child in element:
            self._typeset(child)
            if child.tail:
                child.tail = typeset(child.tail)


class _Code(Postprocessor):
    """Un code trop large défile aussi au clavier, et aucun ne se traduit."""

    def run(self, text: str) -> str:
        for opening in ("<pre><span></span>", '<pre class="output">'):
            text = text.replace(f"{opening}<code>", f'{opening}<code tabindex="0">')
        # Le traducteur d’un navigateur récrirait le code, que la page exécute tel qu’elle le trouve.
        return re.sub(r"<code(?![^>]* translate=)(?=[ >])", '<code translate="no"', text)


class _Guard(Extension, Preprocessor):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(self, "m11", 100)

    def run(self, lines: list[str]) -> list[str]:
        raise RuntimeError("sans le plugin m11, rien ne serait vérifié : construis avec « m11 build »")


def makeExtension(**_: object) -> Extension:
    """Celle que nomme `mkdocs.yml`. Le plugin la retire ; un outil qui l’ignore s’arrête donc aussitôt."""
    return _Guard()
