"""Les réglages du plugin, et ce qu’il apporte de lui-même à la configuration de MkDocs."""

import logging
import re
from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from m11.site.adapters import extension
from m11.site.adapters.notebook import NotebookConfig
from m11.site.model import Module, Settings
from m11.site.publish import assets

_EXTENSIONS: dict[str, dict[str, object]] = {
    **{name: {} for name in ("admonition", "attr_list", "def_list", "md_in_html", "tables")},
    **{f"pymdownx.{name}": {} for name in ("details", "highlight", "superfences")},
    "toc": {"permalink": True, "permalink_title": "Lien permanent", "toc_depth": 3},
    "pymdownx.blocks.caption": {
        "types": [
            {"name": "figure-caption", "prefix": "Figure {}."},
            {"name": "table-caption", "prefix": "Tableau {}."},
        ]
    },
}


class CourseConfig(Config):
    """Les options du plugin `m11` ; les fichiers se nomment depuis le dossier des pages."""

    module = config_options.Optional(config_options.Type(str))
    modules = config_options.Type(dict, default={})
    timeout = config_options.Type[float]((int, float), default=Settings.timeout)
    expected_warnings = config_options.ListOfItems(config_options.Type(str), default=[])
    preload = config_options.ListOfItems(config_options.Type(str), default=[])
    addresses = config_options.Optional(config_options.Type(str))
    notebook = config_options.SubConfig(NotebookConfig)
    glossary = config_options.Optional(config_options.Type(str))
    tooltips = config_options.ListOfItems(config_options.Type(str), default=["cours/", "pratique/"])


def read(options: CourseConfig, config: MkDocsConfig) -> Settings:
    """Renvoie les réglages ; à défaut de l’option `module`, le nom du site donne celui du module."""
    if options.module:
        module = options.module
    elif named := re.search(r"\bM\d+\b", config.site_name):
        module = named[0]
    else:
        raise PluginError("dans mkdocs.yml, donne son nom au module : - m11: { module: M12 }")
    if not options.timeout > 0:
        raise PluginError("dans mkdocs.yml, timeout est un nombre de secondes, plus grand que zéro")
    others = {name: _module(name, entry) for name, entry in options.modules.items()}
    return Settings(module, others, Path(config.docs_dir), options.timeout, tuple(options.expected_warnings))


def _module(name: str, entry: object) -> Module:
    match entry:
        case {"topic": str(topic), **rest} if rest in ({}, {"url": None}):
            return Module(topic)
        case {"topic": str(topic), "url": str(url)} if url.startswith(("https://", "http://")):
            return Module(topic, url)
    raise PluginError(f"dans mkdocs.yml, décris « {name} » par un topic et, si tu l’as, une url en https://")


def complete(config: MkDocsConfig) -> None:
    """Ajoute les extensions, les styles et les scripts dont toute page a besoin."""
    if not config.use_directory_urls:
        raise PluginError("le plugin m11 exige use_directory_urls")
    for name, options in _EXTENSIONS.items():
        if name not in config.markdown_extensions:
            config.markdown_extensions.append(name)
        config.mdx_configs[name] = {**options, **config.mdx_configs.get(name, {})}
    if extension.__name__ in config.markdown_extensions:
        config.markdown_extensions.remove(extension.__name__)
    config.markdown_extensions.append(extension.CourseExtension())
    rank = 1 if config.theme.custom_dir else 0  # les gabarits de l’auteur passent avant les nôtres
    config.theme.dirs.insert(rank, str(Path(__file__).with_name("overrides")))
    api = config.plugins.get("mkdocstrings")
    if api and not api.config["custom_templates"]:  # pour ses intitulés, qu’il n’a pas en français
        api.config["custom_templates"] = str(Path(__file__).with_name("mkdocstrings"))
    config.extra_css.insert(0, assets.STYLESHEET)
    script = config_options.ExtraScriptValue(assets.SCRIPT)
    script.type = "module"
    config.extra_javascript.insert(0, script)
    # Le plugin contrôle lui-même chaque lien et chaque ancre, avec sa ligne.
    for kind in ("not_found", "anchors", "unrecognized_links", "absolute_links"):
        config.validation.links[kind] = logging.DEBUG
