"""Les renvois aux autres modules du cours : « M4 », « partie 14 »."""

from collections.abc import Mapping

MENTION = r"(?<![\w-])(?P<module>M(?!11\b)\d+|[Pp]artie[ \u00a0\n]\d+)\b"

Modules = Mapping[str, Mapping[str, str | None]]


def mention(written: str, modules: Modules) -> str:
    """Renvoie le Markdown d’un renvoi : il nomme le sujet, et devient un lien si l’adresse est connue.

    Raises:
        ValueError: Si le module ne figure pas dans la table.
    """
    name = " ".join(written.split()).replace("Partie", "partie")
    if name not in modules:
        raise ValueError(f"module inconnu « {name} » : ajoute-le à la table modules de mkdocs.yml")
    module = modules[name]
    text = "\u00a0".join(written.split()) + f" ({module['topic']})"
    return f"[{text}](<{module['url']}>)" if module.get("url") else text
