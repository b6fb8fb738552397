"""Découpe un texte avec des lecteurs indépendants : à chaque pas, celui qui commence le plus tôt gagne."""

import re
from collections.abc import Callable, Mapping

from m11.site.model import Node, Span, Text, Unreadable, line_at

Scan = Callable[[int, int], tuple[Node, ...]]
"""Lit comme de la prose une portion de la source, pour un nœud qui en contient."""
Reader = Callable[[re.Match[str], Scan], Node]
"""Fait un nœud de ce que repère son motif. Il peut lire au-delà, ou lever ValueError."""


def scan(source: str, start: int, end: int, readers: Mapping[str, Reader]) -> tuple[Node, ...]:
    """Change `source[start:end]` en nœuds ; ce qu’aucun motif ne repère est du texte."""
    nodes: list[Node] = []
    upcoming = [re.compile(pattern).search(source, start, end) for pattern in readers]
    while any(upcoming):
        match = min(filter(None, upcoming), key=re.Match.start)
        try:
            node = readers[match.re.pattern](match, lambda first, last: scan(source, first, last, readers))
        except ValueError as error:
            node = Unreadable(span_of(match), str(error))
        nodes += [*_text(source, start, match.start()), node]
        start = node.span.end
        for rank, other in enumerate(upcoming):
            if other and other.start() < start:
                upcoming[rank] = other.re.search(source, start, end)
    return (*nodes, *_text(source, start, end))


def refuse(reason: str) -> Reader:
    """Le lecteur d’une faute ; dans `reason`, `{}` cite ce que le motif a repéré."""
    return lambda match, _: Unreadable(span_of(match), reason.format(one_line(match[0])))


def one_line(text: str) -> str:
    """Resserre les blancs, mais garde les espaces insécables."""
    return re.sub(r"[ \t\n]+", " ", text).strip(" ")


def span_of(match: re.Match[str], end: int | None = None) -> Span:
    """La portion que couvre `match`, ou qui va de son début à `end`."""
    return Span(match.start(), match.end() if end is None else end, line_at(match.string, match.start()))


def _text(source: str, start: int, end: int) -> list[Node]:
    return [Text(Span(start, end, line_at(source, start)), source[start:end])] if start < end else []
