"""Les renvois : à un autre module du cours, ou au numéro d’une équation, d’une figure, d’un tableau."""

import posixpath
import re
from collections.abc import Mapping

from m11.site.model import EmptyLink, Mention, Page, Settings


def module(mention: Mention, settings: Settings) -> str:
    """Renvoie le Markdown d’un renvoi : il nomme le sujet, et devient un lien si l’adresse est connue."""
    if mention.text == settings.module or settings.cites(mention.link):
        return mention.text
    name = mention.text.replace("Partie", "partie")
    if name not in settings.modules:
        raise ValueError(f"module inconnu « {name} » : ajoute-le à la table modules de mkdocs.yml")
    other = settings.modules[name]
    text = mention.text.replace(" ", "\u00a0") + f" ({other.topic})"
    return f"[{text}](<{other.url}>)" if other.url and not mention.link else text


def numbered(link: EmptyLink, here: Page, pages: Mapping[str, Page]) -> str:
    """Renvoie un lien dont le texte est le numéro de sa cible, précédé de son nom s’il manque."""
    file, _, anchor = link.address.partition("#")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(here.path), file)) if file else here.path
    page = pages.get(path)
    targets = page.document.targets if page else ()
    target = next((one for one in targets if one.id == anchor and one.kind not in ("section", "terme")), None)
    if not target:
        advice = "donne-lui un texte, ou vise une équation, une figure ou un tableau"
        raise ValueError(f"le lien vers « {link.address} » serait vide : {advice}")
    text = f"({target.number})" if target.kind == "équation" else str(target.number)
    before = here.document.source[max(0, link.span.start - 12) : link.span.start]
    if target.kind != "équation" and not re.search(rf"(?i)({target.kind}[sx]?|\) et|\),)\s*$", before):
        text = f"{target.kind}\u00a0{text}"
    return f"[{text}]({link.address})"
