"""Découpe une page en passages pour la recherche : un par titre, un par terme de glossaire."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urljoin
from xml.etree.ElementTree import Element

from markupsafe import Markup

from m11.site import tree

_HEADINGS = {"h2", "h3", "h4", "dt"}
# Un quiz est un fieldset : ses mauvaises réponses ne doivent pas passer pour le cours.
_SILENT = {"script", "style", "svg", "form", "fieldset", "button", "headerlink", "data-search-exclude"}
_WITHIN_A_WORD = {"span", "a", "autoref", "em", "strong", "b", "i", "sub", "sup", "code", "math"}
# À plat, une fraction ou une puissance dirait autre chose que ce qu’elle montre.
_STACKED = ("<mfrac", "<msqrt", "<msup", "<msubsup", "<mover", "<munder", "<mtable")


@dataclass
class Passage:
    """Ce que la recherche peut trouver ; pour un terme, `taught` est le passage qui l’enseigne."""

    location: str
    title: str = ""
    text: str = ""
    taught: str | None = None


def passages(html: str, url: str, title: str) -> list[Passage]:
    """Donne les passages d’une page ; le premier, sans ancre, est son introduction.

    `data-search-exclude` écarte un élément ; sur un titre, il écarte toute sa section.
    """
    passage = Passage(url)
    found = [passage]
    for piece in _pieces(tree.read(html)):
        if isinstance(piece, str):
            passage.text += piece
        elif piece.tag == "a":
            if passage.taught is not None:
                passage.taught = urljoin(f"/{url}", piece.get("href")).removeprefix("/")
        elif "data-search-exclude" in piece.attrib:
            passage = Passage(url)  # lu, mais gardé nulle part
        else:
            if piece.tag != "h1":
                passage = Passage(f"{url}#{piece.get('id')}", taught="" if piece.tag == "dt" else None)
                found.append(passage)
            passage.title += "".join(text for text in _pieces(piece) if isinstance(text, str))
    for passage in found:
        passage.title = " ".join(passage.title.split()) or title
        passage.text = " ".join(passage.text.split())
    return found


def _pieces(parent: Element) -> Iterator[str | Element]:
    """Donne dans l’ordre le texte à indexer, les liens, et les titres d’un seul tenant."""
    text = parent.text or ""
    if parent.tag in tree.RAW:
        text = "…" if any(tag in text for tag in _STACKED) else Markup(text).striptags()
    yield text
    for child in parent:
        if child.tag == "h1" or (child.tag in _HEADINGS and "id" in child.attrib):
            yield child
        elif _SILENT.isdisjoint(tree.names(child)):
            if child.tag == "a":
                yield child
            elif child.tag not in _WITHIN_A_WORD:
                yield " "
            yield from _pieces(child)
        yield child.tail or ""
