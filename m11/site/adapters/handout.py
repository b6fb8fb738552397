"""Le plugin MkDocs qui publie le polycopié, remplit la fiche et affiche les durées de lecture."""

import logging
import re
from pathlib import Path
from urllib.parse import urljoin

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from m11.site.adapters.plugin import CoursePlugin
from m11.site.publish.handout import book, chapter

# Le plugin m11 fait de chaque avertissement une faute : le site est refusé, et l’aperçu la montre.
log = logging.getLogger("mkdocs.plugins.m11-handout")
_SHEET = '<div class="fiche"></div>'
_TIMED_LINK = re.compile(r'<a class="timed" href="([^"]*)">.*?</a>')


class HandoutConfig(Config):
    """Le nom du polycopié, et ses pages par début d’adresse : avant les solutions, puis après elles."""

    file = config_options.Type(str)
    pages = config_options.ListOfItems(config_options.Type(str), default=["cours/"])
    appendix = config_options.ListOfItems(config_options.Type(str), default=[])


class HandoutPlugin(BasePlugin[HandoutConfig]):
    """Ne lit que des pages du menu : un brouillon n’en fait jamais partie."""

    def __init__(self) -> None:
        self.chapters: dict[str, chapter.Chapter] = {}
        self.waiting: dict[str, str] = {}  # par adresse, le HTML des pages qui attendent les autres

    def on_startup(self, **_: object) -> None:
        """Par cette méthode, le plugin dure d’un aperçu au suivant ; il oublie ici le site précédent."""
        self.chapters, self.waiting = {}, {}

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        files.append(File.generated(config, self.config.file, content=""))

    def on_nav(self, nav: Navigation, /, **_: object) -> None:
        urls = [page.url for page in nav.pages if page.file.inclusion.is_included()]
        self.pages, self.appendix = _starting(urls, self.config.pages), _starting(urls, self.config.appendix)
        self.waiting = {url: html for url, html in self.waiting.items() if url in urls}

    @event_priority(-100)
    def on_post_page(self, html: str, /, *, page: Page, **_: object) -> None:
        if page.url in (*self.pages, *self.appendix):
            self.chapters[page.url] = chapter.read(page.url, str(page.title), page.content or "")
        self.waiting.pop(page.url, None)
        if _SHEET in html or _TIMED_LINK.search(html):
            self.waiting[page.url] = html

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self.chapters.keys() >= {*self.pages, *self.appendix}:  # `m11 verify PAGE` n’en a lu qu’une
            return
        site = Path(config.site_dir)
        for url, html in self.waiting.items():
            (site / url / "index.html").write_text(self._filled(url, html), encoding="utf-8", newline="\n")
        course = config.plugins.get("m11")
        # Une page fautive peut être illisible ici, et l’aperçu doit aller jusqu’à montrer la faute.
        if isinstance(course, CoursePlugin) and course.faults:
            return
        pages, appendix = ([self.chapters[url] for url in urls] for urls in (self.pages, self.appendix))
        html = book.write(pages, appendix, config, site)
        (site / self.config.file).write_text(html, encoding="utf-8", newline="\n")

    def _filled(self, url: str, html: str) -> str:
        def timed(link: re.Match[str]) -> str:
            target = urljoin(f"/{url}", link[1]).removeprefix("/")
            if target not in self.pages:
                log.warning(f"/{url} : un lien .timed mène à une page du polycopié, pas à {link[1]}")
                return link[0]
            return f"{link[0]} <small>≈\u00a0{chapter.minutes(self.chapters[target])}\u00a0min</small>"

        if _SHEET in html:
            root = "../" * url.count("/")
            try:
                summaries = "".join(chapter.summary(self.chapters[one], root) for one in self.pages)
                html = html.replace(_SHEET, f'<div class="fiche">{summaries}</div>')
            except ValueError as error:
                log.warning(error)
        return _TIMED_LINK.sub(timed, html)


def _starting(urls: list[str], starts: list[str]) -> list[str]:
    chosen: list[str] = []
    for start in starts:
        if not (found := [url for url in urls if url.startswith(start) and url not in chosen]):
            raise PluginError(f"m11-handout : aucune page du menu n’a une adresse en « {start} »")
        chosen += found
    return chosen
