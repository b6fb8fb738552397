"""La recherche : le thème garde sa boîte et ses résultats, le module apporte l’index et le moteur."""

import json
import re
from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from m11.site.publish.passages import passages

_WORKER = Path(__file__).with_name("search-worker.js")
_THEME_WORKER, _THEME_STEMMERS = "assets/javascripts/workers/search.", "assets/javascripts/lunr/"
_SCRIPTS = Path(__file__).parents[1] / "assets/scripts"
_ENGINE = ("words.js", "search/spelling.js", "search/excerpt.js", "search/engine.js")


class SearchConfig(Config):
    """Le poids des pages, par début d’adresse ; les autres pèsent 1."""

    boost = config_options.DictOfItems(config_options.Type((int, float)), {"cours/": 3, "projet/": 0.05})


class SearchPlugin(BasePlugin[SearchConfig]):
    """Écrit `search/passages.json`, que le navigateur ne demande qu’à la première lettre tapée."""

    def __init__(self) -> None:
        self.pages: dict[str, dict[str, object]] = {}

    def on_startup(self, **_: object) -> None:
        """Sa seule présence garde le plugin, et donc les pages déjà lues, d’un aperçu au suivant."""

    def on_config(self, config: MkDocsConfig) -> None:
        if "material/search" not in config.plugins or "m11" not in config.plugins:
            raise PluginError("le plugin m11-search exige le thème material et les plugins search et m11")

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        urls = {file.url.removeprefix("./") for file in files.documentation_pages()}
        self.pages = {url: page for url, page in self.pages.items() if url in urls}
        for file in list(files):
            if file.src_uri.startswith((_THEME_WORKER, _THEME_STEMMERS)):
                files.remove(file)
            if file.src_uri.startswith(_THEME_WORKER) and file.src_uri.endswith(".js"):
                files.append(File.generated(config, file.src_uri, abs_src_path=str(_WORKER)))

    @event_priority(1)  # juste avant le plugin m11, qui relit le même HTML : il n’est analysé qu’une fois
    def on_page_content(self, html: str, /, *, page: Page, **_: object) -> None:
        options = page.meta.get("search") or {}
        boost = next((boost for start, boost in self.config.boost.items() if page.url.startswith(start)), 1)
        found = [] if options.get("exclude") else passages(html, page.url, str(page.title))
        self.pages[page.url] = {
            "menu": page.title,
            "boost": options.get("boost", boost),
            "passages": [vars(passage) for passage in found],
        }
        page.meta["search"] = {"exclude": True}  # l’index du thème, que chaque page télécharge, reste vide

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        index = json.dumps([*self.pages.values()], ensure_ascii=False, separators=(",", ":"))
        write_file(index.encode(), str(Path(config.site_dir, "search/passages.json")))
        # Avant Firefox 114, un worker ne charge pas de module : ceux du moteur deviennent un script simple.
        modules = "".join((_SCRIPTS / name).read_text(encoding="utf-8") for name in _ENGINE)
        engine = re.sub(r"(?m)^(import .*|export )", "", modules)
        write_file(engine.encode(), str(Path(config.site_dir, "search/engine.js")))
