"""Le plugin MkDocs qui laisse le lecteur copier le code, l’exécuter dans la page et installer le paquet."""

import json
from importlib.metadata import PackageNotFoundError
from importlib.resources import files as package_files
from pathlib import Path
from urllib.parse import quote

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from m11.site import pyodide as runner_package
from m11.site.adapters import shipped
from m11.site.notebook import install
from m11.site.publish import assets, sources, wheel

PYODIDE_VERSION = "314.0.8"
OFFICIAL_PYODIDE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
SETTINGS = f"{assets.FOLDER}/scripts/settings.js"
_RUNNER = f"{assets.FOLDER}/runner.zip"
_PLACEHOLDER = "PAQUET.whl"  # sur l’accueil, tient lieu de l’adresse de la roue


class ReaderConfig(Config):
    """Le paquet à publier avec le site, et l’adresse d’une copie de Pyodide ; tous deux facultatifs."""

    package = config_options.Optional(config_options.Type(str))
    pyodide = config_options.Optional(config_options.Type(str))


class ReaderPlugin(BasePlugin[ReaderConfig]):
    """Ajoute au site la roue du paquet, et les boutons de chaque bloc de code."""

    _previewing = False
    _linked = _PLACEHOLDER

    def on_startup(self, *, command: str, **_: object) -> None:
        self._previewing = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        script = config_options.ExtraScriptValue(f"{assets.FOLDER}/scripts/code.js")
        script.type = "module"
        config.extra_javascript.append(script)
        config.mdx_configs.setdefault("pymdownx.highlight", {})["pygments_lang_class"] = True

    @event_priority(-40)  # après les plugins qui écartent des pages, avant que m11 cache les références
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        contents, wheel_address = {}, None
        if package := self.config.package:
            contents = self._wheels(package, files, config)
            # Le Python de la page revalide une adresse fixe : un `settings.js` resté en cache y mène encore.
            wheel_address = wheel.address(package)
        contents[SETTINGS] = settings(self.config.pyodide, wheel_address)
        runner = sources.tidy(Path(runner_package.__file__).parent)
        contents[_RUNNER] = wheel.archive(
            {f"m11/site/pyodide/{name}": wheel.read(path) for name, path in runner.items()}
        )
        for address, content in contents.items():
            files.append(File.generated(config, address, content=content))

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return markdown.replace(_PLACEHOLDER, self._linked) if page.is_homepage else markdown

    def _wheels(self, package: str, files: Files, config: MkDocsConfig) -> dict[str, bytes]:
        try:
            unsafe = install.asks_an_index_for_m11(package)
        except PackageNotFoundError as error:
            raise PluginError(f"m11-reader : le paquet « {package} » n’est pas installé") from error
        if unsafe:
            raise PluginError(
                f"m11-reader : pip chercherait m11 sur un index public ; dans les dépendances de {package}, "
                f"écris « m11 @ https://site-de-m11/{wheel.address('m11')} »"
            )
        held = shipped.files(Path(str(package_files(package))), config, files)
        version, published = wheel.build(package, held)
        # L’aperçu ne refait pas l’accueil à chaque retouche, qui change pourtant la version.
        self._linked = quote(wheel.address(package, None if self._previewing else version))
        return published


def settings(pyodide: str | None, package: str | None) -> bytes:
    """Le module qui donne ces adresses aux scripts ; une adresse relative part de la racine du site."""
    runtime = (pyodide or OFFICIAL_PYODIDE).removesuffix("/") + "/"
    lines = ['export const root = new URL("../../..", import.meta.url).href;']
    for name, address in {"runtime": runtime, "runner": _RUNNER, "wheel": package}.items():
        value = f"new URL({json.dumps(address)}, root).href" if address else "null"
        lines.append(f"export const {name} = {value};")
    return "\n".join(lines).encode()
