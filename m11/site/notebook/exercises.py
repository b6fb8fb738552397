"""Découpe une page d’exercices : chacun a son titre `##`, puis son énoncé, jusqu’au premier `???`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from m11.site.model import Block, Document, Node, Span, Target, Text, line_at
from m11.site.parse.fences import VERDICT


@dataclass(frozen=True)
class Exercise:
    """Ce qu’un carnet garde d’un exercice.

    Attributes:
        statement: Sa prose et ses blocs montrés, point de départ compris.
        solution: Les blocs montrés de ses encadrés.
    """

    heading: Target
    statement: tuple[Node, ...]
    solution: tuple[Block, ...]


@dataclass(frozen=True)
class Worksheet:
    """Une page d’exercices ; `opening` réunit les blocs montrés qui précèdent le premier."""

    opening: tuple[Block, ...]
    exercises: tuple[Exercise, ...]


def split(document: Document) -> Worksheet:
    """Renvoie ce qu’un carnet garde de la page."""
    source, by_line = document.source, {one.line: one for one in document.targets if one.kind == "section"}
    titles = [one for one in re.finditer(r"(?m)^## .*", source) if line_at(source, one.start()) in by_line]
    starts = [*(title.start() for title in titles), len(source)]
    exercises = []
    for title, end in zip(titles, starts[1:], strict=True):
        box = re.compile(r"(?m)^\?\?\?").search(source, title.end(), end)
        middle = box.start() if box else end
        statement, solution = tuple(_between(document, title.end(), middle)), _shown(document, middle, end)
        if not any(isinstance(node, Block) and node.role == "starter" for node in statement):
            statement += tuple(_blanked(block) for block in solution if block.role == "solution")
        exercises.append(Exercise(by_line[line_at(source, title.start())], statement, solution))
    return Worksheet(_shown(document, 0, starts[0]), tuple(exercises))


def _shown(document: Document, start: int, end: int) -> tuple[Block, ...]:
    return tuple(node for node in _between(document, start, end) if isinstance(node, Block))


def _between(document: Document, start: int, end: int) -> Iterator[Node]:
    for node in document.nodes:
        first, last = max(start, node.span.start), min(end, node.span.end)
        if first < last and isinstance(node, Text):
            yield Text(Span(first, last, line_at(document.source, first)), document.source[first:last])
        elif first < last and (not isinstance(node, Block) or node.shown):
            yield node


def _blanked(solution: Block) -> Block:
    """Le point de départ d’un exercice sur papier : l’appel qui finit sa solution, sans la réponse."""
    return replace(
        solution,
        span=replace(solution.span, start=-1),
        code=VERDICT.findall(solution.code)[0] + ", ...)  # ta réponse",
        role="starter",
    )
