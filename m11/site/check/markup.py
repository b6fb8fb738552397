"""Relit le HTML d’une page : Markdown publie sans se plaindre ce qu’il n’a pas compris."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from m11.site import tree
from m11.site.model import Fault, Insert, PageResult, line_at

_LEFTOVER = re.compile(r"(?m)^ *(?:\||///|!!!|\?\?\?).*|\{#.*")


def ids(html: Element) -> Counter[str]:
    """Les identifiants d’une page, et combien de fois chacun sert."""
    return Counter(element.attrib["id"] for element in html.iterfind(".//*[@id]"))


def faults(html: Element, result: PageResult) -> Iterator[Fault]:
    """Donne ce qui s’est perdu, ou est resté brut, entre la source et le HTML."""
    document = result.page.document

    def line_of(text: str) -> int:
        return line_at(document.source, document.source.index(text)) if text in document.source else 0

    if leftover := _LEFTOVER.search("".join(_prose(html))):
        raw = leftover[0].lstrip()
        cause = "tableau, bloc ou identifiant mal formé"
        yield Fault(line_of(raw), f"« {raw} » s’afficherait tel quel : {cause}")
    uses = ids(html)
    for check in result.checks:
        if check.anchor not in uses:
            yield Fault(check.line, f"« {check.expected} » n’arrive pas dans la page : une cellule de trop ?")
    for name in uses:
        if uses[name] > 1:
            yield Fault(line_of(name), f"l’identifiant #{name} sert deux fois")
    # Les titres d’un relevé sont engendrés, et ceux de la référence d’un paquet sont des noms pointés.
    if not any(isinstance(node, Insert) for node in document.nodes):
        known = {target.id for target in document.targets}
        for element in html.iterfind(".//*[@id]"):
            name, title = element.attrib["id"], element.text
            if title and re.fullmatch("h[2-6]", element.tag) and "." not in name and name not in known:
                yield Fault(line_of(title), f"écris ce titre ainsi : ## {title} {{#un-nom}}")


def _prose(element: Element) -> Iterator[str]:
    """Le texte hors du code, des formules et des figures."""
    # Seul un paragraphe ouvre une ligne : le texte d’une cellule ou d’un lien peut commencer par `|`.
    yield "\n" if element.tag == "p" else "·"
    if element.tag not in tree.RAW:
        yield element.text or ""
    for child in element:
        yield from _prose(child)
        yield child.tail or ""
