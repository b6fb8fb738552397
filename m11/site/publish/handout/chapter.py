"""Une page du polycopié, et ce qu’on peut en dire : sa durée, son résumé."""

import re
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, SubElement

from m11.site import tree

WORDS_PER_MINUTE = 120
MINUTES = {"data-explorer": 1.5, "data-runnable": 1.0, "panels": 0.5, "equation": 0.5}
"""Ce que compte un explorateur, un bloc de code, une figure fixe, une formule isolée."""
TABLE_MINUTES = 0.5


@dataclass(frozen=True)
class Chapter:
    """L’adresse d’une page, son titre de menu et son contenu, où les liens partent de la racine du site."""

    url: str
    title: str
    content: Element


def read(url: str, title: str, html: str) -> Chapter:
    """Lit une page, sans ce qui ne sert que dans le site."""
    content = deepcopy(tree.read(html))
    tree.remove(
        content, "script", "button", "headerlink", "proof-switch", "verified", "moved", "code-tools", "answer"
    )
    for element in content.iter():
        for attribute in element.attrib.keys() & {"href", "src"}:
            element.set(attribute, urljoin(f"/{url}", element.attrib[attribute]))
    return Chapter(url, title, content)


def minutes(chapter: Chapter) -> int:
    """Estime la durée de ce qui n’est pas replié. Une formule en ligne compte pour un mot."""
    content = deepcopy(chapter.content)
    tree.remove(content, "details")
    total = sum(cost * len(tree.remove(content, kind)) for kind, cost in MINUTES.items())
    total += TABLE_MINUTES * len(content.findall(".//table"))
    words = len(tree.remove(content, *tree.RAW))
    words += len([word for word in "".join(content.itertext()).split() if re.search(r"\w", word)])
    return round(total + words / WORDS_PER_MINUTE)


def summary(chapter: Chapter, root: str) -> str:
    """Le HTML de son « À retenir » et des équations que celui-ci cite ; `root` mène à la racine du site."""
    elements = list(chapter.content)
    heading = chapter.content.find("*[@id='retenir']")
    if heading is None:
        return ""
    points = next((element for element in elements[elements.index(heading) :] if element.tag == "ul"), None)
    if points is None:
        raise ValueError(f"/{chapter.url} : « À retenir » doit contenir une liste, que reprend la fiche")
    cited = {link.get("href") for link in points.iter("a")}
    equations = tree.having(chapter.content, "equation")
    section = Element("section")
    SubElement(SubElement(section, "h2"), "a", href=f"/{chapter.url}").text = chapter.title
    section.extend(deepcopy(one) for one in equations if f"/{chapter.url}#{one.get('id')}" in cited)
    section.append(deepcopy(points))
    for element in section.iter():
        element.attrib.pop("id", None)
        if element.get("href", "").startswith("/"):
            element.set("href", root + element.attrib["href"][1:])
    return tree.write(section)
