"""Met un site en place seulement s’il est complet : en cas d’échec, le précédent reste intact."""

import errno
import os
import secrets
import shutil
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from m11.site.publish.built_files import WORK_PREFIX, foreign_files


class PublishError(Exception):
    """Le site n’a pas été mis en place ; le message dit pourquoi."""


@contextmanager
def replacing(destination: Path) -> Iterator[Path]:
    """Donne un dossier vide, dont le contenu remplace celui de `destination` si le bloc réussit.

    Le dossier `destination` lui-même ne bouge pas : il garde ses droits et peut être un point de montage.
    """
    destination = Path(os.path.realpath(destination))
    turn = destination / f"{WORK_PREFIX}tour"  # une construction à la fois examine ou remplace le contenu
    try:
        if destination.is_file():
            raise PublishError(f"{destination} est un fichier, pas un dossier.")
        if Path.cwd().is_relative_to(destination):
            raise PublishError(f"{destination} contient le dossier courant : choisis plutôt un sous-dossier.")
        if destination.exists():
            with _holding(turn, wait=True):
                _refuse_foreign_content(destination)
        existing = [folder for folder in (destination, *destination.parents) if folder.exists()]
        for folder in existing:
            for left in folder.glob(f"{WORK_PREFIX}*"):
                with suppress(OSError), _holding(left.with_suffix("")):
                    pass  # réservé puis effacé, à moins qu’une construction en cours le tienne
        # Sur le disque de la destination : la mise en place n’est faite que de renommages.
        work = existing[0] / f"{WORK_PREFIX}{secrets.token_hex(8)}"
        with _holding(work):
            for folder in (work, work / "fresh", work / "previous"):
                folder.mkdir()
            yield work / "fresh"
            destination.mkdir(parents=True, exist_ok=True)
            with _holding(turn, wait=True), _uninterrupted():
                _refuse_foreign_content(destination)
                _swap(work, destination)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise PublishError(f"le disque de {destination} est plein. Rien n’a été modifié.") from error
        raise PublishError(
            f"accès impossible à {error.filename or destination} ({error.strerror})."
        ) from error


@contextmanager
def _holding(work: Path, *, wait: bool = False) -> Iterator[None]:
    """Réserve un dossier de travail, puis l’efface. Le système lève le verrou d’un processus tué net."""
    lock = work.with_suffix(".lock")
    with FileLock(lock, blocking=wait):
        try:
            yield
        finally:
            with _uninterrupted(), suppress(OSError):
                shutil.rmtree(work, ignore_errors=True)
                # Plus tard, ce serait le verrou d’un autre. Windows refuse, mais filelock l’y efface.
                lock.unlink()


def _refuse_foreign_content(destination: Path) -> None:
    if foreign := next(foreign_files(destination), None):
        raise PublishError(
            f"{destination} contient « {foreign} », qui ne vient pas d’une construction de ce site. "
            "Rien n’a été modifié : déplace ce fichier, ou choisis un dossier vide."
        )


def _swap(work: Path, destination: Path) -> None:
    old = set(destination.iterdir()) - {*destination.glob(f"{WORK_PREFIX}*"), destination / "lost+found"}
    # La liste des fichiers, dont le nom commence par un point, sort la dernière et entre la première.
    moves = [(path, work / "previous" / path.name) for path in sorted(old, reverse=True)]
    moves += [(path, destination / path.name) for path in sorted((work / "fresh").iterdir())]
    with ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    with ExitStack() as restore:
        for number in (signal.SIGINT, signal.SIGTERM):
            restore.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
