"""Relit le HTML d’une page : Markdown publie sans se plaindre ce qu’il n’a pas compris."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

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
    parser = _Inventory()
    parser.feed(html)
    return Markup(
        tuple(parser.ids), tuple(parser.links), tuple(parser.headings.items()), "".join(parser.text)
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


class _Inventory(HTMLParser):
    # L’intérieur de ces éléments est sauté d’un trait.
    CDATA_CONTENT_ELEMENTS = ("script", "style", "svg", "math", "code")  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.ids: list[str] = []
        self.links: list[tuple[str, str]] = []
        self.headings: dict[str, str] = {}
        self.text: list[str] = []
        self._heading = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = {key: value or "" for key, value in attrs}
        self.ids += [found["id"]] if "id" in found else []
        self.links += [(tag, found[key]) for key in ("href", "src") if key in found and tag in _LOADING]
        self.text.append("\n" if tag == "p" else "·")
        self._heading = found.get("id", "") if re.fullmatch("h[2-6]", tag) else ""

    def handle_data(self, data: str) -> None:
        if self._heading:
            self.headings.setdefault(self._heading, data)
        if not self.cdata_elem:
            self.text.append(data)
