"""Les renvois aux autres modules du cours : « M4 », « partie 14 »."""

from collections.abc import Mapping
from typing import Any

MENTION = r"(?<![\w-])(?P<module>M(?!11\b)\d+|[Pp]artie[ \u00a0\n]\d+)\b(?=(?P<in_link>[^\[\]]*\][(\[])?)"

Modules = Mapping[str, Any]


def mention(written: str, modules: Modules, *, in_link: bool) -> str:
    """Renvoie le Markdown d’un renvoi : il nomme le sujet, et devient un lien si l’adresse est connue.

    Raises:
        ValueError: Si le module manque à la table, ou y est mal décrit.
    """
    name, text = " ".join(written.split()).replace("Partie", "partie"), "\u00a0".join(written.split())
    match modules.get(name):
        case None:
            raise ValueError(f"module inconnu « {name} » : ajoute-le à la table modules de mkdocs.yml")
        case {"topic": str(topic), **rest} if rest in ({}, {"url": None}):
            return f"{text} ({topic})"
        case {"topic": str(topic), "url": str(url)} if url.startswith(("https://", "http://")):
            return f"{text} ({topic})" if in_link else f"[{text} ({topic})](<{url}>)"
    raise ValueError(f"dans mkdocs.yml, décris « {name} » par un topic et, si tu l’as, une url en https://")
