"""Première étape : la source d’une page devient des nœuds, qui portent leur ligne."""

import re

from m11.site.model import Document, Fault, Unreadable, walk
from m11.site.parse import fences, formulas, inline, markers, outline
from m11.site.parse.scanner import scan

_READERS = fences.READERS | markers.IN_PROSE | formulas.READERS | inline.READERS
_FRONT_MATTER = re.compile(r"(?s)---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*\n")


def page(source: str) -> Document:
    """Lit une page, dont les lignes finissent par un simple saut de ligne. Rien n’y est exécuté."""
    header = _FRONT_MATTER.match(source)
    nodes = scan(source, header.end() if header else 0, len(source), _READERS)
    title, targets, faults = outline.read(source, nodes)
    faults += [Fault(node.span.line, node.reason) for node in walk(nodes) if isinstance(node, Unreadable)]
    return Document(source, title, nodes, tuple(targets), tuple(faults))
