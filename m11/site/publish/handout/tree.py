"""Le HTML d’une page, en arbre. Formules, dessins et code y restent d’un seul tenant."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder, tostring

SEALED = "sealed"
"""La balise qui tient lieu d’un de ces morceaux : ils portent les trois quarts des balises d’une page."""

# Un dessin contient d’autres svg : il ne finit qu’avec son panneau.
_WHOLE = re.compile(r"(?s)<math\b.*?</math>|<code\b.*?</code>|<svg\b.*?</svg>(?=</div>)")
_EMPTY = {"br", "hr", "img", "input", "link", "wbr"}


def read(html: str) -> Element:
    """Renvoie une `section` qui contient ce HTML."""
    parser = _Parser()
    parser.feed(f"<section>{_WHOLE.sub(_seal, html)}</section>")
    return parser.builder.close()


def write(element: Element) -> str:
    """Renvoie le HTML d’un élément."""
    html = tostring(element, encoding="unicode", method="html")
    return re.sub(f'<{SEALED} html="([^"]*)"></{SEALED}>', lambda found: b64decode(found[1]).decode(), html)


def having(root: Element, *names: str) -> Iterator[Element]:
    """Donne les éléments dont la balise, une classe ou un attribut porte un de ces noms."""
    wanted = set(names)
    for element in list(root.iter()):
        if not wanted.isdisjoint([element.tag, *element.get("class", "").split(), *element.attrib]):
            yield element


def remove(root: Element, *names: str) -> list[Element]:
    """Retire ces éléments, sans le texte qui les suit, et les renvoie."""
    parents = {child: parent for parent in root.iter() for child in parent}
    removed = list(having(root, *names))
    for element in removed:
        stand_in = Element("span")
        stand_in.tail, element.tail = element.tail, None
        rank = list(parents[element]).index(element)
        parents[element][rank : rank + 1] = [stand_in] if (stand_in.tail or "").strip() else []
    return removed


def _seal(found: re.Match[str]) -> str:
    return f'<{SEALED} html="{b64encode(found[0].encode()).decode()}"></{SEALED}>'


class _Parser(HTMLParser):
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
