"""Conduit MkDocs pour la commande `m11`."""

import logging
import os
from pathlib import Path

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import yaml_load

from m11.site.adapters.plugin import CoursePlugin, Refusal, Request


class BuildError(Exception):
    """La commande a échoué ; le message dit pourquoi."""


def packaged_config() -> Path:
    """Le `mkdocs.yml` du cours : livré dans le paquet, ou à côté de lui dans un dépôt."""
    package = Path(__file__).parents[2]
    packaged = package / "sources" / "mkdocs.yml"
    return packaged if packaged.exists() else package.parent / "mkdocs.yml"


def local_config() -> Path | None:
    """La configuration du dossier courant, si elle charge le plugin."""
    for file in filter(Path.is_file, [Path("mkdocs.yml"), Path("mkdocs.yaml")]):
        try:
            with file.open("rb") as stream:
                plugins = yaml_load(stream).get("plugins") or []
        except (MkDocsException, AttributeError) as error:
            raise BuildError(f"{file} est illisible : {error}") from error
        if any(plugin == "m11" or (isinstance(plugin, dict) and "m11" in plugin) for plugin in plugins):
            return file
    return None


def run(config_file: Path, site_dir: Path, request: Request) -> CoursePlugin:
    """Construit le site dans `site_dir`, s’il est sans faute, et renvoie le plugin, qui tient le verdict."""
    # L’avis de fin de vie du thème s’adresse à qui maintient le site, pas à qui le reconstruit.
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    try:
        config = load_config(str(config_file), site_dir=str(site_dir))
        plugin = config.plugins.get("m11")
        if not isinstance(plugin, CoursePlugin):
            raise BuildError(f"{config_file} ne charge pas le plugin m11 : rien n’y serait vérifié.")
        # Désormais, tout ce que MkDocs voudrait signaler revient parmi les fautes.
        logging.getLogger("mkdocs").addHandler(logging.NullHandler())
        plugin.request = request
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build(config, dirty=request.only is not None)
        finally:
            config.plugins.on_shutdown()
    except MkDocsException as error:
        if not isinstance(error.__context__, Refusal):
            raise BuildError(str(error.__context__ or error)) from error
    assert isinstance(plugin, CoursePlugin)
    return plugin
