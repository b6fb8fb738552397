"""Ce qui a le droit de sortir. La règle vaut pour le site, pour sa roue, et pour ce que construit pip."""

import re
from collections.abc import Iterator, Set
from fnmatch import translate
from pathlib import Path, PurePosixPath

_BACKUPS = ("*~", "~$*", "#*#", "*.md.*", "*.bak", "*.old", "*.orig", "*.rej", "*.save", "*.sw[op]", "*.tmp")
_LEFT_BY_TOOLS = ("__pycache__", "*.pyc", "Thumbs.db", "desktop.ini")
_STRAY = re.compile("|".join(map(translate, _BACKUPS + _LEFT_BY_TOOLS)))
_IN_A_PACKAGE = (".py", ".pyi", ".typed", ".toml", ".json", ".csv", ".js", ".css", ".html", ".j2", ".jinja")


def is_stray(name: str) -> bool:
    """Vrai pour ce qu’un éditeur ou un outil a laissé derrière lui."""
    return any(map(_STRAY.match, name.split("/")))


def is_reference(name: str) -> bool:
    """Vrai pour un fichier du dossier où une page garde la référence de ses figures."""
    return ".figures/" in name


def of_pages(docs: Path, visible: Set[str]) -> Iterator[str]:
    """Parmi les fichiers de `docs` que la configuration ne cache pas, nomme ceux dont le site est fait."""
    for name in visible:
        if is_reference(name):
            path = PurePosixPath(name)
            page = path.parent.with_suffix(".md").as_posix()
            of_a_page = page in visible and path.suffix == ".txt"
            if of_a_page and f"#{path.stem}".encode() in (docs / page).read_bytes():
                yield name
        elif not is_stray(name):
            yield name


def tidy(root: Path) -> dict[str, Path]:
    """Les fichiers d’un dossier, par nom, sans les fichiers cachés ni ceux d’un éditeur."""
    names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    return {name: root / name for name in names if not is_stray(name) and "/." not in f"/{name}"}


def of_package(root: Path) -> dict[str, Path]:
    """Les fichiers d’un paquet, par nom : son code, ses données, et ce que son code nomme."""
    found = {name: path for name, path in tidy(root).items() if not name.startswith("sources/")}
    code = b"".join(path.read_bytes() for path in found.values() if path.suffix == ".py")

    def is_named(path: Path) -> bool:
        """Le code nomme un fichier, ou le dossier de données qui le contient."""
        if any(f"{path.name}{end}".encode() in code for end in "\"'/"):
            return True
        return path.parent != root and not path.with_name("__init__.py").exists() and is_named(path.parent)

    return {name: path for name, path in found.items() if path.suffix in _IN_A_PACKAGE or is_named(path)}
