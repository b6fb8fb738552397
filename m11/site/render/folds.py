"""Replie, sous son titre, une section marquée `{#nom .plus-loin}`."""

from itertools import takewhile
from xml.etree.ElementTree import Element, SubElement

from markdown.treeprocessors import Treeprocessor

_LEVELS = ("h1", "h2", "h3", "h4", "h5", "h6")


class Folds(Treeprocessor):
    """Le pli s’arrête au prochain titre de même niveau, ou plus haut."""

    def run(self, root: Element) -> None:
        # En partant de la fin, un pli est déjà fait quand celui qui le contient le ramasse.
        for heading in reversed(root.findall("*[@class='plus-loin']")):
            if heading.tag in _LEVELS:
                _fold(root, heading)


def _fold(root: Element, heading: Element) -> None:
    start = list(root).index(heading) + 1
    closing = _LEVELS[: _LEVELS.index(heading.tag) + 1]
    content = list(takewhile(lambda element: element.tag not in closing, root[start:]))
    fold = Element("details", {"class": "plus-loin"})
    SubElement(fold, "summary", {"data-search-exclude": ""}).text = "Pour aller plus loin"
    fold.extend(content)
    root[start : start + len(content)] = [fold]
