"""Ce qui change sous `mkdocs serve` : une faute s’affiche dans sa page, et le serveur répond toujours."""

import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.livereload import LiveReloadServer

from m11.site.model import Fault
from m11.site.publish import sources
from m11.site.render import faults as display

_SLOT = "<!-- m11 : fautes -->"  # de part et d’autre des fautes, dans chaque page
_PACKAGE = Path(__file__).parents[2]


class Preview:
    """Ce qu’un aperçu retient d’une construction à la suivante."""

    def __init__(self, *, dirty: bool) -> None:
        self._dirty = dirty
        self._shown: object = None  # les entrées communes que reflètent les pages servies
        self._building: object = None

    def begin(self, config: MkDocsConfig, urls: Iterable[str]) -> bool:
        """Commence une construction, et dit si les pages inchangées peuvent rester telles quelles."""
        self._building = _shared_inputs(config, urls)
        reusable = self._dirty and self._building == self._shown
        self._shown = None
        return reusable

    def framed(self, html: str) -> str:
        """Réserve dans une page la place de ses fautes."""
        return _SLOT + _SLOT + html

    def show(self, faults: Sequence[Fault], built: Mapping[str, Path], site: Path) -> None:
        """Écrit les fautes dans le terminal et dans toutes les pages, que `built` range par source."""
        if faults:  # sans passer par le journal de MkDocs, qui tait un message déjà donné
            print(display.as_text(faults), file=sys.stderr, flush=True)
        for source, file in built.items():
            here = [fault for fault in faults if fault.file == source or fault.file not in built]
            banner = display.banner(here, [fault for fault in faults if fault not in here])
            pieces = file.read_text(encoding="utf-8").split(_SLOT) if file.exists() else []
            if len(pieces) == 3 and pieces[1] != banner:
                file.write_text(_SLOT.join([pieces[0], banner, pieces[2]]), encoding="utf-8")
        for deleted in set(site.rglob("index.html")) - set(built.values()):
            deleted.unlink()
        self._shown = self._building


def keep_serving(server: LiveReloadServer) -> None:
    """Surveille aussi le paquet. Après une construction interrompue, MkDocs ferait attendre toute requête."""
    build = server.builder

    def rebuild() -> None:
        try:
            build()
        except MkDocsException as error:
            print(error, file=sys.stderr)
        except Exception:
            traceback.print_exc()

    server.builder = rebuild
    server.watch(str(_PACKAGE))


def _shared_inputs(config: MkDocsConfig, pages: Iterable[str]) -> object:
    """Résume ce dont toutes les pages dépendent : leur liste, la configuration, le code, les données."""
    project = Path(config.config_file_path)
    files = [project, *project.parent.glob("*.py")]
    for watched in [_PACKAGE, Path(config.docs_dir), *map(Path, config.watch)]:
        files += [watched, *sources.tidy(watched).values()]
    states = {file: file.stat() for file in files if file.suffix != ".md" and file.is_file()}
    return list(pages), {file: (state.st_mtime_ns, state.st_size) for file, state in states.items()}
