"""Cherche les liens morts, et les appels à un autre hôte que celui d’un module déclaré."""

import posixpath
import re
from collections.abc import Iterator, Set
from urllib.parse import unquote, urlsplit
from xml.etree.ElementTree import Element

from m11.site.model import Fault, Page, Settings, line_at

_LOADING = {"a", "img", "script", "link", "iframe", "source", "video", "audio", "embed"}


def faults(
    page: Page, html: Element, known: Set[str], files: Set[str], settings: Settings
) -> Iterator[Fault]:
    """Donne chaque adresse fautive ; `known` a les `page/` et `page/#ancre` du site, `files` le reste."""
    loading = [one for one in html.iter() if one.tag in _LOADING]
    links = [(one.tag, one.attrib[key]) for one in loading for key in ("href", "src") if key in one.attrib]
    for tag, address in links:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            borrowed = tag == "img" and settings.cites(address)
            if tag != "a" and parts.scheme != "data" and not borrowed:
                yield Fault(_line_of(address, page), f"la page appelle un autre hôte : {address}")
            continue
        path = posixpath.normpath(posixpath.join(page.url, unquote(parts.path)))
        url = "" if path == "." else f"{path}/"
        target = f"{url}#{unquote(parts.fragment)}".removesuffix("#")
        if path not in files and target not in known:
            reason = "ancre morte" if url in known else "lien mort"
            yield Fault(_line_of(address, page), f"{reason} : {address}")


def _line_of(address: str, page: Page) -> int:
    """Retrouve dans la source la ligne d’un lien, que la construction a pu récrire."""
    path, mark, anchor = unquote(address).partition("#")
    stem = re.escape(posixpath.basename(path.rstrip("/")))
    name = rf"(?:{stem}|index)(?:/|\.md)?" if stem.strip("\\.") else r"(?:[(\"]|index\.md)"
    found = re.search(rf"{name}{re.escape(mark + anchor)}(?=[)\s\"'>]|$)", page.document.source)
    return line_at(page.document.source, found.start()) if found else 0
