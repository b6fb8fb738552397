"""Le HTML d’une page, en arbre. Formules, dessins et code y restent d’un seul tenant."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

RAW = ("svg", "math", "code", "script", "style")
"""Le `text` de ces éléments est leur HTML, non analysé : ils portent les trois quarts des balises."""

_BOUNDARY = re.compile(rf"(?s)<!--.*?-->|<(?P<closing>/?)(?P<tag>{'|'.join(RAW)})\b[^>]*(?<!/)>")
_EMPTY = {"br", "hr", "img", "input", "link", "source", "wbr"}


@lru_cache(maxsize=1)
def read(html: str) -> Element:
    """Renvoie une `section` qui contient ce HTML. Elle est partagée : copie-la avant de la modifier."""
    parser, done = _TreeParser(), 0
    outer, depth = "", 0  # l’élément de `RAW` où l’on se trouve, et combien de ses pareils sont ouverts
    parser.feed("<section>")
    for found in _BOUNDARY.finditer(html):
        if not depth and found["tag"] and not found["closing"]:
            parser.feed(html[done : found.end()])
            done, outer, depth = found.end(), found["tag"], 1
        elif depth and found["tag"] == outer:
            depth += -1 if found["closing"] else 1
            if not depth:
                parser.handle_data(html[done : found.start()])
                done = found.start()
    parser.feed(f"{html[done:]}</section>")
    return parser.builder.close()


def write(element: Element) -> str:
    """Renvoie le HTML d’un élément."""
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    if element.tag in _EMPTY:
        return f"<{element.tag}{attributes}>"
    text = element.text if element.tag in RAW else escape(element.text or "")
    children = "".join(write(child) + escape(child.tail or "") for child in element)
    return f"<{element.tag}{attributes}>{text or ''}{children}</{element.tag}>"


def names(element: Element) -> set[str]:
    """Sa balise, ses classes et le nom de ses attributs `data-…`."""
    marks = (name for name in element.attrib if name.startswith("data-"))
    return {element.tag, *element.get("class", "").split(), *marks}


def having(root: Element, *wanted: str) -> Iterator[Element]:
    """Donne les éléments qui portent un de ces noms."""
    return (element for element in root.iter() if not names(element).isdisjoint(wanted))


def remove(root: Element, *wanted: str) -> list[Element]:
    """Retire ces éléments, sans le texte qui les suit, et les renvoie."""
    parents = {child: parent for parent in root.iter() for child in parent}
    removed = list(having(root, *wanted))
    for element in removed:
        parent, tail = parents[element], element.tail or ""
        if tail.strip():
            stand_in = Element("span")
            stand_in.tail = tail
            parent.insert(list(parent).index(element), stand_in)
        parent.remove(element)
        element.tail = None
    return removed


class _TreeParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()
        self.opened: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _EMPTY:
            self.builder.end(tag)
        else:
            self.opened.append(tag)

    def handle_endtag(self, tag: str) -> None:
        closed = None
        while tag in self.opened and closed != tag:
            closed = self.opened.pop()
            self.builder.end(closed)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)
