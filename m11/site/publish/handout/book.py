"""Réunit des pages en un seul fichier HTML, qui s’ouvre sans réseau ni script, et s’imprime."""

import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from jinja2 import Environment, PackageLoader

from m11.site import tree
from m11.site.model import page_name
from m11.site.publish import assets
from m11.site.publish.handout import answers
from m11.site.publish.handout.chapter import Chapter


def write(
    pages: Sequence[Chapter], appendix: Sequence[Chapter], config: Mapping[str, str], site: Path
) -> str:
    """Renvoie le polycopié : `pages`, leurs réponses, puis `appendix`.

    `config` donne la couverture ; `site`, déjà construit, la feuille de style, la police et les images.
    """
    pages, appendix = deepcopy(pages), deepcopy(appendix)
    hints = _part("Indices", pages, lambda page: answers.take_folded(page, "indice", "Indice"))
    solutions = _part("Solutions", pages, lambda page: answers.take_folded(page, "solution", "Solution"))
    keys = _part("Corrigé du quiz", pages, answers.take_quiz)
    for page in (*pages, *appendix):
        for heading in page.content.findall("h1"):
            heading.text, heading[:] = page.title, []  # celui du menu, qui porte le numéro de la leçon
        page.content.set("id", "")
        _named_after(page, page.content)
    parts = [*pages, *(part for part in (hints, solutions, keys) if len(part.content) > 1), *appendix]
    ids = {element.get("id") for part in parts for element in part.content.iter()}
    for part in parts:
        tree.remove(part.content, "ecran")
        for element in part.content.iter():
            _detach(element, ids, config["site_url"], site)
    styles = (site / assets.STYLESHEET).read_text(encoding="utf-8")
    folder = (site / assets.STYLESHEET).parent
    styles = re.sub(r'url\("(\.[^"]+)"\)', lambda found: f"url({_embedded(folder / found[1])})", styles)
    template = Environment(loader=PackageLoader(__package__, ""), autoescape=True).get_template("book.html")
    return template.render(config=config, parts=parts, styles=styles, html=tree.write)


def _part(title: str, pages: Sequence[Chapter], take: Callable[[Chapter], list[Element]]) -> Chapter:
    content = Element("section", {"class": "answers", "id": "fin-" + title.split()[-1].lower()})
    SubElement(content, "h1").text = title
    for page in pages:
        content.extend(_named_after(page, element) for element in take(page))
    return Chapter("", title, content)


def _name(address: str) -> str:
    """L’identifiant que prend une adresse du site : `/cours/kkt/#slater` donne `kkt--slater`."""
    url, _, anchor = address.partition("#")
    return f"{page_name(url)}--{anchor}" if anchor else page_name(url)


def _named_after(page: Chapter, root: Element) -> Element:
    for element in root.iter():
        if "id" in element.attrib:
            element.set("id", _name(f"{page.url}#{element.get('id')}"))
    return root


def _detach(element: Element, ids: set[str | None], site_url: str, site: Path) -> None:
    """Coupe du site un élément. Si le site n’a pas d’adresse, un lien vers lui reste du texte."""
    address = element.get("href", "")
    if address.startswith("/") and _name(address) in ids:
        element.set("href", f"#{_name(address)}")
    elif address.startswith("/") and site_url:
        element.set("href", site_url + address[1:])
    elif address.startswith("/"):
        del element.attrib["href"]
    if element.get("src", "").startswith("/"):
        element.set("src", _embedded(site / unquote(element.attrib["src"][1:])))
    elif "src" in element.attrib:
        element.tag, element.text, element.attrib = "a", element.get("alt"), {"href": element.attrib["src"]}
    if element.tag == "details":
        element.set("open", "")


def _embedded(file: Path) -> str:
    return f"data:{guess_type(file)[0] or ''};base64,{b64encode(file.read_bytes()).decode()}"
