"""L’extension Markdown. Avec le plugin, elle finit des pages déjà vérifiées ; seule, elle les vérifie."""

from contextlib import closing
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from m11.site import parse
from m11.site.adapters import settings
from m11.site.compiler import Course
from m11.site.model import Page
from m11.site.render import faults, islands
from m11.site.render.folds import Folds
from m11.site.render.quiz import QuizExtension
from m11.site.render.typography import typeset
from m11.site.run.pool import Pool

COMPILED = "<!-- m11 : page vérifiée -->\n"
"""La première ligne d’une page que le plugin a déjà fait passer par toutes les étapes."""


class VerificationError(Exception):
    """Une page ne peut pas être publiée."""


class CourseExtension(Extension):
    """Sans le plugin, l’extension échoue dès la première page fautive."""

    def __init__(self, **options: object) -> None:
        self.config = {
            "module": ["", "Le nom de ce module, pour un outil qui ne charge pas le plugin."],
            "modules": [{}, "De même, le sujet et l’adresse de chaque autre module."],
        }
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        # Entre la normalisation des fins de ligne (30) et SuperFences (25) : les lignes sont intactes.
        md.preprocessors.register(_Compile(md, self), "m11", 28)
        md.treeprocessors.register(Folds(md), "m11-folds", 7)  # après les attributs (8)
        md.treeprocessors.register(_Polish(md), "m11", 6)  # avant la table des matières (5)
        md.postprocessors.register(_FocusableCode(md), "m11", 5)
        md.registerExtensions([QuizExtension()], {})


class _Compile(Preprocessor):
    def __init__(self, md: Markdown, extension: CourseExtension) -> None:
        super().__init__(md)
        self.extension = extension

    def run(self, lines: list[str]) -> list[str]:
        if "mkdocstrings_ids" in self.md.treeprocessors:  # une docstring, pas une page
            return lines
        text = "\n".join(lines)
        text = text.removeprefix(COMPILED) if text.startswith(COMPILED) else self._compile(text)
        return islands.replace(text, self.md.htmlStash.store).split("\n")

    def _compile(self, source: str) -> str:
        options, document = self.extension.getConfigs(), parse.page(source)
        course = Course(settings.read(options["module"], options["modules"], Path("docs").absolute()), [])
        with closing(Pool(Path.cwd())) as pool:
            course.start([Page(f"« {document.title} »", "", document.title, document)], {""}, pool)
            result = course.compile("", {})
        if result.faults:
            raise VerificationError(faults.as_text(result.faults))
        return result.markdown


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
            wrapper.tag, wrapper.attrib, wrapper[:] = "div", {"class": "scroll", "tabindex": "0"}, [table]

    def _typeset(self, element: Element) -> None:
        if element.tag not in ("code", "pre"):
            element.text = element.text and typeset(element.text)
            for child in element:
                self._typeset(child)
                child.tail = child.tail and typeset(child.tail)


class _FocusableCode(Postprocessor):
    """Un code trop large défile aussi au clavier."""

    def run(self, text: str) -> str:
        for opening in ("<pre><span></span>", '<pre class="output">'):
            text = text.replace(f"{opening}<code>", f'{opening}<code tabindex="0">')
        return text


def makeExtension(**options: object) -> CourseExtension:
    """Le point d’entrée qu’attend Python-Markdown."""
    return CourseExtension(**options)
