"""La première cellule d’un carnet. Elle demande sa version au site, et vaut donc pour un site reconstruit."""

import re
from importlib.metadata import requires

# Les autres dépendances de m11 ne servent qu’à construire un site.
_TO_COMPUTE = ("charset-normalizer", "matplotlib", "numpy", "scikit-learn", "scipy", "threadpoolctl")
_CELL = """# Installe {package} depuis le site du cours, ou le met à jour.
from importlib.metadata import distributions
from urllib.parse import quote
from urllib.request import urlopen

installed = next(iter(distributions(name="{package}")), None)
try:
    with urlopen("{version_url}", timeout=30) as reply:
        published = reply.read().decode()
except (OSError, ValueError):
    if not installed:
        raise
    print("Le site ne répond pas : tu gardes la version installée.")
else:
    origin = installed and installed.read_text("direct_url.json")
    if origin and '"editable"' in origin:
        print("Tu travailles dans le dépôt de {package} : rien à installer.")
    elif not installed or installed.version != published:
        wheel = f"{wheel_url}"
        %pip install --quiet --no-warn-conflicts {needs}
        %pip install --quiet --no-deps {wheels}"""
VERSION = "{quote(published)}"
"""Tient la place de la version dans `wheel_url`."""


def cell(package: str, version_url: str, wheel_url: str) -> str:
    """Le code de la cellule. Le paquet, et m11 s’il en dépend, ne viennent jamais d’un index public."""
    needs = [one for one in requires("m11") or [] if _name(one) in _TO_COMPUTE]
    wheels = ["{wheel}"]
    if package != "m11":
        own = [one for one in requires(package) or [] if "extra ==" not in one]
        needs += [one for one in own if _name(one) != "m11"]
        wheels += [one for one in own if _name(one) == "m11"]
    arguments = {"needs": _quoted(needs), "wheels": _quoted(wheels)}
    return _CELL.format(package=package, version_url=version_url, wheel_url=wheel_url, **arguments)


def asks_an_index_for_m11(package: str) -> bool:
    """Vrai si le paquet dépend de m11 sans dire où le prendre."""
    return any(_name(one) == "m11" and "@" not in one for one in requires(package) or [])


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower()


def _quoted(arguments: list[str]) -> str:
    return " ".join('"' + one.replace('"', "'") + '"' for one in arguments)
