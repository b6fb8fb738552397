"""Troisième étape : les valeurs sont confrontées à ce que la page affirme."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from m11.french import number
from m11.site import model, numerals
from m11.site.check import numbers, pictures, reading, untied
from m11.site.check.numbers import Verdict
from m11.site.model import Block, Check, Claim, Datum, Document, Fault, Number, Page, Rewrite, Values
from m11.site.picture import PLACE, Picture


def page(page: Page, values: Values, docs: Path) -> tuple[dict[int, Check], list[Fault]]:
    """Renvoie les vérifications de la page, par position des nœuds, et ses fautes."""
    document = page.document
    checks, faults = {}, [*untied.faults(document, values), *_unread_figures(document)]
    neighbours = reading.neighbours(document.nodes)
    for node in model.walk(document.nodes):
        if isinstance(node, Datum) and (advice := reading.grouping(node, neighbours[node.span.start])):
            faults.append(_misleading(node, advice))
    for anchor, marker in document.markers.items():
        start, line = marker.span.start, marker.span.line
        if start not in values.computed:
            continue
        kind: Literal["claim", "number"]
        if isinstance(marker, Claim):
            kind, expected = "claim", numerals.spoken(marker.parts)
            verdict = numbers.confirm(values.computed[start])
            fault = _mismatch(marker, expected, verdict)
        else:
            kind, expected = "number", re.sub(r" *(\||&|\\\\) *", " ; ", numerals.as_text(marker.written))
            verdict, fault = _number(marker, values.computed[start], neighbours[start])
        proof = (marker.expression, expected, verdict.computed, verdict.tolerance, not fault)
        checks[start] = Check(kind, line, anchor, document.section_at(line), *proof)
        if fault:
            faults.append(replace(fault, anchor=anchor))
    for block in document.blocks:
        if picture := values.pictures.get(block.span.start):
            checks[block.span.start], wrong = _figure(block, picture, page, docs)
            faults += wrong
    return dict(sorted(checks.items())), faults


def references(page: Page, docs: Path) -> Path:
    """Le dossier, voisin de la page, qui garde la référence de chacune de ses figures."""
    return (docs / page.path).with_suffix(".figures")


def _number(
    marker: Number, value: model.Computed, around: reading.Neighbours
) -> tuple[Verdict, Fault | None]:
    strict = reading.is_strict(marker, around)
    verdict = numbers.compare(marker.written, marker.operator, value, strict=strict)
    if advice := reading.advice(marker, around):
        return verdict, _misleading(marker, advice)
    fixes = []
    for fix in verdict.rewrites:
        grouped = reading.needs_parentheses(fix, marker.written, around)
        # `2x {{ +1,5 = b }}` est une somme, dont des parenthèses feraient un produit.
        if grouped and fix.old.startswith("+"):
            return verdict, _mismatch(marker, marker.written, verdict)
        fixes.append(Rewrite(marker.written_at + fix.start, fix.old, f"({fix.new})" if grouped else fix.new))
    return verdict, _mismatch(marker, marker.written, verdict, *fixes)


def _mismatch(marker: model.Marker, written: str, verdict: Verdict, *fixes: Rewrite) -> Fault | None:
    bound = f" ({verdict.tolerance})" if verdict.tolerance else ""
    message = f"attendu « {written} »{bound}, calculé {verdict.computed}, pour {marker.expression}"
    if fixes:
        message += f" ; m11 accept écrira {' et '.join(fix.new for fix in fixes)}"
    return None if verdict.passed else Fault(marker.span.line, message, fixes=fixes)


def _misleading(marker: Number | Datum, advice: str) -> Fault:
    return Fault(marker.span.line, f"marque trompeuse « {marker.written} » : {advice}")


def _figure(block: Block, picture: Picture, page: Page, docs: Path) -> tuple[Check, list[Fault]]:
    name, line, file = block.figure, block.span.line, references(page, docs) / f"{block.figure}.txt"
    if file.exists():
        changes = pictures.differences(picture, file.read_text(encoding="utf-8-sig"))
    else:
        changes = ["pas encore de référence ; regarde-la dans l’aperçu, puis lance m11 accept"]
    computed, tolerance = "différente" if changes else "conforme", f"{number(100 * PLACE)} % de l’axe"
    proof = (block.code, "sa référence", computed, tolerance, not changes)
    fixes = (model.Record(file, pictures.record(picture)),) if changes else ()
    faults = [Fault(line, f"figure #{name} : {change}", fixes=fixes, anchor=name) for change in changes]
    return Check("figure", line, name, page.document.section_at(line), *proof), faults


def _unread_figures(document: Document) -> Iterator[Fault]:
    """Une référence ne remarque qu’un changement : chaque figure doit aussi prouver ce qu’elle enseigne."""
    markers = document.markers.values()
    for block in (block for block in document.blocks if block.figure):
        own = " ".join(one.expression for one in markers if block.owns(one))
        if not re.search(rf"\bdrawn\b|\bdrawn_in\(.{block.figure}.\)", own):
            yield Fault(block.span.line, "aucune marque de la légende ne vérifie les données tracées (drawn)")
