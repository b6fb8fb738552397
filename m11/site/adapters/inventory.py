"""Écrit `objects.inv`, l’inventaire que lisent Sphinx et mkdocstrings."""

from collections.abc import Iterable
from importlib.metadata import distributions

from mkdocs.config.defaults import MkDocsConfig
from mkdocstrings import Inventory

from m11.site.labels import Label


def content(labels: Iterable[Label], module: str, config: MkDocsConfig) -> bytes:
    """Réunit les étiquettes et les noms du paquet, sous la version du paquet qui porte le nom du module."""
    api = config.plugins.get("mkdocstrings")
    names = list(api.handlers.inventory.values()) if api else []
    version = next((package.version for package in distributions(name=module.lower())), "")
    inventory = Inventory(names, config.site_name, version.partition("+")[0])
    for label in labels:
        # Une adresse vide décalerait les colonnes de la ligne : celle de l’accueil s’écrit « ./ ».
        inventory.register(label.name, "std", "label", label.address or "./", -1, label.title)
    return inventory.format_sphinx()
