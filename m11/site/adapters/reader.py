"""Le plugin MkDocs qui laisse le lecteur copier le code, l’exécuter dans la page et installer le paquet."""

import json
from importlib.metadata import PackageNotFoundError
from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from m11.site import pyodide as runner_package
from m11.site.publish import assets, wheel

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

    def on_config(self, config: MkDocsConfig) -> None:
        try:
            self.wheel = wheel.address(self.config.package) if self.config.package else None
        except PackageNotFoundError as error:
            raise PluginError(f"m11-reader : le paquet « {error.name} » n’est pas installé") from error
        script = config_options.ExtraScriptValue(f"{assets.FOLDER}/scripts/code.js")
        script.type = "module"
        config.extra_javascript.append(script)
        config.mdx_configs.setdefault("pymdownx.highlight", {})["pygments_lang_class"] = True

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        runner = wheel.folder(Path(runner_package.__file__).parent, runner_package.__name__.replace(".", "/"))
        contents = {SETTINGS: settings(self.config.pyodide, self.wheel), _RUNNER: wheel.archive(runner)}
        if self.wheel and self.config.package:
            sources = Path(config.config_file_path), Path(config.docs_dir)
            contents[self.wheel] = wheel.build(self.config.package, *sources)
        for address, content in contents.items():
            files.append(File.generated(config, address, content=content))
        return files

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return markdown.replace(_PLACEHOLDER, self.wheel) if self.wheel and page.is_homepage else markdown


def settings(pyodide: str | None, package: str | None) -> bytes:
    """Le module qui donne ces adresses aux scripts ; une adresse relative part de la racine du site."""
    runtime = (pyodide or OFFICIAL_PYODIDE).removesuffix("/") + "/"
    addresses = {"runtime": runtime, "runner": _RUNNER, "wheel": package}
    lines = [
        'export const root = new URL("../../..", import.meta.url).href;',
        *(
            f"export const {name} = {f'new URL({json.dumps(address)}, root).href' if address else 'null'};"
            for name, address in addresses.items()
        ),
    ]
    return "\n".join(lines).encode()
