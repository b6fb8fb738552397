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

from m11.site.publish import built_files


class PublishError(Exception):
    """Le site n’a pas été mis en place ; le message dit pourquoi."""


@contextmanager
def replacing(destination: Path) -> Iterator[Path]:
    """Donne un dossier vide, dont le contenu remplace celui de `destination` si le bloc réussit.

    Le dossier `destination` lui-même ne bouge pas : il garde ses droits et peut être un point de montage.
    """
    destination = Path(os.path.realpath(destination))
    try:
        _refuse_foreign_content(destination)
        for folder in (destination, *destination.parents):
            for left in folder.glob(f"{built_files.WORK_PREFIX}*"):
                with suppress(OSError), _holding(left.with_suffix("")):
                    pass  # réservé puis effacé, à moins qu’une construction en cours le tienne
        # Sur le disque de la destination : la mise en place n’est faite que de renommages.
        nearest = next(folder for folder in (destination, *destination.parents) if folder.exists())
        work = nearest / f"{built_files.WORK_PREFIX}{secrets.token_hex(8)}"
        with _holding(work):
            for folder in (work, work / "fresh", work / "previous"):
                folder.mkdir()
            yield work / "fresh"
            _refuse_foreign_content(destination)
            with _uninterrupted():
                _swap(work, destination)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise PublishError(f"le disque de {destination} est plein. Rien n’a été modifié.") from error
        raise PublishError(
            f"accès impossible à {error.filename or destination} ({error.strerror})."
        ) from error


@contextmanager
def _holding(work: Path) -> Iterator[None]:
    """Réserve un dossier de travail, puis l’efface. Le système lève le verrou d’un processus tué net."""
    lock = work.with_suffix(".lock")
    held = FileLock(lock)
    held.acquire(blocking=False)
    try:
        yield
    finally:
        with _uninterrupted():
            shutil.rmtree(work, ignore_errors=True)
            held.release()
            lock.unlink(missing_ok=True)


def _refuse_foreign_content(destination: Path) -> None:
    if not destination.exists():
        return
    if not destination.is_dir():
        raise PublishError(f"{destination} est un fichier, pas un dossier.")
    if Path.cwd().is_relative_to(destination):
        raise PublishError(f"{destination} contient le dossier courant : choisis plutôt un sous-dossier.")
    if foreign := next(built_files.foreign_files(destination), None):
        raise PublishError(
            f"{destination} contient « {foreign} », qui ne vient pas d’une construction de ce site. "
            "Rien n’a été modifié : déplace ce fichier, ou choisis un dossier vide."
        )


def _swap(work: Path, destination: Path) -> None:
    if destination.exists():
        ours = destination.glob(f"{built_files.WORK_PREFIX}*")
        old = set(destination.iterdir()) - {*ours, destination / "lost+found"}
        # La liste des fichiers, dont le nom commence par un point, sort la dernière et entre la première.
        moves = [(path, work / "previous" / path.name) for path in sorted(old, reverse=True)]
        moves += [(path, destination / path.name) for path in sorted((work / "fresh").iterdir())]
    else:
        destination.parent.mkdir(parents=True, exist_ok=True)
        moves = [(work / "fresh", destination)]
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
