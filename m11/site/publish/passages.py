"""Découpe une page en passages pour la recherche : un par titre, un par terme de glossaire."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urljoin

from markupsafe import Markup

_HEADINGS = {"h1", "h2", "h3", "h4"}
_FLATTENED = ("code", "math")
# Un quiz est un fieldset : ses mauvaises réponses ne doivent pas passer pour le cours.
_SILENT = {"script", "style", "svg", "form", "fieldset", "button"}
_EMPTY = {"img", "input", "br", "hr"}
_WITHIN_A_WORD = {"span", "a", "em", "strong", "b", "i", "sub", "sup"}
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
    reader = _Reader(url)
    reader.feed(html)
    reader.close()
    for passage in reader.passages:
        passage.title = " ".join(passage.title.split()) or title
        passage.text = " ".join(passage.text.split())
    return reader.passages


class _Reader(HTMLParser):
    # Le contenu de ces éléments arrive d’un seul morceau : ils portent les trois quarts des balises.
    CDATA_CONTENT_ELEMENTS = ("script", "style", "svg", *_FLATTENED)  # type: ignore[misc]

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url
        self.passage = Passage(url)
        self.passages = [self.passage]
        self.heading: str | None = None
        self.skipped: list[str] = []
        self.flattening = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        excluded = "data-search-exclude" in attributes or attributes.get("class") == "headerlink"
        if self.skipped:
            if tag == self.skipped[0]:
                self.skipped.append(tag)
        elif tag in _HEADINGS and excluded:
            self.passage = Passage(self.url)  # lu, mais gardé nulle part
        elif tag in _SILENT or (excluded and tag not in _EMPTY):
            self.skipped.append(tag)
        elif tag == "h1":
            self.heading = tag
        elif (tag in _HEADINGS or tag == "dt") and "id" in attributes:
            self.heading = tag
            self.passage = Passage(f"{self.url}#{attributes['id']}", taught="" if tag == "dt" else None)
            self.passages.append(self.passage)
        elif tag in _FLATTENED:
            self.flattening = True
        elif tag == "a" and self.passage.taught is not None:
            self.passage.taught = urljoin(f"/{self.url}", attributes.get("href")).removeprefix("/")
        elif tag not in _WITHIN_A_WORD:
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self.flattening = False
        if self.skipped:
            if tag == self.skipped[0]:
                self.skipped.pop()
        elif tag == self.heading:
            self.heading = None

    def handle_data(self, data: str) -> None:
        if self.skipped[:1] == ["svg"]:
            self.skipped += re.findall("<(svg)", data)  # ce morceau s’arrête à la fin du premier SVG imbriqué
        if self.skipped:
            return
        if self.flattening:
            data = "…" if any(tag in data for tag in _STACKED) else Markup(data).striptags()
        if self.heading:
            self.passage.title += data
        else:
            self.passage.text += data
