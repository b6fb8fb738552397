"""Applique les corrections que proposent les fautes : c’est tout ce que `m11 accept` a le droit d’écrire."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from m11.site import check
from m11.site.model import PageResult, Record, Rewrite, Settings, line_at

_SIGNATURE = "# Écrit par m11 accept".encode()


def page(result: PageResult, settings: Settings) -> Iterator[str]:
    """Récrit les nombres d’une page et les références de ses figures ; décrit chaque changement."""
    file, source = settings.docs / result.page.path, result.page.document.source
    fixes = list(dict.fromkeys(fix for fault in result.faults for fix in fault.fixes))
    if rewrites := sorted((fix for fix in fixes if isinstance(fix, Rewrite)), key=lambda fix: fix.start):
        if file.read_text(encoding="utf-8-sig") != source:
            raise OSError(0, "il a changé pendant le calcul : relance m11 accept", str(file))
        for fix in reversed(rewrites):
            source = source[: fix.start] + fix.new + source[fix.start + len(fix.old) :]
        _write(file, source)
        name = settings.file(result.page.path)
        for fix in rewrites:
            yield f"{name}:{line_at(result.page.document.source, fix.start)}: {fix.old} → {fix.new}"
    for record in (fix for fix in fixes if isinstance(fix, Record)):
        if record.path.exists() and not _is_reference(record.path):
            raise OSError(0, "m11 accept n’a pas écrit ce fichier : déplace-le", str(record.path))
        reasons = [fault.message for fault in result.faults if record in fault.fixes and record.path.exists()]
        _write(record.path, record.text)
        yield "\n    ".join([f"{settings.file(record.path)}: référence enregistrée", *reasons])
    figures = {block.figure for block in result.page.document.blocks}
    for orphan in sorted(check.references(result.page, settings.docs).glob("*.txt")):
        if orphan.stem not in figures and _is_reference(orphan) and _is_writable(orphan):
            orphan.unlink()
            yield f"{settings.file(orphan)}: référence retirée, sa figure n’existe plus"


def addresses(file: Path, new: Sequence[str], settings: Settings) -> Iterator[str]:
    """Ajoute des adresses à la liste de celles qui sont publiées."""
    if new:
        listed = file.read_text(encoding="utf-8-sig").splitlines() if file.exists() else []
        _write(file, "\n".join([*listed, *new, ""]))
        yield from (f"{settings.file(file)}: + {address}" for address in new)


def _is_reference(file: Path) -> bool:
    """Faux pour une note de l’auteur, ou pour une copie comme `fig-a (1).txt`."""
    named_as_figure = re.fullmatch("[a-z0-9-]+", file.stem) is not None
    return named_as_figure and file.is_file() and _SIGNATURE in file.read_bytes().partition(b"\n")[0]


def _is_writable(file: Path) -> bool:
    """Le système laisserait remplacer un fichier en lecture seule : il ne regarde que son dossier."""
    return os.access(file, os.W_OK) and bool(file.stat().st_mode & 0o222)


def _write(file: Path, text: str) -> None:
    """Remplace un fichier d’un seul coup, en lui laissant ses droits, son BOM et ses fins de ligne."""
    if file.exists() and not _is_writable(file):
        raise OSError(0, "ce fichier est en lecture seule", str(file))
    file = file.resolve()
    old = file.read_bytes().decode() if file.exists() else ""
    found = re.findall(r"\r\n|\r|\n", old)
    endings, last = iter(found), found[-1] if found else "\n"
    text = re.sub("\n", lambda _: next(endings, last), text)
    file.parent.mkdir(exist_ok=True)
    draft = file.with_name(f".m11-{file.name}")
    try:
        draft.write_bytes(text.encode("utf-8-sig" if old.startswith("\ufeff") else "utf-8"))
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
