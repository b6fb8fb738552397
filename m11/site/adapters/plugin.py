"""Le plugin MkDocs : il mène chaque page par les étapes, et ne publie que si toutes sont sans faute."""

import atexit
import gc
import logging
import os
import signal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import clean_directory

from m11.site import addresses, labels, run
from m11.site.adapters import inventory, pages, preview, setup
from m11.site.adapters.notebook import NotebookFiles
from m11.site.compiler import Course
from m11.site.model import Fault, PageResult
from m11.site.publish import assets, built_files, sources
from m11.site.render import faults as display
from m11.site.render import listings, proofs
from m11.site.run.pool import Pool

log = logging.getLogger("mkdocs.plugins.m11")
_JSON, _INVENTORY = "verification.json", "objects.inv"


@dataclass(frozen=True)
class Request:
    """Ce que la commande `m11` demande de plus que `mkdocs build` : une seule page, et des nouvelles."""

    only: str | None = None
    progress: Callable[[PageResult], None] = lambda _: None


class Refusal(PluginError):
    """Le site n’est pas publié, à cause de ses fautes."""


class _Warnings(logging.Handler):
    """Garde les avertissements de MkDocs et de ses plugins, que `-q` ferait taire."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.faults: list[Fault] = []

    def emit(self, record: logging.LogRecord) -> None:
        if not record.getMessage().startswith("A 'dirty' build"):
            self.faults.append(Fault(0, record.getMessage(), "mkdocs"))


class CoursePlugin(BasePlugin[setup.CourseConfig]):
    """Suit les événements de MkDocs, dans l’ordre où ils sont écrits ici."""

    course: Course

    def __init__(self) -> None:
        self.request = Request()
        self._warnings = _Warnings()
        self._notebook = NotebookFiles()
        self._pool: Pool | None = None
        self._preview: preview.Preview | None = None
        self._summary = self._to_empty = ""

    def load_config(
        self, options: dict[str, object], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Commence les imports de `preload` sur un autre cœur, pendant que MkDocs charge ses plugins."""
        gc.set_threshold(100_000)  # une construction crée beaucoup d’objets, et presque aucun cycle
        os.environ["NBCONVERT_DISABLE_CONFIG_EXPORTERS"] = "1"  # sinon son import essaie tous ses formats
        errors, warnings = super().load_config(options, config_file_path)
        if not errors and self.config.preload and config_file_path and not self._pool:
            self._pool = Pool(Path(config_file_path).absolute().parent)
            self._pool.submit({"": run.warm_up(self.config.preload)})
        return errors, warnings

    def on_startup(self, *, command: str, dirty: bool) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if command == "serve":
            self._preview = preview.Preview(dirty=dirty)

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self._settings = setup.read(self.config, config)
        setup.complete(config)
        self.address_file = self._settings.docs / (self.config.addresses or "")
        self._listed = addresses.read(self.address_file) if self.address_file.is_file() else []
        logger = logging.getLogger("mkdocs")
        logger.setLevel(min(logger.getEffectiveLevel(), logging.WARNING))
        logger.addHandler(self._warnings)
        self._warnings.faults.clear()

    @event_priority(50)
    def _add_notebook(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._notebook.add(files, config, self.config.notebook, self._settings.module)

    @event_priority(-50)
    def _add_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._foreign = set(built_files.foreign_files(Path(config.site_dir)))
        if not self._preview and all(name.startswith(".") for name in self._foreign):
            self._to_empty = config.site_dir
        for file in files:
            name = file.src_uri
            if sources.is_stray(name) or sources.is_reference(name) or name == self.config.addresses:
                file.inclusion = InclusionLevel.EXCLUDED
        if config.nav:
            config.nav = pages.without_hidden(config.nav, files, self._level())
        pages.add_moved(self._listed, files, config)
        for address, content in {**assets.files(), _JSON: b"", _INVENTORY: b""}.items():
            files.append(File.generated(config, address, content=content))

    on_files = CombinedEvent(_add_notebook, _add_files)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """Lit toutes les pages et lance leurs calculs, qui tournent pendant que MkDocs met en forme."""
        in_order = [*(page.file for page in nav.pages), *files.documentation_pages(inclusion=self._level())]
        self._pages = self._notebook.completed({file: pages.read(file) for file in dict.fromkeys(in_order)})
        current, origins = list(self._pages.values()), self._notebook.sources()
        # Un site à publier est toujours vérifié en entier, même sous --dirty.
        if self._preview and self._preview.begin(config, (page.url for page in current)):
            wanted = pages.outdated(current, self.course.pages)
            wanted |= {url for url, source in origins.items() if source.url in wanted}
        else:
            self.course = Course(self._settings, self._listed)
            wanted = pages.chosen(current, self.request.only)
            wanted |= {source.url for url, source in origins.items() if url in wanted}
        self._pool = self._pool or Pool(Path(config.config_file_path).parent)
        self.course.start(current, wanted, self._pool)
        pages.schedule(files, self._pages, wanted, origins)

    @event_priority(100)
    def on_page_markdown(
        self, _markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        here, site_url = self._pages[page.file], config.site_url or ""
        inserts = listings.called_by(here, self.course.published(), self._settings.module, site_url)
        inserts |= self._notebook.fill(page, self.course, site_url or listings.UNKNOWN_SITE)
        markdown = self.course.compile(here.url, inserts).markdown
        return markdown.replace(listings.UNKNOWN_SITE, site_url or listings.UNKNOWN_SITE)

    def on_page_content(self, html: str, /, *, page: MkDocsPage, config: MkDocsConfig, files: Files) -> str:
        here = self._pages[page.file]
        html += addresses.forwarders(here.url, self._listed)
        result = self.course.inspect(here.url, html)
        self.request.progress(result)
        if self.config.glossary and here.url.startswith(tuple(self.config.tooltips)):
            page.meta["glossary"] = pages.glossary(self.config.glossary, files)
        html = proofs.framed(html, result, listings.address("verification", self._pages.values()))
        return self._preview.framed(html) if self._preview else html

    @event_priority(-100)
    def on_env(self, _env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Échoue avant qu’une seule page soit écrite."""
        if not self._preview:
            self._stop_workers()
        results = self.course.published()
        files.src_uris[_JSON].content_string = proofs.as_json(results)
        cited = labels.with_former_names(self.course.labels(), self._listed, self._settings.module)
        files.src_uris[_INVENTORY].content_bytes = inventory.content(cited, self._settings.module, config)
        for address, content in (item for result in results for item in result.files.items()):
            files.append(File.generated(config, address, content=content))
        published = {file.dest_uri for file in files if file.inclusion.is_included()}
        self._faults = list(self.course.faults(published, self._settings.file(self.address_file)))
        self._refuse()

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._refuse()
        logging.getLogger("mkdocs").removeHandler(self._warnings)
        built_files.write(Path(config.site_dir), self._foreign)
        if new := self.unlisted():
            log.info("m11 accept ajoutera à %s :\n%s", self.config.addresses, "\n".join(new))
        self._summary = proofs.summary(self.course.published())
        if self._preview:
            built = {
                self._settings.file(page.path): Path(file.abs_dest_path) for file, page in self._pages.items()
            }
            self._preview.show(self.faults, built, Path(config.site_dir))
            if not self.faults:
                log.info("m11 : %s, aucune faute.", self._summary)

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        preview.keep_serving(server)

    def on_build_error(self, *, error: Exception) -> None:
        logging.getLogger("mkdocs").removeHandler(self._warnings)
        self._stop_workers()
        self._summary = ""
        if self._to_empty:
            clean_directory(self._to_empty)

    def on_shutdown(self) -> None:
        self._stop_workers()
        self._notebook.close()
        atexit.register(gc.freeze)  # inutile de tout parcourir une dernière fois avant de quitter
        if self._summary and not self._preview:
            log.info("m11 : %s, aucune faute.", self._summary)

    @property
    def faults(self) -> list[Fault]:
        """Celles des pages et les avertissements de MkDocs, une fois toutes les pages lues."""
        return [*self._faults, *self._warnings.faults]

    def unlisted(self) -> list[str]:
        """Les adresses qui manquent encore à la liste des adresses publiées, si le site en tient une."""
        known = {address.published for address in self._listed}
        new = [f"/{label.address}" for label in self.course.labels() if label.address not in known]
        return new if self.config.addresses else []

    def _level(self) -> Callable[[InclusionLevel], bool]:
        return InclusionLevel.is_in_serve if self._preview else InclusionLevel.is_included

    def _refuse(self) -> None:
        if not self._preview and self.faults:
            raise Refusal(display.as_text(self.faults))

    def _stop_workers(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None
