"""La liste des fichiers d’un site construit : elle dit plus tard ce qu’on a le droit de remplacer."""

from collections.abc import Iterator, Set
from pathlib import Path

_NAME = ".m11-build.txt"
# Le dossier de travail d’une construction : tuée net, elle le laisse à la suivante.
WORK_PREFIX = ".m11-work-"


def write(site: Path, foreign: Set[str]) -> None:
    """Note les fichiers du site, sauf ceux que la construction a trouvés là."""
    (site / _NAME).write_text("\n".join(sorted(set(_files(site)) - foreign - {_NAME})), encoding="utf-8")


def foreign_files(folder: Path) -> Iterator[str]:
    """Nomme les fichiers du dossier qui ne viennent pas d’une construction."""
    ours = {_NAME, ".DS_Store"}
    if (folder / _NAME).exists():
        ours.update((folder / _NAME).read_text(encoding="utf-8", errors="replace").splitlines())
    return (name for name in _files(folder) if name not in ours)


def _files(folder: Path) -> Iterator[str]:
    for path in folder.glob("*"):
        if path.name.startswith(WORK_PREFIX):
            continue  # sans y entrer : une construction voisine peut l’effacer à tout moment
        if path.is_dir() and not path.is_symlink():
            yield from (f"{path.name}/{name}" for name in _files(path))
        else:
            yield path.name
