"""Troisième étape : les valeurs sont confrontées à ce que la page affirme."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Literal

from m11.french import number
from m11.site import numerals
from m11.site.check import numbers, pictures, reading, untied
from m11.site.model import Block, Check, Claim, Document, Fault, Marker, Number, Page, Record, Values, walk
from m11.site.picture import PLACE


def page(page: Page, values: Values, docs: Path) -> tuple[dict[int, Check], list[Fault]]:
    """Renvoie les vérifications de la page, par position des nœuds, et ses fautes."""
    document = page.document
    checks, faults = {}, [*untied.faults(document, values), *_unread_figures(document)]
    readings = reading.readings(document.nodes)
    for anchor, marker in document.markers.items():
        read = readings.get(marker.span.start, reading.Reading())
        if isinstance(marker, Number) and read.advice:
            faults.append(Fault(marker.span.line, f"marque trompeuse « {marker.written} » : {read.advice}"))
        elif marker.span.start in values.computed:
            checks[marker.span.start], wrong = _marker(marker, anchor, values, strict=read.strict)
            faults += wrong
    for block in (block for block in document.blocks if block.span.start in values.pictures):
        checks[block.span.start], wrong = _figure(block, values, references(page, docs))
        faults += wrong
    placed = {
        start: replace(check, section=_section(document, check.line)) for start, check in checks.items()
    }
    return dict(sorted(placed.items())), faults


def references(page: Page, docs: Path) -> Path:
    """Le dossier, voisin de la page, qui garde la référence de chacune de ses figures."""
    return docs / PurePosixPath(page.path).with_suffix(".figures")


def _marker(marker: Marker, anchor: str, values: Values, *, strict: bool) -> tuple[Check, list[Fault]]:
    value, line, fixes = values.computed[marker.span.start], marker.span.line, []
    if isinstance(marker, Claim):
        verdict, written = numbers.confirm(value), numerals.spoken(marker.parts)
        expected = written
    else:
        written = marker.written
        verdict = numbers.compare(written, marker.operator, value, strict=strict)
        expected = re.sub(r" *(\||&|\\\\) *", " ; ", numerals.as_text(written))
        fixes = [replace(fix, start=marker.written_at + fix.start) for fix in verdict.rewrites]
    kind: Literal["claim", "number"] = "claim" if isinstance(marker, Claim) else "number"
    proof = (marker.expression, expected, verdict.computed, verdict.tolerance, verdict.passed)
    check = Check(kind, line, anchor, "", *proof)
    bound = f" ({verdict.tolerance})" if verdict.tolerance else ""
    message = f"attendu « {written} »{bound}, calculé {verdict.computed}, pour {marker.expression}"
    return check, [] if verdict.passed else [Fault(line, message, fixes=tuple(fixes))]


def _figure(block: Block, values: Values, folder: Path) -> tuple[Check, list[Fault]]:
    picture, file = values.pictures[block.span.start], folder / f"{block.figure}.txt"
    if file.exists():
        changes = pictures.differences(picture, file.read_text(encoding="utf-8-sig"))
    else:
        changes = ["pas encore de référence ; regarde-la dans l’aperçu, puis lance m11 accept"]
    fixes = (Record(file, pictures.record(picture)),) if changes else ()
    verdict = (
        "sa référence",
        "différente" if changes else "conforme",
        f"{number(100 * PLACE)} % de l’axe",
        not changes,
    )
    check = Check("figure", block.span.line, block.figure, "", block.explorer or block.code, *verdict)
    return check, [Fault(check.line, f"figure #{block.figure} : {change}", fixes=fixes) for change in changes]


def _unread_figures(document: Document) -> Iterator[Fault]:
    """Une référence ne remarque qu’un changement : chaque figure doit aussi prouver ce qu’elle enseigne."""
    unread: list[Block] = []
    latest = None
    for node in walk(document.nodes):
        if isinstance(node, Block) and node.figure:
            unread.append(latest := node)
        elif (
            isinstance(node, Number | Claim) and re.search(r"\bdrawn\b", node.expression) and latest in unread
        ):
            unread.pop()
    return (
        Fault(block.span.line, "aucune marque ne vérifie les données tracées (drawn)") for block in unread
    )


def _section(document: Document, line: int) -> str:
    above = (
        target.id for target in reversed(document.targets) if target.kind == "section" and target.line < line
    )
    return next(above, "")
