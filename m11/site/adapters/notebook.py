"""Donne à MkDocs les deux carnets à télécharger, et à mkdocs-jupyter le corrigé exécuté."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as MkDocsPage

from m11.site import parse
from m11.site.compiler import Course
from m11.site.model import Page
from m11.site.notebook import book, install, jupyter
from m11.site.publish import wheel

_INSERT = "carnet"
_CALL = f"<!-- insert: {_INSERT} -->"


class NotebookConfig(Config):
    """La page des exercices, celle qui présente leur carnet, et le paquet que celui-ci installe."""

    exercises = config_options.Optional(config_options.Type(str))
    page = config_options.Optional(config_options.Type(str))
    package = config_options.Optional(config_options.Type(str))


class NotebookFiles:
    """Les fichiers du carnet, le temps d’une construction. Sans `exercises`, il n’y en a aucun."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()

    def add(self, files: Files, config: MkDocsConfig, options: NotebookConfig, module: str) -> None:
        """Réserve leur place, avant que mkdocs-jupyter choisisse ses pages."""
        self.close()
        self._source, self._host, self._package = options.exercises or "", options.page or "", options.package
        self._executed = ""  # la page du corrigé, si mkdocs-jupyter est là pour la faire
        if not self._source and not self._host:
            return
        if not {self._source, self._host} <= {file.src_uri for file in files.documentation_pages()}:
            raise PluginError("dans mkdocs.yml, exercises et page (notebook) nomment deux pages publiées")
        reader = config.plugins.get("m11-reader")
        if self._package and not (reader and reader.config["package"] == self._package):
            raise PluginError(f"le carnet installe {self._package} : donne ce même package à m11-reader")
        stem = PurePosixPath(self._host).with_suffix("")
        name = stem.with_name(f"{module.lower()}-{stem.name}")
        self._blank = File.generated(config, f"{name}.ipynb", content="")
        self._solved = File.generated(config, f"{name}-corrige.ipynb", content="")
        files.append(self._blank)
        files.append(self._solved)
        if "mkdocs-jupyter" in config.plugins:
            folder = self._cleanup.enter_context(TemporaryDirectory(prefix="m11-"))
            self._executed = f"{stem}-corrige.ipynb"
            self._on_disk = Path(folder, self._executed)
            self._on_disk.parent.mkdir(parents=True, exist_ok=True)
            self._on_disk.touch()
            files.append(File(self._executed, folder, config.site_dir, use_directory_urls=True))
            self._cleanup.enter_context(jupyter.own_settings())

    def completed(self, pages: Mapping[File, Page]) -> dict[File, Page]:
        """Donne ses titres à la page du carnet, et sa source au corrigé."""
        self._pages = {page.path: page for page in pages.values()}
        if self._host:
            host = self._pages[self._host]
            if _CALL not in host.document.source:
                raise PluginError(f"{self._host} : écris {_CALL} là où doit venir le carnet")
            targets = (*host.document.targets, *book.headings(self._pages[self._source], host))
            self._pages[self._host] = replace(host, document=replace(host.document, targets=targets))
        if self._executed in self._pages:
            self._pages[self._executed] = replace(self._pages[self._executed], document=parse.page(_CALL))
        return {file: self._pages[page.path] for file, page in pages.items()}

    def sources(self) -> dict[str, Page]:
        """Donne, par adresse d’une page du carnet, celle des exercices, dont elle est tirée."""
        derived = (self._pages[path] for path in (self._host, self._executed) if path in self._pages)
        return {page.url: self._pages[self._source] for page in derived}

    def fill(self, page: MkDocsPage, course: Course, site_url: str) -> dict[str, str]:
        """Écrit les fichiers qui vont avec `page`, et renvoie ce qu’il faut y insérer."""
        if page.file.src_uri not in (self._host, self._executed):
            return {}
        source, host = self._pages[self._source], self._pages[self._host]
        notebook = book.Notebook(source, course.values[source.url], host, course.surroundings({}))
        if page.file.src_uri == self._executed:
            page.meta["search"] = {"exclude": True}
            self._on_disk.write_text(notebook.executed(), encoding="utf-8")
            return {_INSERT: ""}
        first_cell = ""
        if package := self._package:
            version_url = site_url + wheel.version_address(package)
            first_cell = install.cell(
                package, version_url, site_url + wheel.address(package, install.VERSION)
            )
        self._blank.content_string = notebook.download(site_url, first_cell, solved=False)
        self._solved.content_string = notebook.download(site_url, first_cell, solved=True)
        return {_INSERT: notebook.markdown()}

    def close(self) -> None:
        """Efface le dossier provisoire, et rend ses réglages à Jupyter."""
        self._cleanup.close()
