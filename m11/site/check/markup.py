"""Relit le HTML d’une page : Markdown publie sans se plaindre ce qu’il n’a pas compris."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from m11.site import tree
from m11.site.model import Fault, Insert, PageResult, line_at

_LEFTOVER = re.compile(r"(?m)^ *((?:\||///|!!!|\?\?\?).*)|(\{#.*)")
_LOADING = {"a", "img", "script", "link", "iframe", "source", "video", "audio", "embed"}


@dataclass(frozen=True)
class Markup:
    """Ce que contient le HTML d’une page."""

    ids: tuple[str, ...]
    links: tuple[tuple[str, str], ...] = ()  # la balise et l’adresse
    headings: tuple[tuple[str, str], ...] = ()  # l’identifiant et le texte
    text: str = ""  # sa prose, hors du code, des formules et des figures


def read(html: str) -> Markup:
    """Analyse le contenu d’une page."""
    root = tree.read(html)
    named = [one for one in root.iter() if "id" in one.attrib]
    loading = [one for one in root.iter() if one.tag in _LOADING]
    return Markup(
        tuple(one.attrib["id"] for one in named),
        tuple((one.tag, one.attrib[key]) for one in loading for key in ("href", "src") if key in one.attrib),
        tuple((one.attrib["id"], one.text) for one in named if one.text and re.fullmatch("h[2-6]", one.tag)),
        "".join(_prose(root)),
    )


def faults(markup: Markup, result: PageResult) -> Iterator[Fault]:
    """Donne ce qui s’est perdu, ou est resté brut, entre la source et le HTML."""
    document = result.page.document

    def line_of(text: str) -> int:
        return line_at(document.source, document.source.index(text)) if text in document.source else 0

    if leftover := _LEFTOVER.search(markup.text):
        shown = leftover[1] or leftover[2]
        yield Fault(
            line_of(shown), f"« {shown} » s’afficherait tel quel : tableau, bloc ou identifiant mal formé"
        )
    ids = Counter(markup.ids)
    for check in (check for check in result.checks if check.anchor not in ids):
        yield Fault(check.line, f"« {check.expected} » n’arrive pas dans la page : une cellule de trop ?")
    for name in (name for name, uses in ids.items() if uses > 1):
        yield Fault(line_of(name), f"l’identifiant #{name} sert deux fois")
    # Les titres d’un relevé sont engendrés, et ceux de la référence d’un paquet sont des noms pointés.
    if not any(isinstance(node, Insert) for node in document.nodes):
        for name, title in markup.headings:
            if "." not in name and all(target.id != name for target in document.targets):
                yield Fault(line_of(title), f"écris ce titre ainsi : ## {title} {{#un-nom}}")


def _prose(element: Element) -> Iterator[str]:
    """Seul un paragraphe ouvre une ligne : le texte d’une cellule ou d’un lien peut commencer par `|`."""
    yield "\n" if element.tag == "p" else "·"
    if element.tag not in tree.RAW:
        yield element.text or ""
    for child in element:
        yield from _prose(child)
        yield child.tail or ""
