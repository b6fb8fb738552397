"""La liste des fichiers d’un site construit : elle dit plus tard ce qu’on a le droit de remplacer."""

import json
from collections.abc import Iterator
from pathlib import Path

_NAME = ".m11-build.json"


def write(site: Path) -> None:
    """Note les fichiers du site, sauf les fichiers cachés, que MkDocs a trouvés là sans y toucher."""
    names = sorted(name for name in _files(site) if not name.startswith("."))
    (site / _NAME).write_text(json.dumps(names), encoding="utf-8")


def first_foreign_file(folder: Path) -> str | None:
    """Nomme un fichier du dossier qui ne vient pas d’une construction, s’il y en a un."""
    ours = {_NAME, ".DS_Store"}
    if (folder / _NAME).exists():
        ours.update(json.loads((folder / _NAME).read_text(encoding="utf-8")))
    return next((name for name in _files(folder) if name not in ours), None)


def _files(folder: Path) -> Iterator[str]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return (path.relative_to(folder).as_posix() for path in files)
